"""A typed client for Draftmark's API."""

from draftmark_client.clients import AsyncClient, Client
from draftmark_client.protocol import Essay, IncompleteBatchError, Options, RefusedError
from draftmark_contract.api import BatchLine, Feedback

__all__ = [
    "AsyncClient",
    "BatchLine",
    "Client",
    "Essay",
    "Feedback",
    "IncompleteBatchError",
    "Options",
    "RefusedError",
]

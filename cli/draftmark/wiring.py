"""Builds each process. One process and five run the same queues and the same gateway."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any

from fastapi import FastAPI
from pydantic import ValidationError

from draftmark.failure import CommandError
from draftmark_analysis.model_folder import ModelError
from draftmark_gateway.app import create_app
from draftmark_gateway.backends import LocalBackend
from draftmark_server.assessor_queue import AssessorQueue
from draftmark_server.service_app import create_service_app
from draftmark_server.services import SERVICES, Service
from draftmark_server.settings import GatewaySettings, ServiceSettings, SettingsError
from draftmark_server.worker_pool import WorkerPool


@contextmanager
def explained_start() -> Iterator[None]:
    """Turns a bad setting or a bad model into a message."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise CommandError(f"DRAFTMARK_{str(first['loc'][0]).upper()}: {first['msg']}") from None
    except (ModelError, SettingsError) as error:
        raise CommandError(error) from None


def private_gateway(**settings: Any) -> FastAPI:
    """The gateway and all four services, for a caller in this process, who needs no key."""
    with explained_start():
        keyless = GatewaySettings(api_keys=[], jwt_secret=None, jwt_public_key=None, **settings)
        return _all_in_one(keyless)


def build(name: str | None) -> FastAPI:
    """The named process, or with no name the gateway with all four services inside it."""
    with explained_start():
        if name is None:
            return _all_in_one(GatewaySettings())
        if name == "gateway":
            return create_app(GatewaySettings())
        (queue,) = _queues([SERVICES[name]])
        return create_service_app(queue)


def _all_in_one(settings: GatewaySettings) -> FastAPI:
    backends = {queue.name: LocalBackend(queue) for queue in _queues(SERVICES.values())}
    return create_app(settings, backends)


def _queues(services: Iterable[Service]) -> Iterator[AssessorQueue]:
    from draftmark_analysis.encoders.sharing import SharingRegistry

    settings = ServiceSettings()
    registry, pool = SharingRegistry(settings.models_dir), WorkerPool(settings.threads)
    for service in services:
        arguments = (getattr(settings, name) for name in service.arguments)
        assessor = resolve_name(service.assessor)(registry, *arguments)
        yield AssessorQueue(service.name, registry.sharing(assessor), settings, pool)

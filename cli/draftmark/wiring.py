"""Builds each process. One process and five run the same apps."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import httpx
from fastapi import FastAPI
from pydantic import ValidationError

from draftmark.failure import CommandError
from draftmark_analysis.model_folder import ModelError
from draftmark_contract.api import SERVICE_OF, Assessment, AssessRequest
from draftmark_gateway.app import create_app
from draftmark_server.service import create_service
from draftmark_server.settings import GatewaySettings, ServiceSettings, SettingsError
from draftmark_server.worker_pool import WorkerPool

if TYPE_CHECKING:
    from draftmark_analysis.registry import ModelRegistry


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
    """All five apps, for a caller in this process, who needs no key."""
    with explained_start():
        keyless = GatewaySettings(api_keys=[], jwt_secret=None, jwt_public_key=None, **settings)
    return build(None, keyless)


def build(name: str | None, gateway: GatewaySettings | None = None) -> FastAPI:
    """The named process, or with no name the gateway with all four services inside it."""
    with explained_start():
        if name == "gateway":
            return create_app(GatewaySettings())
        from draftmark_analysis.registry import ModelRegistry

        settings = ServiceSettings()
        registry = ModelRegistry(settings.models_dir)
        shared = None if name else WorkerPool(settings.threads)
        services = {
            own: create_service(own, _assessor(own, registry, settings), settings, shared)
            for own in ([name] if name else SERVICE_OF.values())
        }
        if name:
            return services[name]
        transports = {own: httpx.ASGITransport(app) for own, app in services.items()}
        return create_app(gateway or GatewaySettings(), transports)


def _assessor(
    name: str, registry: "ModelRegistry", settings: ServiceSettings
) -> Callable[[AssessRequest], Assessment]:
    if name == "script-scorer":
        from draftmark_script_scorer.assessor import ScriptScorer

        return ScriptScorer(registry, settings.custom_scale)
    if name == "sentence-scorer":
        from draftmark_sentence_scorer.assessor import SentenceScorer

        return SentenceScorer(registry)
    if name == "error-detector":
        from draftmark_error_detector.assessor import ErrorDetector

        return ErrorDetector(registry)
    from draftmark_coherence.assessor import CoherenceAssessor

    return CoherenceAssessor(registry)

"""Settings, read from DRAFTMARK_* environment variables."""

from pydantic import AnyHttpUrl, DirectoryPath, Field, FilePath
from pydantic_settings import BaseSettings, SettingsConfigDict

PORTS = {
    "gateway": 8000,
    "script-scorer": 8001,
    "sentence-scorer": 8002,
    "error-detector": 8003,
    "coherence": 8004,
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DRAFTMARK_", env_ignore_empty=True)

    deadline_seconds: float = Field(15, gt=0, description="The time allowed for a whole request.")


class ServiceSettings(Settings):
    models_dir: DirectoryPath | None = Field(
        None, description="A folder of models to use instead of the bundled ones."
    )
    custom_scale: FilePath | None = Field(
        None, description="A marking scale from `draftmark calibrate`, for script-scorer."
    )
    threads: int = Field(2, ge=1, description="Essays that a service works on at once.")
    queue_size: int = Field(64, ge=0, description="Essays that may wait at a service.")


def _url(service: str) -> AnyHttpUrl:
    default = AnyHttpUrl(f"http://127.0.0.1:{PORTS[service]}")
    return Field(default, description=f"Where the gateway finds {service}.")


class GatewaySettings(Settings):
    script_scorer_url: AnyHttpUrl = _url("script-scorer")
    sentence_scorer_url: AnyHttpUrl = _url("sentence-scorer")
    error_detector_url: AnyHttpUrl = _url("error-detector")
    coherence_url: AnyHttpUrl = _url("coherence")
    most_requests: int = Field(64, ge=1, description="Requests that the gateway holds at once.")

    def url_of(self, service: str) -> str:
        return str(getattr(self, f"{service.replace('-', '_')}_url"))

"""Settings, read from DRAFTMARK_* environment variables."""

from typing import TYPE_CHECKING, Annotated

from pydantic import (
    AnyHttpUrl,
    BeforeValidator,
    DirectoryPath,
    Field,
    FilePath,
    SecretStr,
    create_model,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from draftmark_server.services import PORTS, SERVICES, Service


def _split(given: str | list[str]) -> list[str]:
    items = given.replace(",", " ").split() if isinstance(given, str) else given
    return list(items)


def _first(given: object) -> object:
    return next(iter(_split(given)), None) if isinstance(given, str) else given


class SettingsError(Exception):
    """Settings that are each valid, but cannot be used."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DRAFTMARK_", env_ignore_empty=True)

    deadline_seconds: float = Field(15, gt=0, description="The time allowed for a whole request.")
    drain_seconds: float = Field(
        5, ge=0, description="How long a process goes on taking requests after SIGTERM."
    )


class ServiceSettings(Settings):
    models_dir: DirectoryPath | None = Field(
        None, description="A folder of models to use instead of the bundled ones."
    )
    custom_scale: FilePath | None = Field(
        None, description="A marking scale from `draftmark calibrate`, for script-scorer."
    )
    threads: int = Field(
        2,
        ge=1,
        description="Essays that a process assesses at once. Set it to the number of cores.",
    )
    queue_size: int = Field(64, ge=0, description="Essays that may wait at a service.")


def _url(process: str, description: str) -> AnyHttpUrl:
    return Field(AnyHttpUrl(f"http://127.0.0.1:{PORTS[process]}"), description=description)


if TYPE_CHECKING:

    class _ServiceUrls(Settings):
        """A URL setting for each service."""

else:
    _ServiceUrls = create_model(
        "_ServiceUrls",
        __base__=Settings,
        **{
            service.url_setting: (AnyHttpUrl, _url(name, f"Where the gateway finds {name}."))
            for name, service in SERVICES.items()
        },
    )


class GatewaySettings(_ServiceUrls):
    most_requests: int = Field(64, ge=1, description="Requests that the gateway holds at once.")
    api_keys: Annotated[list[SecretStr], NoDecode, BeforeValidator(_split)] = Field(
        [], description="Keys that callers may send, with commas between."
    )
    jwt_secret: SecretStr | None = Field(
        None, min_length=32, description="The secret that signs HS256 tokens."
    )
    jwt_public_key: str | None = Field(None, description="A PEM key that verifies tokens.")
    jwt_audience: str = Field("draftmark", description="The `aud` that a token must have.")
    jwt_most_seconds: int = Field(3600, gt=0, description="The longest life left in a token.")
    open: bool = Field(False, description="Listen beyond loopback with no keys.")
    key_rate_per_minute: int = Field(6000, gt=0, description="Essays for each key.")
    learner_rate_per_minute: int = Field(60, gt=0, description="Essays for each learner.")
    cors_origins: Annotated[list[str], NoDecode, BeforeValidator(_split)] = Field(
        [], description="Origins whose pages may call the API, with commas between."
    )

    @property
    def checks_callers(self) -> bool:
        return bool(self.api_keys or self.jwt_secret or self.jwt_public_key)

    def url_of(self, service: Service) -> str:
        return str(getattr(self, service.url_setting))


class ClassroomSettings(Settings):
    gateway_url: AnyHttpUrl = _url("gateway", "Where the gateway is.")
    gateway_key: Annotated[SecretStr | None, BeforeValidator(_first)] = Field(
        None, description="One of the gateway's keys. Of a list, the first is used."
    )
    database_url: SecretStr = Field(
        SecretStr("sqlite:///classroom.db"), description="An SQLite file or a PostgreSQL database."
    )
    public_url: AnyHttpUrl | None = Field(
        None, description="The classroom's address, for the links that it gives out."
    )
    secure_cookies: bool = Field(True, description="Beyond loopback, sign in only over HTTPS.")
    login_hours: float = Field(8, gt=0, description="How long a sign-in lasts.")
    lti_timeout_seconds: float = Field(
        10, gt=0, description="How long a call to a learning platform may take."
    )
    lti_retry_seconds: float = Field(
        30,
        gt=0,
        description="The wait before a grade is first sent again. It doubles, up to 15 minutes.",
    )
    migrate: bool = Field(True, description="Bring the database up to this release at start.")

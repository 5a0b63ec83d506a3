"""Signed calls to a platform's services."""

from collections.abc import Sequence
from contextlib import closing

from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector
from sqlalchemy.orm import Session

from draftmark_classroom.lti import keys
from draftmark_classroom.lti.addresses import origins_of
from draftmark_classroom.lti.outbound import PlatformDownError, PlatformError, guarded_session
from draftmark_classroom.lti.tables import Platform

LINE_ITEM_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"


class Connector(ServiceConnector):
    """For one burst of calls, which share their access tokens."""

    def __init__(self, registration: Registration, origins: list[str], seconds: float) -> None:
        super().__init__(registration, guarded_session(origins, seconds))
        self._tokens: dict[str, str] = {}

    def close(self) -> None:
        self._requests_session.close()

    def get_access_token(self, scopes: Sequence[str]) -> str:
        """A refusal here is no one grade's fault: the platform may not have our new key yet."""
        try:
            return super().get_access_token(scopes)
        except PlatformError as error:
            raise PlatformDownError(f"No access token: {error}") from None

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._tokens.get(scope_key)

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._tokens[scope_key] = access_token


def connect(session: Session, platform: Platform, seconds: float) -> closing[Connector]:
    return closing(Connector(registration_of(session, platform), origins_of(platform), seconds))


def registration_of(session: Session, platform: Platform) -> Registration:
    key = keys.current(session)
    return (
        Registration()
        .set_issuer(platform.issuer.url)
        .set_client_id(platform.client_id)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.token_audience)
        .set_tool_private_key(key.private_pem)
        .set_tool_public_key(key.public_pem)
    )

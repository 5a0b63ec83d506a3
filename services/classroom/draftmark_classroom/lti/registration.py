"""LTI Dynamic Registration, from a link that works once."""

from datetime import timedelta
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pydantic import BaseModel, Field
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from draftmark_classroom.credentials import new_token, token_hash
from draftmark_classroom.lti import platforms
from draftmark_classroom.lti.addresses import origin_of, origins
from draftmark_classroom.lti.claims import Claims, Identifier, Url
from draftmark_classroom.lti.connector import LINE_ITEM_SCOPE, ROSTER_SCOPE, SCORE_SCOPE
from draftmark_classroom.lti.outbound import PlatformError, guarded_session, reading_answers
from draftmark_classroom.lti.tables import Platform, RegistrationLink
from draftmark_classroom.tables import User, now
from draftmark_server.problems import RefusalError
from draftmark_server.settings import ClassroomSettings

_LINK_LIFE = timedelta(days=7)
_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_CANVAS = "https://canvas.instructure.com/lti"


class ToolAddresses(NamedTuple):
    login: str
    launch: str
    key_set: str
    icon: str

    @classmethod
    def at(cls, base_url: str) -> "ToolAddresses":
        paths = "lti/login", "lti/launch", "lti/jwks", "assets/icon.svg"
        return cls(*(f"{base_url.rstrip('/')}/{path}" for path in paths))


class _Configuration(BaseModel):
    issuer: Url
    authorization_endpoint: Url
    token_endpoint: Url
    jwks_uri: Url
    registration_endpoint: Url
    authorization_server: Url | None = None
    platform: dict[str, Any] = Field(
        alias="https://purl.imsglobal.org/spec/lti-platform-configuration"
    )


class _Deployment(Claims):
    deployment_id: Identifier | None = None


class _Registered(_Deployment):
    client_id: Identifier
    tool: _Deployment = Field(_Deployment(), alias=_TOOL)


def new_link(session: Session, inviter: User, base_url: str) -> str:
    token, expires_at = new_token(), now() + _LINK_LIFE
    session.execute(delete(RegistrationLink).where(RegistrationLink.expires_at <= now()))
    session.add(
        RegistrationLink(inviter_id=inviter.id, token_hash=token_hash(token), expires_at=expires_at)
    )
    return f"{base_url.rstrip('/')}/lti/register/{token}"


def find_link(session: Session, token: str) -> RegistrationLink:
    live = select(RegistrationLink).where(RegistrationLink.expires_at > now())
    query = live.filter_by(token_hash=token_hash(token)).join(User).where(~User.is_disabled)
    if (link := session.scalar(query)) is None:
        raise _used_link()
    return link


def register(
    session: Session,
    link: RegistrationLink,
    form: dict[str, str],
    tool: ToolAddresses,
    settings: ClassroomSettings,
) -> Platform:
    """The link is used up only if this succeeds."""
    url, token = form.get("openid_configuration", ""), form.get("registration_token")
    headers = {"Accept": "application/json"} | (
        {"Authorization": f"Bearer {token}"} if token else {}
    )
    platforms.check_address("The platform's configuration address", url, settings)
    seconds = settings.lti_timeout_seconds
    with guarded_session([origin_of(url)], seconds) as http, reading_answers():
        configuration = _Configuration.model_validate(http.get(url, headers=headers).json())
    fields = _fields(configuration, url, form.get("other_origins", "").split())
    # A trial, so that the platform is not left with a tool that Draftmark then refuses.
    link_id = link.id
    platforms.save(session, Platform(), fields | {"client_id": new_token()}, settings)
    session.rollback()
    endpoint = configuration.registration_endpoint
    with guarded_session(fields["other_origins"].split(), seconds) as http, reading_answers():
        answer = http.post(endpoint, json=_description(tool, configuration), headers=headers)
        registered = _Registered.model_validate(answer.json())
    deployment = registered.tool.deployment_id or registered.deployment_id or ""
    gone = delete(RegistrationLink).filter_by(id=link_id).returning(RegistrationLink.id)
    if session.scalar(gone) is None:
        raise _used_link()
    fields |= {"client_id": registered.client_id, "deployments": deployment}
    platforms.save(session, platform := Platform(), fields, settings)
    session.commit()
    return platform


def _fields(configuration: _Configuration, url: str, others: list[str]) -> dict[str, str]:
    # The specification's check against one platform posing as another.
    if origin_of(configuration.issuer) != origin_of(url):
        raise PlatformError(
            f"The configuration at {origin_of(url)} names another site as its issuer: "
            f"{configuration.issuer}. Correct the platform's issuer, or register it by the form."
        )
    audience = configuration.authorization_server or ""
    addresses = origins([url, configuration.registration_endpoint])
    return {
        "name": urlsplit([*origins(others), url][0]).netloc,
        "issuer": configuration.issuer,
        "login_url": configuration.authorization_endpoint,
        "token_url": configuration.token_endpoint,
        "key_set_url": configuration.jwks_uri,
        # Canvas gives a bare host name here, and takes the token address as the audience.
        "token_audience": audience if origin_of(audience) else "",
        "other_origins": " ".join([*addresses, *others]),
    }


def _description(tool: ToolAddresses, configuration: _Configuration) -> dict[str, Any]:
    choose: dict[str, Any] = {
        "type": "LtiDeepLinkingRequest",
        "target_link_uri": tool.launch,
        "label": "Draftmark task",
    }
    if configuration.platform.get("product_family_code") == "canvas":
        choose["placements"] = ["assignment_selection", "link_selection"]
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": "Draftmark",
        "initiate_login_uri": tool.login,
        "redirect_uris": [tool.launch],
        "jwks_uri": tool.key_set,
        "logo_uri": tool.icon,
        "scope": f"{SCORE_SCOPE} {LINE_ITEM_SCOPE} {ROSTER_SCOPE}",
        _TOOL: {
            "domain": urlsplit(tool.launch).netloc,
            "target_link_uri": tool.launch,
            "description": "Writing tasks with feedback, for learners of English.",
            "claims": ["iss", "sub", "name", "given_name", "family_name"],
            "messages": [choose],
            "custom_parameters": {"course_history": "$Context.id.history"},
            f"{_CANVAS}/privacy_level": "name_only",
        },
    }


def _used_link() -> RefusalError:
    detail = "This link has been used or has expired. Draftmark's administrator can make another."
    return RefusalError(410, "lti_link", detail)

"""Registers a platform, and keeps its deployments and addresses."""

from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from draftmark_classroom.forms import FormError
from draftmark_classroom.lti.addresses import is_private_in_transit, origin_of, origins, origins_of
from draftmark_classroom.lti.claims import Launch
from draftmark_classroom.lti.tables import Identity, Issuer, Platform
from draftmark_server.problems import RefusalError
from draftmark_server.settings import ClassroomSettings

_ENDPOINTS = {
    "login_url": "The authentication address",
    "token_url": "The access token address",
    "key_set_url": "The key set address",
}
_LONGEST_FIELD = 1000
_MOST_ASKED = 20


def check_address(label: str, url: str, settings: ClassroomSettings) -> None:
    if not origin_of(url) or len(url) > _LONGEST_FIELD:
        raise FormError(f"{label} must be a whole web address, beginning with https://.")
    if settings.secure_cookies and not is_private_in_transit(url):
        raise FormError(f"{label} must begin with https://.")


def save(
    session: Session, platform: Platform, form: Mapping[str, str], settings: ClassroomSettings
) -> None:
    """Fills in a new or a stored platform from the registration form's fields."""
    names = ("name", "issuer", "client_id", "token_audience", *_ENDPOINTS)
    fields = {name: form.get(name, "").strip() for name in names}
    if not all(fields[name] for name in ("name", "issuer", "client_id")):
        raise FormError("Give the platform's name, its issuer and the client ID.")
    if max(map(len, fields.values())) > _LONGEST_FIELD:
        raise FormError(f"No field may be longer than {_LONGEST_FIELD:,} letters.")
    for name, label in _ENDPOINTS.items():
        check_address(label, fields[name], settings)
    others = form.get("other_origins", "").split()
    for url in others:
        check_address("Each other address", url, settings)
    issuer = issuer_for(session, fields.pop("issuer"), fields["key_set_url"], platform)
    twin = select(Platform.id).filter_by(issuer_id=issuer.id, client_id=fields["client_id"])
    if session.scalar(twin) not in (None, platform.id):
        raise FormError("That issuer and client ID are registered already.")
    for name, value in fields.items():
        setattr(platform, name, value)
    platform.issuer, platform.other_origins = issuer, origins(others)
    platform.deployments = sorted(set(form.get("deployments", "").split()))
    _forget_what_is_allowed(platform)
    session.add(platform)


def form_for(platform: Platform) -> dict[str, str]:
    names = ("name", "client_id", "token_audience", *_ENDPOINTS)
    return {name: getattr(platform, name) for name in names} | {
        "issuer": platform.issuer.url,
        "deployments": "\n".join(platform.deployments),
        "other_origins": "\n".join(platform.other_origins),
    }


def issuer_for(session: Session, url: str, key_set_url: str, platform: Platform) -> Issuer:
    """Once it has accounts, not even an administrator can move its keys, and so be a teacher."""
    key_origin = origin_of(key_set_url)
    if (issuer := session.scalar(select(Issuer).filter_by(url=url))) is None:
        session.add(issuer := Issuer(url=url, key_origin=key_origin))
    elif issuer.key_origin != key_origin:
        accounts = select(Identity.id).filter_by(issuer_id=issuer.id)
        others = (
            select(Platform.id).filter_by(issuer_id=issuer.id).where(Platform.id != platform.id)
        )
        if session.scalar(select(accounts.exists() | others.exists())):
            raise FormError(
                "The issuer {url} has its keys at {origin}. Keys from elsewhere "
                "could sign in as its people, so another platform needs an issuer of its own.",
                url=url,
                origin=issuer.key_origin,
            )
        issuer.key_origin = key_origin
    session.flush()
    return issuer


def admit(session: Session, platform: Platform, launch: Launch) -> None:
    """Refuses an unknown deployment. What is unknown is noted for an administrator to allow."""
    platform.asked_origins = _with(platform.asked_origins, origins(launch.addresses))
    platform.asked_deployments = _with(platform.asked_deployments, [launch.deployment])
    _forget_what_is_allowed(platform)
    session.commit()
    if launch.deployment not in platform.deployments:
        raise not_allowed_yet("lti_deployment", f"The deployment “{launch.deployment}”", platform)
    if launch.deep_linking:
        origin = origin_of(launch.deep_linking.deep_link_return_url)
        if origin not in origins_of(platform):
            raise not_allowed_yet("lti_address", f"The return address “{origin}”", platform)


def allow(platform: Platform, value: str, settings: ClassroomSettings) -> None:
    if value in platform.asked_deployments:
        platform.deployments = sorted({*platform.deployments, value})
    elif value in platform.asked_origins:
        check_address("The address", value, settings)
        platform.other_origins = origins([*platform.other_origins, value])
    _forget_what_is_allowed(platform)


def not_allowed_yet(code: str, subject: str, platform: Platform) -> RefusalError:
    advice = "Draftmark's administrator can allow it under Learning platforms."
    return RefusalError(403, code, f"{subject} is not registered for {platform.name}. {advice}")


def _with(known: list[str], new: list[str]) -> list[str]:
    return list(dict.fromkeys([*known, *new]))


def _forget_what_is_allowed(platform: Platform) -> None:
    deployments, addresses = platform.asked_deployments or [], platform.asked_origins or []
    unknown = [one for one in deployments if one not in platform.deployments]
    platform.asked_deployments = unknown[-_MOST_ASKED:]
    unknown = [one for one in addresses if one not in origins_of(platform)]
    platform.asked_origins = unknown[-_MOST_ASKED:]

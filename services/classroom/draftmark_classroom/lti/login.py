"""The OpenID Connect login that begins each launch, and ties it to one browser."""

import hmac
from collections.abc import Mapping
from datetime import timedelta
from urllib.parse import urlencode

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from draftmark_classroom.cookies import Cookies
from draftmark_classroom.credentials import new_token, token_hash
from draftmark_classroom.lti.tables import Issuer, LoginAttempt, Platform
from draftmark_classroom.tables import now
from draftmark_server.problems import RefusalError

_LIFE = timedelta(minutes=10)
_MOST_HINT_CHARACTERS = 8000


def begin(session: Session, cookies: Cookies, parameters: Mapping[str, str]) -> LoginAttempt:
    platform = _platform(session, parameters)
    hints = {name: parameters.get(name, "") for name in ("login_hint", "lti_message_hint")}
    if not hints["login_hint"] or sum(map(len, hints.values())) > _MOST_HINT_CHARACTERS:
        raise RefusalError(400, "lti_login", "The platform sent no usable “login_hint”.")
    secret = new_token()
    attempt = LoginAttempt(
        platform=platform,
        state=new_token(),
        nonce=new_token(),
        browser_hash=token_hash(secret),
        hints={name: hint for name, hint in hints.items() if hint},
        expires_at=now() + _LIFE,
    )
    session.execute(delete(LoginAttempt).where(LoginAttempt.expires_at <= now()))
    session.add(attempt)
    session.commit()
    cookies.set(_cookie(attempt), secret, int(_LIFE.total_seconds()))
    return attempt


def find(session: Session, state: str) -> LoginAttempt:
    live = LoginAttempt.state == state.replace("\0", ""), LoginAttempt.expires_at > now()
    if (attempt := session.scalar(select(LoginAttempt).where(*live))) is None:
        raise _unknown_state()
    return attempt


def is_same_browser(attempt: LoginAttempt, cookies: Cookies) -> bool:
    return hmac.compare_digest(token_hash(cookies.sent(_cookie(attempt))), attempt.browser_hash)


def use_up(session: Session, attempt: LoginAttempt, cookies: Cookies) -> None:
    """Its state and its nonce are good for one launch, whether or not that succeeds."""
    gone = delete(LoginAttempt).filter_by(id=attempt.id).returning(LoginAttempt.id)
    is_first = session.scalar(gone) is not None
    session.commit()
    if not is_first:
        raise _unknown_state()
    if not is_same_browser(attempt, cookies):
        raise RefusalError(
            401,
            "lti_browser",
            "This launch began in another browser, or this one has dropped Draftmark's cookie. "
            "Allow cookies, or set the activity to open in a new window.",
        )
    cookies.delete(_cookie(attempt))


def authentication_url(attempt: LoginAttempt, launch_url: str) -> str:
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": attempt.platform.client_id,
        "redirect_uri": launch_url,
        "state": attempt.state,
        "nonce": attempt.nonce,
    }
    url = attempt.platform.login_url
    return f"{url}{'&' if '?' in url else '?'}{urlencode(query | attempt.hints)}"


def restart_path(attempt: LoginAttempt) -> str:
    """The platform has not seen its hints back yet, so they serve for a login in a new window."""
    platform = {"iss": attempt.platform.issuer.url, "client_id": attempt.platform.client_id}
    return f"/lti/login?{urlencode(platform | attempt.hints)}"


def _cookie(attempt: LoginAttempt) -> str:
    """One for each attempt, because a page of a course may launch several activities at once."""
    return f"launch-{attempt.state[:8]}"


def _platform(session: Session, parameters: Mapping[str, str]) -> Platform:
    issuer, client = (parameters.get(name, "").replace("\0", "") for name in ("iss", "client_id"))
    found = list(session.scalars(select(Platform).join(Issuer).filter_by(url=issuer)))
    if client:
        found = [platform for platform in found if platform.client_id == client]
    elif len(found) > 1:
        deployment = parameters.get("lti_deployment_id")
        found = [platform for platform in found if deployment in platform.deployments]
    if len(found) != 1:
        raise RefusalError(
            400,
            "lti_platform",
            f"No one platform is registered with the issuer “{issuer[:200]}” and the client ID "
            f"“{client[:200]}”. Draftmark's administrator adds it under Learning platforms.",
        )
    return found[0]


def _unknown_state() -> RefusalError:
    return RefusalError(
        401,
        "lti_state",
        "This launch's state and nonce have been used, are over ten minutes old, or are not "
        "Draftmark's. Open the activity again from the course.",
    )

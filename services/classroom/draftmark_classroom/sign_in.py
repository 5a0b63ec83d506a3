"""Checks a password, and starts, finds and ends a login."""

from datetime import timedelta

from fastapi import Request
from sqlalchemy import delete, select

from draftmark_classroom.context import RequestContext
from draftmark_classroom.credentials import is_password, new_token, plain_username, token_hash
from draftmark_classroom.tables import Login, User, now
from draftmark_classroom.throttle import Throttle
from draftmark_server.problems import RefusalError
from draftmark_teaching.catalogues import N_

_GUESSES_FROM_ONE_ADDRESS, _GUESSES_FROM_ALL = 8, 40
_NOBODY = "0"


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def logged_in_user(context: RequestContext) -> User | None:
    if not (token := context.cookies.get("login")):
        return None
    live = Login.token_hash == token_hash(token), Login.expires_at > now(), ~User.is_disabled
    return context.session.scalar(select(User).join(Login).where(*live))


def authenticate(context: RequestContext, username: str, password: str) -> User | None:
    username = plain_username(username[:200])
    user = context.session.scalar(select(User).where(User.username == username))
    context.session.commit()
    stored, address = user.password_hash if user else None, address_of(context.request)
    # A new password starts a new count, so a teacher's reset lets a learner back in.
    account = token_hash(f"{username} {stored}")
    limits = {account + address: _GUESSES_FROM_ONE_ADDRESS, account: _GUESSES_FROM_ALL}
    throttle: Throttle = context.request.app.state.throttle
    throttle.attempt(address, limits)
    if not is_password(password, stored):
        return None
    throttle.succeeded(address, limits)
    return user


def start_login(context: RequestContext, user: User) -> None:
    if user.is_disabled:
        raise RefusalError(403, "disabled", N_("Your school has closed this account."))
    _forget_login(context)
    token, life = new_token(), timedelta(hours=context.settings.login_hours)
    context.session.add(
        Login(user_id=user.id, token_hash=token_hash(token), expires_at=now() + life)
    )
    context.session.commit()
    context.signed_in = user
    context.cookies.set("login", token, int(life.total_seconds()))
    # A person who comes back after their login has expired keeps their open pages.
    if context.cookies.get("user") != str(user.id):
        _hand_over_browser(context, str(user.id))


def end_login(context: RequestContext) -> None:
    _forget_login(context)
    context.session.commit()
    context.signed_in = None
    context.cookies.delete("login")
    context.cookies.delete("language")
    _hand_over_browser(context, _NOBODY)


def _forget_login(context: RequestContext) -> None:
    present = Login.token_hash == token_hash(context.cookies.get("login"))
    context.session.execute(delete(Login).where(present | (Login.expires_at <= now())))


def _hand_over_browser(context: RequestContext, user: str) -> None:
    """Voids the last person's forms and stored replies, and tells their open tabs to close."""
    context.renew_form_token()
    context.cookies.set("user", user)

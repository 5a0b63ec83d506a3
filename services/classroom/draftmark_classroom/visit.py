"""One request: who makes it, what they sent, and the page that they get."""

import hmac
from collections.abc import Iterator
from datetime import timedelta
from typing import Annotated, Any

from fastapi import Depends, Path, Request
from fastapi.responses import RedirectResponse, Response
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from draftmark_classroom.credentials import is_password, new_token, plain_username, token_hash
from draftmark_classroom.pages import render
from draftmark_classroom.tables import Login, Role, User, now
from draftmark_classroom.throttle import Throttle
from draftmark_server.problems import RefusalError
from draftmark_server.settings import ClassroomSettings

Id = Annotated[int, Path(ge=1, lt=2**31)]

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_FORM_COOKIE_SECONDS = 365 * 24 * 3600
_MOST_FIELD_BYTES = 2_000_000
_GUESSES_FROM_ONE_ADDRESS, _GUESSES_FROM_ALL = 8, 40
_GUESSED_FIELDS = frozenset({"password", "key", "again_password"})


class SignInNeededError(Exception):
    pass


class Visit:
    def __init__(self, request: Request, form: dict[str, str], session: Session) -> None:
        self.request, self.form, self.session = request, form, session
        self.settings: ClassroomSettings = request.app.state.settings
        self.throttle: Throttle = request.app.state.throttle
        self.address = _address_of(request)
        self.signed_in: User | None = None
        # A proxy may make a public request look local.
        schemes = {request.url.scheme, getattr(self.settings.public_url, "scheme", "http")}
        plain = schemes == {"http"} and request.url.hostname in _LOOPBACK
        self._secure = self.settings.secure_cookies and not plain
        self._new_cookies: dict[str, tuple[str, int | None]] = {}
        if not self._cookie("form"):
            self._new_cookies["form"] = new_token(), _FORM_COOKIE_SECONDS
        self.form_token = self._cookie("form") or self._new_cookies["form"][0]

    @property
    def user(self) -> User:
        if self.signed_in is None:
            raise SignInNeededError
        return self.signed_in

    @property
    def base_url(self) -> str:
        own = (
            self.request.base_url.replace(scheme="https") if self._secure else self.request.base_url
        )
        return str(self.settings.public_url or own)

    def identify(self) -> None:
        if token := self._cookie("login"):
            live = Login.token_hash == token_hash(token), Login.expires_at > now()
            self.signed_in = self.session.scalar(select(User).join(Login).where(*live))
        if self.request.method == "POST":
            self._check_form_is_ours()
            if "again_password" in self.form:
                self.sign_in(self.field("again_username"), self.field("again_password"))
        # Gives the connection back while the request waits for its next thread.
        self.session.commit()

    def require(self, *roles: Role) -> "Visit":
        # On a shared computer, a tab may outlive its owner's sign-in and meet the next person's.
        if self.form.get("owner", str(self.user.id)) != str(self.user.id):
            raise SignInNeededError
        if self.user.role not in roles:
            raise not_found()
        return self

    def field(self, name: str) -> str:
        return self.form.get(name, "").strip()

    def check_password(self, username: str, password: str) -> User | None:
        username = plain_username(username[:200])
        user = self.session.scalar(select(User).where(User.username == username))
        self.session.commit()
        stored = user.password_hash if user else None
        # A new password starts a new count, so a teacher's reset lets a learner back in.
        account = token_hash(f"{username} {stored}")
        limits = {account + self.address: _GUESSES_FROM_ONE_ADDRESS, account: _GUESSES_FROM_ALL}
        self.throttle.attempt(self.address, limits)
        if not is_password(password, stored):
            return None
        self.throttle.succeeded(self.address, limits)
        return user

    def sign_in(self, username: str, password: str) -> bool:
        if user := self.check_password(username, password):
            self.become(user)
        return user is not None

    def become(self, user: User) -> None:
        self.sign_out()
        token, life = new_token(), timedelta(hours=self.settings.login_hours)
        self.session.add(
            Login(user_id=user.id, token_hash=token_hash(token), expires_at=now() + life)
        )
        self.session.commit()
        self.signed_in = user
        self._new_cookies["login"] = token, int(life.total_seconds())

    def sign_out(self) -> None:
        own = Login.token_hash == token_hash(self._cookie("login"))
        self.session.execute(delete(Login).where(own | (Login.expires_at <= now())))
        self.session.commit()
        self.signed_in = None
        self._new_cookies["login"] = "", 0

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        shared = {"user": self.signed_in, "form": self.form, "form_token": self.form_token}
        return self.finished(render(template, status, shared | context))

    def redirect(self, path: str) -> Response:
        self.session.commit()
        return self.finished(RedirectResponse(path, 303))

    def finished(self, response: Response) -> Response:
        for name, (value, seconds) in self._new_cookies.items():
            name = self._cookie_name(name)
            response.set_cookie(name, value, seconds, secure=self._secure, httponly=True)
        response.headers["Cache-Control"] = "no-store"
        return response

    def _cookie_name(self, name: str) -> str:
        # The prefix stops another site of the same school from setting it.
        return f"{'__Host-' * self._secure}draftmark-{name}"

    def _cookie(self, name: str) -> str:
        return self.request.cookies.get(self._cookie_name(name), "")

    def _check_form_is_ours(self) -> None:
        same_site = self.request.headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        sent = self.field("form_token").encode()
        if not same_site or not hmac.compare_digest(sent, self.form_token.encode()):
            detail = "This form is out of date. Open the page again, and allow cookies."
            if self._secure and not self._cookie("form"):
                detail += " The address must begin with https://."
            raise RefusalError(403, "forged_form", detail)


def not_found() -> RefusalError:
    """Also for what belongs to somebody else, so that ids give nothing away."""
    return RefusalError(404, "not_found", "There is no such page, or it is not yours.")


def _address_of(request: Request) -> str:
    return request.client.host if request.client else ""


async def _form(request: Request) -> dict[str, str]:
    if request.method != "POST":
        return {}
    sent = await request.form(max_fields=50, max_part_size=_MOST_FIELD_BYTES)
    if not _GUESSED_FIELDS.isdisjoint(sent):
        await request.app.state.throttle.take_turn(_address_of(request))
    # Browsers send line ends as CRLF, and PostgreSQL cannot store NUL.
    return {
        name: str(value).replace("\r\n", "\n").replace("\0", "") for name, value in sent.items()
    }


def _visit(request: Request, form: Annotated[dict[str, str], Depends(_form)]) -> Iterator[Visit]:
    with Session(request.app.state.engine, expire_on_commit=False) as session:
        request.state.visit = visit = Visit(request, form, session)
        try:
            visit.identify()
            yield visit
        finally:
            # The page for a refusal still names the user, after the rest is rolled back.
            session.expunge_all()


Anyone = Annotated[Visit, Depends(_visit)]


def _as(*roles: Role) -> Any:
    async def visitor(visit: Anyone) -> Visit:
        return visit.require(*roles)

    return Depends(visitor)


Learner = Annotated[Visit, _as("learner")]
Teacher = Annotated[Visit, _as("teacher")]
Administrator = Annotated[Visit, _as("administrator")]
LearnerOrTeacher = Annotated[Visit, _as("learner", "teacher")]
SignedIn = Annotated[Visit, _as("learner", "teacher", "administrator")]

"""The request context: who asks, what they sent, and the ways to answer them."""

from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from sqlalchemy.orm import Session

from draftmark_classroom import replies
from draftmark_classroom.cookies import Cookies
from draftmark_classroom.credentials import new_token
from draftmark_classroom.rendering import page_headers, render
from draftmark_classroom.replies import Answer
from draftmark_classroom.tables import User
from draftmark_server.settings import ClassroomSettings
from draftmark_teaching.languages import ENGLISH, accepted_language, choose_language


class SignInNeededError(Exception):
    pass


class RequestContext:
    def __init__(self, request: Request, form: dict[str, str], session: Session) -> None:
        self.request, self.form, self.session = request, form, session
        self.settings: ClassroomSettings = request.app.state.settings
        self.cookies = Cookies(request, self.settings)
        self.signed_in: User | None = None
        # Whether this very request came with the user's password.
        self.has_proved_password = False
        if not self.form_token:
            self.renew_form_token()

    @property
    def user(self) -> User:
        if self.signed_in is None:
            raise SignInNeededError
        return self.signed_in

    @property
    def form_token(self) -> str:
        return self.cookies.get("form")

    def renew_form_token(self) -> None:
        self.cookies.set("form", new_token())

    @property
    def language(self) -> str:
        if self.signed_in and self.signed_in.role != "learner":
            return ENGLISH
        if chosen := self.cookies.get("language"):
            return choose_language(chosen)
        return accepted_language(self.request.headers.get("accept-language", ""))

    @property
    def base_url(self) -> str:
        asked = self.request.base_url
        asked = asked.replace(scheme="https") if self.cookies.are_secure else asked
        return str(self.settings.public_url or asked)

    def accepts(self, media_type: str) -> bool:
        return media_type in self.request.headers.get("accept", "")

    def field(self, name: str) -> str:
        return self.form.get(name, "").strip()

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        """The page that answers a form is stored, and fetched by a redirect: see `replies`."""
        answer = Answer(status, self.render(template, **values))
        # A program has no history, and is better served by the refusal itself.
        if self.request.method != "POST" or (status >= 400 and not self.accepts("text/html")):
            return self.answer(answer)
        if status >= 400:
            self.session.rollback()
        return self.redirect(self._store(answer)[0])

    def render(self, template: str, **values: Any) -> str:
        url = self.request.url
        shared = {
            "user": self.signed_in,
            "form": self.form,
            "lti": self.request.app.state.lti_panels(self.session),
            "form_token": self.form_token,
            "browser_user": self.cookies.get("user"),
            "here": f"{url.path}?{url.query}".rstrip("?"),
        }
        return render(template, self.language, shared | values)

    def redirect(self, path: str) -> Response:
        self.session.commit()
        return self.finish(RedirectResponse(path, 303))

    def redirect_once(self, path: str) -> Response:
        """If this form was sent before, its work is undone and it gets the first one's answer."""
        stored_at, is_first = self._store(Answer(303, path))
        return self.redirect(path if is_first else stored_at)

    def json(self, content: Any, status: int = 200) -> Response:
        self.session.commit()
        return self.finish(JSONResponse(content, status))

    def answer(self, answer: Answer) -> Response:
        if answer.status == 303:
            return self.redirect(answer.content)
        framers = self.request.app.state.frame_ancestors
        headers = page_headers(framers(self.session) if self.cookies.are_embedded else [])
        return self.finish(HTMLResponse(answer.content, answer.status, headers))

    def finish(self, response: Response) -> Response:
        self.cookies.write_to(response)
        response.headers["Cache-Control"] = "no-store"
        return response

    def _store(self, answer: Answer) -> tuple[str, bool]:
        name = replies.name_for(self.form_token, self.request.url.path, self.form)
        user_id = self.signed_in.id if self.signed_in else None
        is_first = replies.store(self.session, name, self.form_token, user_id, answer)
        return f"/replies/{name}", is_first

"""Signing in and out, joining a class, and accepting an invitation."""

import re
from datetime import timedelta

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from sqlalchemy import select

from draftmark_classroom import invitations, replies, rosters
from draftmark_classroom.accounts import add_user, new_user
from draftmark_classroom.context import RequestContext
from draftmark_classroom.credentials import plain_key, plain_username, token_hash
from draftmark_classroom.forms import FormError
from draftmark_classroom.rendering import page_headers, render
from draftmark_classroom.roles import Anyone, Learner, SignedIn
from draftmark_classroom.sign_in import address_of, authenticate, end_login, start_login
from draftmark_classroom.tables import ClassKey, SchoolClass, User, now
from draftmark_server.problems import RefusalError
from draftmark_teaching.catalogues import N_
from draftmark_teaching.languages import ENGLISH, choose_language

router = APIRouter()

_HOMES = {"learner": "/tasks", "teacher": "/classes", "administrator": "/administration"}
_LOCAL_PATH = re.compile(r"(/[\w-]+)+(\?next=[\w%-]+)?", re.ASCII)
_KEY_GUESSES_FROM_ONE_BROWSER = 10
_DOUBLE_CLICK = timedelta(seconds=30)


def _local(path: str) -> str:
    return path if _LOCAL_PATH.fullmatch(path) else "/"


@router.get("/")
def home(context: SignedIn) -> Response:
    return context.redirect(_HOMES[context.user.role])


@router.get("/replies/{name}")
def stored_reply(context: Anyone, name: str) -> Response:
    user_id = context.signed_in.id if context.signed_in else None
    answer = name.isalnum() and replies.fetch(context.session, name, context.form_token, user_id)
    return context.answer(answer) if answer else context.redirect("/")


@router.get("/unavailable")
async def unavailable() -> Response:
    """It needs no database."""
    values: dict[str, object] = {"user": None, "form": {}, "browser_user": "", "here": "/"}
    problem = "The classroom cannot reach its database. Try again in a few minutes."
    return HTMLResponse(
        render("refusal", ENGLISH, values | {"problem": problem}), 503, page_headers()
    )


@router.get("/language")
def switch_language(context: Anyone, language: str = "", next: str = "/") -> Response:
    context.cookies.set("language", choose_language(language[:64]))
    return context.redirect(_local(next))


@router.get("/sign-in")
def sign_in_page(context: Anyone) -> Response:
    return context.page("sign_in")


@router.post("/sign-in")
def sign_in(context: Anyone, next: str = "/") -> Response:
    user = authenticate(context, context.field("username"), context.field("password"))
    if user is None:
        return context.page("sign_in", 401, problem=N_("That username and password do not match."))
    start_login(context, user)
    return context.redirect(_local(next))


@router.post("/sign-out")
def sign_out(context: Anyone) -> Response:
    end_login(context)
    response = context.redirect("/sign-in")
    response.headers["Clear-Site-Data"] = '"storage"'
    return response


@router.get("/join")
def join_page(context: Anyone) -> Response:
    return context.page("join", role="learner")


@router.post("/join")
def join(context: Anyone) -> Response:
    try:
        school_class = _class_with_key(context)
        learner = _user_from(context, "learner")
        add_user(context.session, learner)
    except FormError as error:
        return _after_double_click(context) or context.page(
            "join", 422, role="learner", problem=error
        )
    rosters.enrol(context.session, school_class.id, learner.id)
    start_login(context, learner)
    return context.redirect("/questionnaires/background" if school_class.asks_background else "/")


@router.post("/join/another")
def join_another_class(context: Learner) -> Response:
    try:
        rosters.enrol(context.session, _class_with_key(context).id, context.user.id)
    except FormError as error:
        return context.page("join", 422, role="learner", problem=error)
    return context.redirect("/tasks")


def _class_with_key(context: RequestContext) -> SchoolClass:
    throttle, address = context.request.app.state.throttle, address_of(context.request)
    limits = {token_hash(context.form_token): _KEY_GUESSES_FROM_ONE_BROWSER}
    throttle.attempt(address, limits)
    key = select(SchoolClass).filter_by(is_archived=False).join(ClassKey).filter_by(is_open=True)
    found = context.session.scalar(key.where(ClassKey.code == plain_key(context.field("key"))))
    if found is None:
        raise FormError(N_("That class key is wrong, or it is closed. Ask your teacher."))
    throttle.succeeded(address, limits)
    return found


@router.get("/invitations/{token}")
def invitation_page(context: Anyone, token: str) -> Response:
    if invitation := invitations.find(context.session, token):
        return context.page("join", role=invitation.role)
    raise _spent()


@router.post("/invitations/{token}")
def accept_invitation(context: Anyone, token: str) -> Response:
    if invitation := invitations.find(context.session, token):
        role = invitation.role
        try:
            user = _user_from(context, role)
            if invitations.use_up(context.session, invitation):
                add_user(context.session, user)
                start_login(context, user)
                return context.redirect("/")
        except FormError as error:
            return context.page("join", 422, role=role, problem=error)
    if response := _after_double_click(context):
        return response
    raise _spent()


def _user_from(context: RequestContext, role: str) -> User:
    # Hashing is slow, and needs no connection.
    context.session.commit()
    return new_user(role, *map(context.field, ("name", "username", "password")))


def _after_double_click(context: RequestContext) -> Response | None:
    """The first click made the account, but the browser dropped its answer, cookie and all."""
    name, username, password = map(context.field, ("name", "username", "password"))
    same = select(User.id).filter_by(name=name, username=plain_username(username))
    is_just_made = context.session.scalar(same.where(User.created_at > now() - _DOUBLE_CLICK))
    if is_just_made and (user := authenticate(context, username, password)):
        start_login(context, user)
        return context.redirect("/")
    return None


def _spent() -> RefusalError:
    return RefusalError(
        410, "link_spent", "This link has been used, or is too old. Ask for another."
    )

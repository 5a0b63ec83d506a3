"""Signing in and out, joining a class, and accepting an invitation."""

import re

from fastapi import APIRouter, Response
from sqlalchemy import select

from draftmark_classroom import invitations
from draftmark_classroom.accounts import FormError, add_user, new_user
from draftmark_classroom.credentials import plain_key, token_hash
from draftmark_classroom.tables import ClassKey, Invitation, Membership, User
from draftmark_classroom.visit import Anyone, SignedIn, Visit
from draftmark_server.problems import RefusalError

router = APIRouter()

_HOMES = {"learner": "/tasks", "teacher": "/classes", "administrator": "/administration"}
_OWN_PATH = re.compile(r"(/[a-z0-9-]+)+")
_KEY_GUESSES_FROM_ONE_BROWSER = 10


@router.get("/")
def home(visit: SignedIn) -> Response:
    return visit.redirect(_HOMES[visit.user.role])


@router.get("/sign-in")
def sign_in_page(visit: Anyone) -> Response:
    return visit.page("sign_in")


@router.post("/sign-in")
def sign_in(visit: Anyone, next: str = "/") -> Response:
    if not visit.sign_in(visit.field("username"), visit.field("password")):
        return visit.page("sign_in", 401, problem="That username and password do not match.")
    return visit.redirect(next if _OWN_PATH.fullmatch(next) else "/")


@router.post("/sign-out")
def sign_out(visit: Anyone) -> Response:
    visit.sign_out()
    response = visit.redirect("/sign-in")
    response.headers["Clear-Site-Data"] = '"storage"'
    return response


@router.get("/join")
def join_page(visit: Anyone) -> Response:
    return visit.page("join", role="learner")


@router.post("/join")
def join(visit: Anyone) -> Response:
    limits = {token_hash(visit.form_token): _KEY_GUESSES_FROM_ONE_BROWSER}
    visit.throttle.attempt(visit.address, limits)
    code = plain_key(visit.field("key"))
    key = visit.session.scalar(select(ClassKey).filter_by(code=code, is_open=True))
    try:
        if key is None:
            raise FormError("That class key is wrong, or it is closed. Ask your teacher.")
        visit.throttle.succeeded(visit.address, limits)
        learner = _user_from(visit, "learner")
        add_user(visit.session, learner)
    except FormError as error:
        return visit.page("join", 422, role="learner", problem=error)
    visit.session.add(Membership(learner_id=learner.id, class_id=key.class_id))
    visit.become(learner)
    return visit.redirect("/questionnaires/background" if key.school_class.asks_background else "/")


@router.get("/invitations/{token}")
def invitation_page(visit: Anyone, token: str) -> Response:
    return visit.page("join", role=_invitation(visit, token).role)


@router.post("/invitations/{token}")
def accept_invitation(visit: Anyone, token: str) -> Response:
    invitation = _invitation(visit, token)
    role = invitation.role
    try:
        user = _user_from(visit, role)
        if not invitations.use_up(visit.session, invitation):
            raise _spent()
        add_user(visit.session, user)
    except FormError as error:
        return visit.page("join", 422, role=role, problem=error)
    visit.become(user)
    return visit.redirect("/")


def _user_from(visit: Visit, role: str) -> User:
    # Hashing is slow, and needs no connection.
    visit.session.commit()
    return new_user(role, *map(visit.field, ("name", "username", "password")))


def _invitation(visit: Visit, token: str) -> Invitation:
    if invitation := invitations.find(visit.session, token):
        return invitation
    raise _spent()


def _spent() -> RefusalError:
    return RefusalError(
        410, "link_spent", "This link has been used, or is too old. Ask for another."
    )

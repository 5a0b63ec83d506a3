"""A user's password, first language and questionnaires, and deleting their account."""

from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import select, update

from draftmark_classroom.access import classes_of
from draftmark_classroom.accounts import erase, password_resets, set_password
from draftmark_classroom.context import RequestContext
from draftmark_classroom.credentials import is_password
from draftmark_classroom.first_languages import first_languages
from draftmark_classroom.forms import FormError, not_found
from draftmark_classroom.questionnaires import Questionnaire, asked_in
from draftmark_classroom.roles import Anyone, Learner, SignedIn
from draftmark_classroom.sign_in import authenticate, end_login, start_login
from draftmark_classroom.tables import Answers, Membership, User
from draftmark_teaching.catalogues import N_

router = APIRouter()


@router.get("/account")
def account_page(context: SignedIn, saved: bool = False) -> Response:
    return _page(context, saved=saved)


def _page(context: RequestContext, status: int = 200, **values: Any) -> Response:
    resets = password_resets(context.session, context.user)
    return context.page("account", status, **{"saved": False, "resets": resets} | values)


@router.post("/account/password")
def change_password(context: SignedIn) -> Response:
    user, password = context.user, context.field("new_password")
    was_temporary = user.has_temporary_password
    if user.password_hash is None:
        raise not_found()
    try:
        if not was_temporary:
            _confirm(context)
        elif is_password(password, user.password_hash):
            raise FormError(N_("Choose a password that only you know."))
        set_password(context.session, user, password)
    except FormError as error:
        return _page(context, 422, problem=error)
    start_login(context, user)
    return context.redirect("/" if was_temporary else "/account?saved=1")


@router.post("/account/first-language")
def set_first_language(context: Learner) -> Response:
    chosen = context.field("first_language")
    context.user.first_language = chosen if chosen in first_languages() else None
    return context.redirect("/account?saved=1")


@router.post("/account/delete")
def delete_account(context: Learner) -> Response:
    locked = select(Membership.id).filter_by(learner_id=context.user.id, is_locked=True)
    try:
        _confirm(context)
        # Whoever reset the password must not be able to destroy another class's work.
        if context.session.scalar(locked.limit(1)):
            raise FormError(N_("First ask your other teachers to let you back into their classes."))
    except FormError as error:
        return _page(context, 422, problem=error)
    erase(context.session, User, User.id == context.user.id)
    end_login(context)
    response = context.redirect("/account/deleted")
    response.headers["Clear-Site-Data"] = '"storage"'
    return response


@router.get("/account/deleted")
def deleted_page(context: Anyone) -> Response:
    return context.redirect("/") if context.signed_in else context.page("deleted")


def _confirm(context: RequestContext) -> None:
    username = context.user.username
    if username is None or context.has_proved_password:
        return
    if not authenticate(context, username, context.field("password")):
        raise FormError(N_("That is not your present password."))


@router.get("/questionnaires/{name}")
def questionnaire_page(context: Learner, name: str) -> Response:
    questionnaire = _asked(context, name)
    given = select(Answers.given).filter_by(learner_id=context.user.id, questionnaire=name)
    form = context.session.scalar(given) or {}
    return context.page("questionnaire", questionnaire=questionnaire, form=form)


@router.post("/questionnaires/{name}")
def answer_questionnaire(context: Learner, name: str) -> Response:
    questionnaire, session = _asked(context, name), context.session
    # A double click must not add two rows, so the learner's row is locked first.
    session.execute(update(User).filter_by(id=context.user.id).values(role=User.role))
    whose = {"learner_id": context.user.id, "questionnaire": name}
    answers = session.scalar(select(Answers).filter_by(**whose)) or Answers(**whose, given={})
    if not context.field("skip"):
        answers.given = questionnaire.answers_in(context.form)
    session.add(answers)
    return context.redirect("/tasks")


def _asked(context: RequestContext, name: str) -> Questionnaire:
    if found := asked_in(classes_of(context)).get(name):
        return found
    raise not_found()

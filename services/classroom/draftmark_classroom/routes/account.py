"""A user's own password, answers and data."""

import json
from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import select, update

from draftmark_classroom import revisions, tables
from draftmark_classroom.access import membership_of
from draftmark_classroom.accounts import FormError, delete_learner, set_password
from draftmark_classroom.pages import download
from draftmark_classroom.questionnaires import Questionnaire, asked_of
from draftmark_classroom.tables import Answers, Revision, SetAside, User
from draftmark_classroom.visit import Learner, SignedIn, Visit, not_found

router = APIRouter()


@router.get("/account")
def account_page(visit: SignedIn, changed: bool = False) -> Response:
    return visit.page("account", changed=changed)


@router.post("/account/password")
def change_password(visit: SignedIn) -> Response:
    try:
        _confirm(visit)
        set_password(visit.session, visit.user, visit.field("new_password"))
    except FormError as error:
        return visit.page("account", 422, changed=False, problem=error)
    visit.become(visit.user)
    return visit.redirect("/account?changed=1")


@router.post("/account/delete")
def delete_account(visit: Learner) -> Response:
    try:
        _confirm(visit)
    except FormError as error:
        return visit.page("account", 422, changed=False, problem=error)
    delete_learner(visit.session, visit.user)
    visit.sign_out()
    response = visit.page("deleted")
    response.headers["Clear-Site-Data"] = '"storage"'
    return response


def _confirm(visit: Visit) -> None:
    if not visit.check_password(visit.user.username, visit.field("password")):
        raise FormError("That is not your present password.")


@router.get("/account/export")
def export(visit: Learner) -> Response:
    user, session = visit.user, visit.session
    answers = session.scalars(select(Answers).filter_by(learner_id=user.id))
    responses = session.scalars(select(tables.Response).filter_by(learner_id=user.id))
    data = {
        "name": user.name,
        "username": user.username,
        "joined_at": user.created_at,
        "class": membership_of(visit, user.id).school_class.name,
        "questionnaires": {one.questionnaire: one.given for one in answers},
        "responses": [_exported(visit, response) for response in responses.all()],
    }
    content = json.dumps(
        data, indent=1, ensure_ascii=False, default=lambda at: f"{at.isoformat()}Z"
    )
    return visit.finished(download(content.encode(), "my-writing.json", "application/json"))


def _exported(visit: Visit, response: tables.Response) -> dict[str, Any]:
    session = visit.session
    own = session.scalars(select(Revision).filter_by(response_id=response.id).order_by("number"))
    return {
        "task": response.task.title,
        "text": response.text,
        "saved_at": response.saved_at,
        "set_aside": session.scalars(
            select(SetAside.text).filter_by(response_id=response.id)
        ).all(),
        "revisions": [
            {
                "created_at": revision.created_at,
                "text": revision.text,
                "comment": revision.comment,
                "teacher_level": None if response.task.hides_level else revision.teacher_level,
                "feedback": revisions.shown(session, revision, to_learner=True),
            }
            for revision in own.all()
        ],
    }


@router.get("/questionnaires/{name}")
def questionnaire_page(visit: Learner, name: str) -> Response:
    questionnaire = _asked(visit, name)
    own = select(Answers.given).filter_by(learner_id=visit.user.id, questionnaire=name)
    return visit.page(
        "questionnaire", questionnaire=questionnaire, form=visit.session.scalar(own) or {}
    )


@router.post("/questionnaires/{name}")
def answer_questionnaire(visit: Learner, name: str) -> Response:
    given = _asked(visit, name).answers_in({} if visit.field("skip") else visit.form)
    # A double click must not add two rows, so the learner's own row is locked first.
    visit.session.execute(update(User).filter_by(id=visit.user.id).values(role=User.role))
    whose = {"learner_id": visit.user.id, "questionnaire": name}
    answers = visit.session.scalar(select(Answers).filter_by(**whose)) or Answers(**whose)
    answers.given = given
    visit.session.add(answers)
    return visit.redirect("/tasks")


def _asked(visit: Visit, name: str) -> Questionnaire:
    if found := asked_of(membership_of(visit, visit.user.id).school_class).get(name):
        return found
    raise not_found()

"""A learner, as the teachers of one of their classes see them."""

from fastapi import APIRouter, Response
from sqlalchemy import select

from draftmark_classroom import accounts, rosters, tables
from draftmark_classroom.access import classes_of, find, find_membership
from draftmark_classroom.common_errors import commonest_errors
from draftmark_classroom.credentials import plain_username
from draftmark_classroom.forms import invalid, whole_number
from draftmark_classroom.questionnaires import BACKGROUND
from draftmark_classroom.roles import Id, Teacher
from draftmark_classroom.standings import standings
from draftmark_classroom.tables import Answers, SchoolClass, Task

router = APIRouter(prefix="/classes/{class_id}/learners/{learner_id}")


@router.get("")
def learner_page(context: Teacher, class_id: Id, learner_id: Id) -> Response:
    membership, session = find_membership(context, class_id, learner_id), context.session
    theirs = tables.Response.learner_id == learner_id, Task.class_id == class_id
    answers = select(Answers.given).filter_by(learner_id=learner_id, questionnaire="background")
    given = session.scalar(answers) if membership.school_class.asks_background else None
    return context.page(
        "learner",
        membership=membership,
        learner=membership.learner,
        school_class=membership.school_class,
        standings=standings(session, *theirs),
        errors=commonest_errors(session, *theirs),
        background=BACKGROUND.in_words(given or {}),
        resets=accounts.password_resets(session, membership.learner),
        others=[one for one in classes_of(context) if one.id != class_id and not one.is_archived],
    )


@router.post("/password")
def reset_password(context: Teacher, class_id: Id, learner_id: Id) -> Response:
    learner = find_membership(context, class_id, learner_id).learner
    password = accounts.reset_password(context.session, learner, context.user)
    back = f"/classes/{class_id}/learners/{learner_id}"
    return context.page("new_password", owner=learner, password=password, back=back)


@router.post("/unlock")
def let_back_in(context: Teacher, class_id: Id, learner_id: Id) -> Response:
    membership = find_membership(context, class_id, learner_id)
    if membership.learner.has_temporary_password:
        raise invalid("They must first sign in and choose a password that only they know.")
    membership.is_locked = False
    return context.redirect(f"/classes/{class_id}/learners/{learner_id}")


@router.post("/enrol")
def add_to_another_class(context: Teacher, class_id: Id, learner_id: Id) -> Response:
    find_membership(context, class_id, learner_id)
    other = find(context, SchoolClass, whole_number(context.field("class_id")))
    rosters.enrol(context.session, other.id, learner_id)
    return context.redirect(f"/classes/{other.id}/learners/{learner_id}")


@router.post("/delete")
def remove_learner(context: Teacher, class_id: Id, learner_id: Id) -> Response:
    membership = find_membership(context, class_id, learner_id)
    if plain_username(context.field("confirmation")) != membership.learner.handle:
        raise invalid("That is not their username. Nothing was deleted.")
    rosters.remove_learner(context.session, membership)
    return context.redirect(f"/classes/{class_id}")

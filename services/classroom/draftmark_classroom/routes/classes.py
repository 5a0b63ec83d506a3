"""A teacher's classes, their keys and their learners."""

from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import func, select

from draftmark_classroom import figures, tables
from draftmark_classroom.access import membership_of, own
from draftmark_classroom.accounts import delete_learner, reset_password
from draftmark_classroom.credentials import new_key, plain_username
from draftmark_classroom.pages import download
from draftmark_classroom.questionnaires import BACKGROUND
from draftmark_classroom.tables import Answers, ClassKey, Membership, SchoolClass, Task, User
from draftmark_classroom.visit import Id, Teacher, Visit
from draftmark_server.problems import RefusalError
from draftmark_web.spreadsheet import to_csv

router = APIRouter()

_LONGEST_NAME = 80
_MOST_FLAGGED_SHOWN = 50
_EXPORTED = {
    "learner": "name",
    "username": "username",
    "task": "title",
    "revisions": "revision_count",
    "words": "word_count",
    "level": "level",
    "teacher_level": "teacher_level",
    "score": "value",
    "flags": "flags",
    "comment": "comment",
    "saved_at_utc": "saved_at",
    "text": "text",
}


@router.get("/classes")
def classes_page(visit: Teacher) -> Response:
    sizes = select(SchoolClass, func.count(Membership.id)).outerjoin(Membership)
    mine = sizes.where(SchoolClass.teacher_id == visit.user.id).group_by(SchoolClass.id)
    return visit.page("classes", classes=visit.session.execute(mine.order_by(SchoolClass.id)).all())


@router.post("/classes")
def create_class(visit: Teacher) -> Response:
    school_class = SchoolClass(teacher_id=visit.user.id, name=_class_name(visit))
    visit.session.add(ClassKey(school_class=school_class, code=new_key()))
    visit.session.flush()
    return visit.redirect(f"/classes/{school_class.id}")


@router.get("/classes/{class_id}")
def class_page(visit: Teacher, class_id: Id) -> Response:
    school_class, session = own(visit, SchoolClass, class_id), visit.session
    standings = figures.standings(session, Task.class_id == class_id)
    by_learner: dict[int, list[Any]] = defaultdict(list)
    by_task: dict[int, int] = defaultdict(int)
    for row in standings:
        by_learner[row.learner_id].append(row)
        by_task[row.task_id] += 1
    levels = {row.learner_id: row.level for row in reversed(standings) if row.level}
    members = select(User).join(Membership).where(Membership.class_id == class_id)
    flagged = [row for row in standings if row.flags]
    return visit.page(
        "class",
        school_class=school_class,
        keys=session.scalars(select(ClassKey).filter_by(class_id=class_id).order_by("id")).all(),
        tasks=session.scalars(select(Task).filter_by(class_id=class_id).order_by("id")).all(),
        learners=session.scalars(members.order_by(func.lower(User.name))).all(),
        by_learner=by_learner,
        by_task=by_task,
        levels=levels,
        level_bars=figures.levels(levels.values()),
        errors=figures.commonest_errors(session, Task.class_id == class_id),
        flagged=flagged[:_MOST_FLAGGED_SHOWN],
        flagged_count=len(flagged),
        join_url=f"{visit.base_url.rstrip('/')}/join",
    )


@router.post("/classes/{class_id}")
def change_class(visit: Teacher, class_id: Id) -> Response:
    school_class = own(visit, SchoolClass, class_id)
    school_class.name = _class_name(visit)
    school_class.asks_background = "asks_background" in visit.form
    school_class.asks_survey = "asks_survey" in visit.form
    return visit.redirect(f"/classes/{class_id}")


def _class_name(visit: Visit) -> str:
    if not 0 < len(name := visit.field("name")) <= _LONGEST_NAME:
        raise RefusalError(
            422, "invalid_field", f"A class needs a name of up to {_LONGEST_NAME} letters."
        )
    return name


@router.get("/classes/{class_id}/export")
def export_class(visit: Teacher, class_id: Id) -> Response:
    own(visit, SchoolClass, class_id)
    rows = figures.standings(visit.session, Task.class_id == class_id, texts=True)
    cells = (
        [getattr(row, column) for column in _EXPORTED.values()]
        for row in sorted(rows, key=lambda row: (row.name.casefold(), row.task_id))
    )
    return visit.finished(
        download(to_csv(list(_EXPORTED), cells), f"class-{class_id}.csv", "text/csv")
    )


@router.post("/classes/{class_id}/keys")
def create_key(visit: Teacher, class_id: Id) -> Response:
    visit.session.add(ClassKey(class_id=own(visit, SchoolClass, class_id).id, code=new_key()))
    return visit.redirect(f"/classes/{class_id}")


@router.post("/keys/{key_id}/close")
def close_key(visit: Teacher, key_id: Id) -> Response:
    key = own(visit, ClassKey, key_id)
    key.is_open = False
    return visit.redirect(f"/classes/{key.class_id}")


@router.get("/learners/{learner_id}")
def learner_page(visit: Teacher, learner_id: Id) -> Response:
    membership, session = membership_of(visit, learner_id), visit.session
    theirs = tables.Response.learner_id == learner_id
    answers = select(Answers.given).filter_by(learner_id=learner_id, questionnaire="background")
    given = session.scalar(answers) or {}
    return visit.page(
        "learner",
        learner=membership.learner,
        school_class=membership.school_class,
        standings=figures.standings(session, theirs),
        errors=figures.commonest_errors(session, theirs),
        background=[(q.text, given[q.name]) for q in BACKGROUND.questions if q.name in given],
    )


@router.post("/learners/{learner_id}/password")
def reset_learners_password(visit: Teacher, learner_id: Id) -> Response:
    learner = membership_of(visit, learner_id).learner
    password = reset_password(visit.session, learner)
    return visit.page(
        "new_password", owner=learner, password=password, back=f"/learners/{learner_id}"
    )


@router.post("/learners/{learner_id}/delete")
def remove_learner(visit: Teacher, learner_id: Id) -> Response:
    membership = membership_of(visit, learner_id)
    if plain_username(visit.field("username")) != membership.learner.username:
        raise RefusalError(422, "invalid_field", "That is not their username. Nothing was deleted.")
    delete_learner(visit.session, membership.learner)
    return visit.redirect(f"/classes/{membership.class_id}")

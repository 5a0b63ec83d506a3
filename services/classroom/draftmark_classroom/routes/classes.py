"""A teacher's classes: their keys, their teachers, and their beginning and end."""

import hmac
from collections import Counter, defaultdict

from fastapi import APIRouter, Response
from sqlalchemy import delete, func, select

from draftmark_classroom import accounts, rosters, tables, tasks
from draftmark_classroom.access import class_ids, classes_of, find
from draftmark_classroom.common_errors import commonest_errors
from draftmark_classroom.context import RequestContext
from draftmark_classroom.credentials import new_key, plain_key, plain_username
from draftmark_classroom.forms import invalid, not_found, whole_number
from draftmark_classroom.locks import teachings_to_vouch_for
from draftmark_classroom.roles import Id, Teacher
from draftmark_classroom.standings import UNMARKED, latest_levels, level_bars, standings
from draftmark_classroom.tables import (
    ClassKey,
    Membership,
    Practice,
    PracticeResult,
    SchoolClass,
    Task,
    Teaching,
)
from draftmark_teaching.lessons import lessons

router = APIRouter()

_LONGEST_NAME = 80
_MOST_FLAGGED_SHOWN = 50


@router.get("/classes")
def classes_page(context: Teacher) -> Response:
    session, user = context.session, context.user
    members = select(Membership).where(Membership.class_id.in_(class_ids(user)))
    is_unmarked = tables.Response.revision_count > func.coalesce(tables.Response.marked_number, 0)
    unmarked = select(Task.class_id).join(tables.Response).where(is_unmarked)
    locked = select(Teaching).filter_by(teacher_id=user.id).where(Teaching.unlock_code.is_not(None))
    return context.page(
        "classes",
        classes=classes_of(context),
        sizes=Counter(session.scalars(members.with_only_columns(Membership.class_id))),
        to_mark=Counter(session.scalars(unmarked.where(Task.class_id.in_(class_ids(user))))),
        locked=session.scalars(locked.order_by(Teaching.id)).all(),
        locked_out=session.scalars(members.where(Membership.is_locked)).all(),
        to_vouch_for=session.scalars(teachings_to_vouch_for(user)).all(),
    )


@router.post("/classes")
def create_class(context: Teacher) -> Response:
    session, school_class = context.session, SchoolClass(name=_class_name(context))
    session.add(ClassKey(school_class=school_class, code=new_key()))
    session.add(Teaching(school_class=school_class, teacher_id=context.user.id))
    session.flush()
    if source := _chosen_class(context, "learners_from"):
        for learner in rosters.learners_in(session, source.id):
            rosters.enrol(session, school_class.id, learner.id)
    if source := _chosen_class(context, "tasks_from"):
        copied = session.scalars(select(Task).filter_by(class_id=source.id).order_by("id")).all()
        session.add_all(tasks.copy(task, school_class.id) for task in copied)
    return context.redirect_once(f"/classes/{school_class.id}")


def _chosen_class(context: RequestContext, field: str) -> SchoolClass | None:
    chosen = context.field(field)
    return find(context, SchoolClass, whole_number(chosen)) if chosen else None


@router.get("/classes/{class_id}")
def class_page(context: Teacher, class_id: Id) -> Response:
    school_class, session = find(context, SchoolClass, class_id), context.session
    rows, here = standings(session, Task.class_id == class_id), {"class_id": class_id}
    by_learner = defaultdict(list)
    for row in rows:
        by_learner[row.learner_id].append(row)
    levels = latest_levels(rows)
    flagged = [row for row in rows if row.latest_flags and row.state in UNMARKED]
    done = select(PracticeResult.practice_id).join(Practice).filter_by(**here)
    return context.page(
        "class",
        school_class=school_class,
        keys=session.scalars(select(ClassKey).filter_by(**here, is_open=True).order_by("id")).all(),
        tasks=session.scalars(select(Task).filter_by(**here).order_by(Task.id.desc())).all(),
        learners={one.id: one for one in rosters.learners_in(session, class_id)},
        colleagues=[one for one in rosters.teachers_of(session, class_id) if one != context.user],
        by_learner=by_learner,
        submitted=Counter(row.task_id for row in rows if row.revision_count),
        to_mark=Counter(row.task_id for row in rows if row.state in UNMARKED),
        levels=levels,
        level_bars=level_bars(levels.values()),
        errors=commonest_errors(session, Task.class_id == class_id),
        practices=session.scalars(select(Practice).filter_by(**here).order_by("id")).all(),
        done=Counter(session.scalars(done)),
        lessons=lessons(),
        flagged=flagged[:_MOST_FLAGGED_SHOWN],
        flagged_count=len(flagged),
        join_url=f"{context.base_url.rstrip('/')}/join",
    )


@router.get("/classes/{class_id}/settings")
def settings_page(context: Teacher, class_id: Id) -> Response:
    school_class = find(context, SchoolClass, class_id)
    teachers = rosters.teachers_of(context.session, class_id)
    return context.page("class_settings", school_class=school_class, teachers=teachers)


@router.post("/classes/{class_id}")
def change_class(context: Teacher, class_id: Id) -> Response:
    school_class = find(context, SchoolClass, class_id)
    school_class.name = _class_name(context)
    school_class.asks_background = "asks_background" in context.form
    school_class.asks_survey = "asks_survey" in context.form
    return context.redirect(f"/classes/{class_id}")


def _class_name(context: RequestContext) -> str:
    if not 0 < len(name := context.field("name")) <= _LONGEST_NAME:
        raise invalid(f"A class needs a name of up to {_LONGEST_NAME} letters.")
    return name


@router.post("/classes/{class_id}/archive")
def archive_class(context: Teacher, class_id: Id) -> Response:
    find(context, SchoolClass, class_id).is_archived = context.field("archived") == "true"
    return context.redirect(f"/classes/{class_id}")


@router.post("/classes/{class_id}/delete")
def delete_class(context: Teacher, class_id: Id) -> Response:
    name = find(context, SchoolClass, class_id).name
    if plain_username(context.field("confirmation")) != plain_username(name):
        raise invalid("That is not the name of the class. Nothing was deleted.")
    rosters.delete_class(context.session, class_id)
    return context.redirect("/classes")


@router.post("/classes/{class_id}/teachers")
def add_colleague(context: Teacher, class_id: Id) -> Response:
    find(context, SchoolClass, class_id)
    colleague = accounts.with_username(context.session, "teacher", context.field("colleague"))
    if colleague.is_disabled:
        raise invalid("That teacher’s account is disabled.")
    rosters.add_teacher(context.session, class_id, colleague.id)
    if "hand_over" in context.form and colleague.id != context.user.id:
        return remove_teacher(context, class_id, context.user.id)
    return context.redirect(f"/classes/{class_id}/settings")


@router.post("/classes/{class_id}/teachers/{teacher_id}/remove")
def remove_teacher(context: Teacher, class_id: Id, teacher_id: Id) -> Response:
    find(context, SchoolClass, class_id)
    rosters.lock_class(context.session, class_id)
    context.session.execute(delete(Teaching).filter_by(class_id=class_id, teacher_id=teacher_id))
    if not rosters.teachers_of(context.session, class_id):
        raise invalid("A class needs a teacher. Hand it to a colleague, or archive it.")
    has_left = teacher_id == context.user.id
    return context.redirect("/classes" if has_left else f"/classes/{class_id}/settings")


@router.post("/classes/{class_id}/unlock")
def unlock_class(context: Teacher, class_id: Id) -> Response:
    mine = select(Teaching).filter_by(class_id=class_id, teacher_id=context.user.id)
    if (teaching := context.session.scalar(mine)) is None:
        raise not_found()
    typed = plain_key(context.field("code")).encode()
    if teaching.unlock_code and not hmac.compare_digest(typed, teaching.unlock_code.encode()):
        raise invalid("That is not the code. The learners see it at the top of their tasks.")
    teaching.unlock_code = teaching.locked_at = None
    return context.redirect(f"/classes/{class_id}")


@router.post("/classes/{class_id}/keys")
def create_key(context: Teacher, class_id: Id) -> Response:
    context.session.add(ClassKey(class_id=find(context, SchoolClass, class_id).id, code=new_key()))
    return context.redirect_once(f"/classes/{class_id}")


@router.post("/keys/{key_id}/close")
def close_key(context: Teacher, key_id: Id) -> Response:
    key = find(context, ClassKey, key_id)
    key.is_open = False
    return context.redirect(f"/classes/{key.class_id}")

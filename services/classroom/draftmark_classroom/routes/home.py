"""A learner's home page: their classes, with the tasks and practice of each."""

from fastapi import APIRouter, Response
from sqlalchemy import select

from draftmark_classroom import tables
from draftmark_classroom.access import class_ids, classes_of
from draftmark_classroom.common_errors import commonest_errors
from draftmark_classroom.locks import teachings_to_vouch_for
from draftmark_classroom.questionnaires import asked_in
from draftmark_classroom.roles import Learner
from draftmark_classroom.standings import standings
from draftmark_classroom.tables import Answers, Membership, News, Practice, PracticeResult, Task
from draftmark_teaching.lessons import lesson_in, lessons

router = APIRouter()


@router.get("/tasks")
def tasks_page(context: Learner) -> Response:
    session, user, classes = context.session, context.user, classes_of(context)
    is_visible = Task.class_id.in_(class_ids(user)), Task.state != "draft"
    is_mine = tables.Response.learner_id == user.id
    rows = {row.task_id: row for row in standings(session, is_mine, *is_visible)}
    answered = set(session.scalars(select(Answers.questionnaire).filter_by(learner_id=user.id)))
    if not any(row.revision_count for row in rows.values()):
        answered.add("survey")
    # What can still be written comes first, and of that, what is due soonest.
    order = Task.state.desc(), Task.due_on.nulls_last(), Task.id.desc()
    practices = select(Practice).where(
        Practice.class_id.in_(class_ids(user)), Practice.lesson.in_(lessons())
    )
    results = session.scalars(select(PracticeResult).filter_by(learner_id=user.id))
    locked = select(Membership).filter_by(learner_id=user.id, is_locked=True)
    return context.page(
        "tasks",
        classes=classes,
        tasks=session.scalars(select(Task).where(*is_visible).order_by(*order)).all(),
        standings=rows,
        news=set(session.scalars(select(News.response_id).join(tables.Response).where(is_mine))),
        practices=session.scalars(practices.order_by(Practice.id.desc())).all(),
        results={result.practice_id: result for result in results},
        title_of=lambda lesson: lesson_in(lesson, context.language).title,
        errors=commonest_errors(session, is_mine, *is_visible, examples=False),
        questionnaires={k: one for k, one in asked_in(classes).items() if k not in answered},
        locked=session.scalars(locked).all(),
        to_vouch_for=session.scalars(teachings_to_vouch_for(user)).all(),
    )

"""Lessons, and those that a teacher sets as practice."""

import random

from fastapi import APIRouter, Response
from sqlalchemy import select

from draftmark_classroom import rosters
from draftmark_classroom.access import find
from draftmark_classroom.context import RequestContext
from draftmark_classroom.forms import not_found
from draftmark_classroom.roles import Id, Learner, LearnerOrTeacher, Teacher
from draftmark_classroom.tables import Practice, PracticeResult, SchoolClass
from draftmark_teaching.lessons import Lesson, lesson_in, lessons

router = APIRouter()


def _lesson(context: RequestContext, lesson_id: str) -> Lesson:
    if lesson_id not in lessons():
        raise not_found()
    return lesson_in(lesson_id, context.language, context.user.first_language)


@router.get("/lessons/{lesson_id}")
def lesson_page(context: LearnerOrTeacher, lesson_id: str) -> Response:
    lesson = _lesson(context, lesson_id)
    if context.accepts("application/json"):
        return context.json(lesson.model_dump())
    return _exercises(context, lesson)


@router.post("/lessons/{lesson_id}")
def try_lesson(context: LearnerOrTeacher, lesson_id: str) -> Response:
    return _exercises(context, _lesson(context, lesson_id))


def _exercises(context: RequestContext, lesson: Lesson) -> Response:
    # The same order each time, and one that does not give the answer away.
    choices = [random.Random(e.text).sample(e.choices, len(e.choices)) for e in lesson.exercises]
    correct = _correct(context, lesson) if context.form else None
    return context.page("lesson", lesson=lesson, choices=choices, correct=correct)


def _correct(context: RequestContext, lesson: Lesson) -> int:
    given = (context.form.get(f"exercise{n}") for n in range(len(lesson.exercises)))
    return sum(one == e.answer for one, e in zip(given, lesson.exercises, strict=True))


@router.post("/classes/{class_id}/practice")
def set_practice(context: Teacher, class_id: Id) -> Response:
    find(context, SchoolClass, class_id)
    which = {"class_id": class_id, "lesson": _lesson(context, context.field("lesson")).id}
    rosters.lock_class(context.session, class_id)
    if not context.session.scalar(select(Practice.id).filter_by(**which)):
        context.session.add(Practice(**which))
    return context.redirect(f"/classes/{class_id}#practice")


@router.get("/practice/{practice_id}")
def practice_page(context: LearnerOrTeacher, practice_id: Id) -> Response:
    practice, session = find(context, Practice, practice_id), context.session
    lesson = _lesson(context, practice.lesson)
    if context.user.role == "learner":
        return _exercises(context, lesson)
    results = session.scalars(select(PracticeResult).filter_by(practice_id=practice_id))
    return context.page(
        "practice",
        practice=practice,
        lesson=lesson,
        results={result.learner_id: result for result in results},
        learners=rosters.learners_in(session, practice.class_id),
    )


@router.post("/practice/{practice_id}")
def do_practice(context: Learner, practice_id: Id) -> Response:
    practice, session = find(context, Practice, practice_id), context.session
    lesson = _lesson(context, practice.lesson)
    whose = {"practice_id": practice_id, "learner_id": context.user.id}
    rosters.lock_class(session, practice.class_id)
    # After the first try they have seen the answers.
    if not session.scalar(select(PracticeResult.id).filter_by(**whose)):
        correct, total = _correct(context, lesson), len(lesson.exercises)
        session.add(PracticeResult(**whose, correct=correct, total=total))
    return _exercises(context, lesson)


@router.post("/practice/{practice_id}/delete")
def withdraw_practice(context: Teacher, practice_id: Id) -> Response:
    context.session.delete(practice := find(context, Practice, practice_id))
    return context.redirect(f"/classes/{practice.class_id}")

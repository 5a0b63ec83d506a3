"""Downloads: a class's or a task's spreadsheet, and all of a learner's data."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from fastapi import APIRouter, Response
from sqlalchemy import select

from draftmark_classroom import drafts, marking, revisions, rosters, tables
from draftmark_classroom.access import class_ids, classes_of, find
from draftmark_classroom.accounts import password_resets
from draftmark_classroom.context import RequestContext
from draftmark_classroom.questionnaires import QUESTIONNAIRES
from draftmark_classroom.rendering import download
from draftmark_classroom.roles import Id, Learner, Teacher
from draftmark_classroom.standings import STATES, Entry, standings
from draftmark_classroom.tables import Answers, PracticeResult, Revision, SchoolClass, Task
from draftmark_web.spreadsheet import XLSX, Cell, Sheet, to_csv, to_xlsx

router = APIRouter()

Format = Literal["csv", "xlsx", "gradebook"]

_COLUMNS = {
    "revisions": "revision_count",
    "words": "word_count",
    "level": "level",
    "teacher_level": "teacher_level",
    "score": "value",
    "flags": "flags",
    "comment": "comment",
    "saved_at_utc": "saved_at",
    "text": "text",
    "revision": "number",
    "late": "is_late",
}


@router.get("/classes/{class_id}/export")
def export_class(context: Teacher, class_id: Id, format: Format = "csv") -> Response:
    find(context, SchoolClass, class_id)
    query = select(Task).where(Task.class_id == class_id, Task.state != "draft").order_by("id")
    tasks = context.session.scalars(query).all()
    return _spreadsheet(context, class_id, tasks, f"class-{class_id}", format)


@router.get("/tasks/{task_id}/export")
def export_task(context: Teacher, task_id: Id, format: Format = "csv") -> Response:
    task = find(context, Task, task_id)
    return _spreadsheet(context, task.class_id, [task], f"task-{task_id}", format)


def _spreadsheet(
    context: RequestContext, class_id: int, tasks: Sequence[Task], name: str, format: Format
) -> Response:
    chosen = Task.id.in_([task.id for task in tasks])
    rows = {(r.learner_id, r.task_id): r for r in standings(context.session, chosen, texts=True)}
    grades: list[list[Cell]] = []
    essays: list[list[Cell]] = []
    for learner in rosters.learners_in(context.session, class_id):
        who: list[Cell] = [learner.display_name, learner.handle]
        entries = [Entry(learner, rows.get((learner.id, task.id))) for task in tasks]
        grades.append([*who, *(entry.row.level if entry.row else None for entry in entries)])
        for task, entry in zip(tasks, entries, strict=True):
            cells = (getattr(entry.row, column, None) for column in _COLUMNS.values())
            essays.append([*who, task.title, *cells, STATES[entry.state]])
    gradebook = Sheet(["learner", "username", *(task.title for task in tasks)], grades)
    writing = Sheet(["learner", "username", "task", *_COLUMNS, "state"], essays)
    if format == "xlsx":
        content = to_xlsx({"Gradebook": gradebook, "Essays": writing})
        return context.finish(download(content, f"{name}.xlsx", XLSX))
    content = to_csv(*(gradebook if format == "gradebook" else writing))
    return context.finish(download(content, f"{name}.csv", "text/csv"))


@router.get("/account/export")
def export_account(context: Learner) -> Response:
    user, session = context.user, context.session
    mine = select(tables.Response).filter_by(learner_id=user.id).order_by(tables.Response.id)
    responses = session.scalars(mine.join(Task).where(Task.class_id.in_(class_ids(user)))).all()
    results = select(tables.Practice.lesson, PracticeResult.correct, PracticeResult.total)
    results = results.join(PracticeResult).filter_by(learner_id=user.id)
    classes = [one.name for one in classes_of(context)]
    data = {
        "name": user.name,
        "username": user.username,
        "first_language": user.first_language,
        "joined_at": user.created_at,
        "class": next(iter(classes), None),
        "classes": classes,
        "password_resets": [
            {"by": one.reset_by, "at": one.created_at} for one in password_resets(session, user)
        ],
        "questionnaires": {
            one.questionnaire: dict(QUESTIONNAIRES[one.questionnaire].in_words(one.given))
            for one in session.scalars(select(Answers).filter_by(learner_id=user.id))
        },
        "practice": [
            row._asdict()
            for row in session.execute(results.where(tables.Practice.class_id.in_(class_ids(user))))
        ],
        "responses": [_exported(context, response) for response in responses],
    }
    content = json.dumps(
        data, indent=1, ensure_ascii=False, default=lambda at: f"{at.isoformat()}Z"
    )
    return context.finish(download(content.encode(), "my-writing.json", "application/json"))


def _exported(context: RequestContext, response: tables.Response) -> dict[str, Any]:
    session, task = context.session, response.task
    listed = select(Revision).filter_by(response_id=response.id).order_by("number")
    passages = marking.remarks_on(session, response).passages
    return {
        "class": task.school_class.name,
        "task": task.title,
        "instructions": task.instructions,
        "text": response.text,
        "saved_at": response.saved_at,
        "set_aside": [one.text for one in drafts.other_versions(session, response)],
        "revisions": [
            {
                "created_at": revision.created_at,
                "text": revision.text,
                "comment": revision.comment,
                "passage_comments": [
                    {"passage": revision.text[one.start : one.end], "comment": one.text}
                    for one in passages[revision.id]
                ],
                "teacher_level": None if task.hides_level else revision.teacher_level,
                "feedback": revisions.shown(session, revision, context.language, to_learner=True),
            }
            for revision in session.scalars(listed).all()
        ],
    }

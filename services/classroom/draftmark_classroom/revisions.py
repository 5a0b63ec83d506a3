"""A revision's life: stored, given feedback, and shown as the teacher allows."""

from datetime import timedelta
from typing import Any, cast

from sqlalchemy import select
from sqlalchemy.orm import Session

from draftmark_classroom import events, mistakes
from draftmark_classroom.tables import Response, Revision, Task, now
from draftmark_contract.api import Feedback
from draftmark_contract.levels import CUT_POINTS, Level, target_fraction
from draftmark_teaching.localisation import localise

# Whoever has begun to assess a revision is left alone with it for this long.
LEASE = timedelta(seconds=60)

_HINT_FIELDS = ("start", "end", "text", "category", "hint", "priority", "lesson")


def numbered(session: Session, response: Response, number: int | None) -> Revision | None:
    return session.scalar(select(Revision).filter_by(response_id=response.id, number=number))


def latest(session: Session, response: Response) -> Revision | None:
    return numbered(session, response, response.revision_count)


def standing(session: Session, response: Response) -> Revision | None:
    """The revision that counts: the last one marked or, until one is, the latest."""
    return numbered(session, response, response.marked_number or response.revision_count)


def submit(session: Session, response: Response) -> Revision:
    """The revision for a locked response's text. The same text again makes no new one."""
    last = latest(session, response)
    if last and last.text == response.text:
        return last
    response.revision_count += 1
    revision = Revision(
        response_id=response.id,
        number=response.revision_count,
        text=response.text,
        word_count=len(response.text.split()),
        assess_after=now() + LEASE,
    )
    session.add(revision)
    events.grade_changed(session, response)
    return revision


def is_assessed(revision: Revision) -> bool:
    return (
        revision.feedback is not None
        and revision.feedback["status"] == "complete"
        and revision.task_version == revision.response.task.version
    )


def record(session: Session, revision: Revision, feedback: Feedback, task_version: int) -> None:
    """The response is locked. A second try may fare worse than the first, and is then dropped."""
    if revision.feedback is not None:
        more_parts = len(revision.feedback["unavailable"]) - len(feedback.unavailable)
        gains = more_parts, task_version - revision.task_version
        if min(gains) < 0 or not any(gains):
            return
    stored = feedback.model_dump(mode="json")
    revision.mistake_ids = mistakes.identify(session, revision, stored)
    revision.feedback, revision.task_version = stored, task_version
    revision.word_count = feedback.word_count
    revision.flags = " ".join(flag.code for flag in feedback.flags or [])
    score = feedback.score
    revision.value, revision.level = (score.value, score.cefr) if score else (None, None)
    events.grade_changed(session, revision.response)


def shown(
    session: Session, revision: Revision, language: str, *, to_learner: bool
) -> dict[str, Any] | None:
    """What is withheld from a learner never leaves the server."""
    if revision.feedback is None:
        return None
    # This gives feedback from an earlier release the fields that have been added since.
    feedback = Feedback.model_validate(revision.feedback).model_dump(mode="json")
    localise(feedback, language)
    task = revision.response.task
    if revision.task_version != task.version:
        _follow_task(feedback, task)
    if feedback["score"] and revision.teacher_level:
        # The teacher's level says whether the target is met.
        feedback["score"]["target"] = None
    if feedback["errors"]:
        known = mistakes.of_response(session, revision.response_id)
        feedback["errors"] = [
            finding | {"mistake": id, "dismissed": known[id].dismissed}
            for finding, id in zip(feedback["errors"], revision.mistake_ids, strict=True)
        ]
    if to_learner:
        _withhold(feedback, task)
    return feedback


def _follow_task(feedback: dict[str, Any], task: Task) -> None:
    """Drops what was said about the task as it used to be."""
    feedback["task"] = None
    feedback["flags"] = [flag for flag in feedback["flags"] or [] if flag["code"] != "off_topic"]
    if score := feedback["score"]:
        value, level = score["value"], cast(Level, task.target_level)
        met, fraction = value >= CUT_POINTS[level], target_fraction(value, level)
        score["target"] = {"level": level, "met": met, "fraction": fraction}


def _withhold(feedback: dict[str, Any], task: Task) -> None:
    if feedback["errors"]:
        feedback["errors"] = [
            {name: finding[name] for name in _HINT_FIELDS} if task.hints_only else finding
            for finding in feedback["errors"]
            if not finding["dismissed"]
        ]
    if task.hides_level:
        feedback["score"] = None

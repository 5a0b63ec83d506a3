"""A revision's life: stored, given feedback, and shown as the teacher allows."""

import hashlib
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from draftmark_classroom.drafts import locked
from draftmark_classroom.tables import Mistake, Response, Revision
from draftmark_contract.api import Feedback

_HINT_FIELDS = ("start", "end", "text", "category", "hint")
_NEIGHBOURHOOD = 40


def numbered(session: Session, response: Response, number: int) -> Revision | None:
    return session.scalar(select(Revision).filter_by(response_id=response.id, number=number))


def submit(session: Session, response: Response) -> Revision:
    """The revision for a locked response's text. The same text again makes no new one."""
    last = numbered(session, response, response.revision_count)
    if last and last.text == response.text:
        return last
    response.revision_count += 1
    revision = Revision(
        response_id=response.id,
        number=response.revision_count,
        text=response.text,
        word_count=len(response.text.split()),
    )
    session.add(revision)
    return revision


def is_assessed(revision: Revision) -> bool:
    return revision.feedback is not None and revision.feedback["status"] == "complete"


def record(session: Session, revision: Revision, feedback: Feedback) -> None:
    locked(session, revision.response_id)
    session.expire(revision)
    # A second try may fare worse than the first.
    if revision.feedback is None or len(feedback.unavailable) < len(
        revision.feedback["unavailable"]
    ):
        revision.feedback = feedback.model_dump(mode="json")
        revision.word_count = feedback.word_count
        revision.flags = " ".join(flag.code for flag in feedback.flags or [])
        if feedback.score:
            revision.value, revision.level = feedback.score.value, feedback.score.cefr
        known = _mistakes(session, revision)
        session.add_all(
            Mistake(response_id=revision.response_id, signature=signature, category=one["category"])
            for signature, one in dict(_signed(revision.feedback)).items()
            if signature not in known
        )
    session.commit()


def shown(session: Session, revision: Revision, *, to_learner: bool) -> dict[str, Any] | None:
    """What is withheld from a learner never leaves the server."""
    if revision.feedback is None:
        return None
    feedback, task = dict(revision.feedback), revision.response.task
    if feedback["errors"]:
        mistakes = _mistakes(session, revision)
        findings = [(one, mistakes[signature]) for signature, one in _signed(feedback)]
        feedback["errors"] = (
            [
                {name: one[name] for name in _HINT_FIELDS} if task.hints_only else one
                for one, mistake in findings
                if not mistake.dismissed
            ]
            if to_learner
            else [one | {"mistake": own.id, "dismissed": own.dismissed} for one, own in findings]
        )
    if to_learner and (task.hides_level or revision.teacher_level):
        feedback["score"] = None
    return feedback


def _mistakes(session: Session, revision: Revision) -> dict[str, Mistake]:
    own = session.scalars(select(Mistake).filter_by(response_id=revision.response_id))
    return {mistake.signature: mistake for mistake in own}


def _signed(feedback: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """A finding is the same in another revision if its words, fix and neighbours are.

    Signatures are stored, so a change here needs a migration.
    """
    text, signed = feedback["text"], []
    for one in feedback["errors"] or []:
        before = text[max(0, one["start"] - _NEIGHBOURHOOD) : one["start"]].split()[-1:]
        after = text[one["end"] : one["end"] + _NEIGHBOURHOOD].split()[:1]
        parts = "\0".join([*before, one["text"], one["suggestions"][0], *after])
        signed.append((hashlib.sha256(parts.encode()).hexdigest()[:16], one))
    return signed

"""What a teacher says about a revision, and telling the learner of each thing once."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from draftmark_classroom import events, revisions
from draftmark_classroom.tables import Comment, Mistake, News, NewsKind, Response, Revision, now


class Remarks(NamedTuple):
    """All that the teachers have said about a response."""

    # The latest first.
    revisions: list[Revision]
    passages: dict[int, list[Comment]]
    dismissed: list[Mistake]
    news: set[tuple[str, int]]


def mark(session: Session, revision: Revision) -> None:
    """Here and below, the response is locked. A level stands until a teacher changes it."""
    response = revision.response
    if revision.marked_at is None:
        revision.teacher_level = level_so_far(session, revision)
        revision.marked_at = now()
        response.marked_number = max(revision.number, response.marked_number or 0)
        events.grade_changed(session, response)


def level_so_far(session: Session, revision: Revision) -> str | None:
    marked = revisions.numbered(session, revision.response, revision.response.marked_number)
    return (marked if marked and marked.number < revision.number else revision).teacher_level


def set_level(session: Session, revision: Revision, level: str | None) -> None:
    mark(session, revision)
    if level != revision.teacher_level:
        revision.teacher_level = level
        _tell(session, revision.response_id, "level", revision.id, level is not None)
        events.grade_changed(session, revision.response)


def set_comment(session: Session, revision: Revision, typed: str, seen: str) -> str:
    if (text := merged(revision.comment, typed, seen)) != revision.comment:
        mark(session, revision)
        revision.comment = text
        _tell(session, revision.response_id, "comment", revision.id, bool(text))
    return text


def set_passage_comment(
    session: Session, revision: Revision, span: tuple[int, int], typed: str, seen: str
) -> str:
    where = {"revision_id": revision.id, "start": span[0], "end": span[1]}
    comment = session.scalar(select(Comment).filter_by(**where)) or Comment(**where, text="")
    if (text := merged(comment.text, typed, seen)) != comment.text:
        mark(session, revision)
        comment.text = text
        session.add(comment)
        session.flush()
        _tell(session, revision.response_id, "passage", comment.id, bool(text))
        if not text:
            session.delete(comment)
    return text


def merged(stored: str, typed: str, seen: str) -> str:
    """`typed` replaces `seen`. If another window has stored something else since, both are kept."""
    if stored == seen or typed.startswith(stored):
        return typed
    addition = typed.removeprefix(seen).strip()
    return stored if addition in stored else f"{stored}\n\n{addition}"


def set_dismissed(session: Session, mistake: Mistake, dismissed: bool) -> None:
    if dismissed != mistake.dismissed:
        mistake.dismissed = dismissed
        _tell(session, mistake.response_id, "dismissal", mistake.id, dismissed)


def remarks_on(session: Session, response: Response) -> Remarks:
    here = {"response_id": response.id}
    marked = select(Revision).filter_by(**here).where(Revision.marked_at.is_not(None))
    passages = defaultdict(list)
    comments = select(Comment).join(Revision).filter_by(**here)
    for comment in session.scalars(comments.order_by(Comment.start)):
        passages[comment.revision_id].append(comment)
    news = session.execute(select(News.kind, News.subject_id).filter_by(**here))
    return Remarks(
        list(session.scalars(marked.order_by(Revision.number.desc()))),
        passages,
        list(session.scalars(select(Mistake).filter_by(**here, dismissed=True).order_by("id"))),
        {(kind, subject_id) for kind, subject_id in news},
    )


def deliver(session: Session, response: Response) -> Remarks:
    """For the learner's eyes: what is new in these remarks will not be new again."""
    remarks = remarks_on(session, response)
    for kind, subject_id in remarks.news:
        told = {"response_id": response.id, "kind": kind, "subject_id": subject_id}
        session.execute(delete(News).filter_by(**told))
    session.commit()
    return remarks


def _tell(session: Session, response_id: int, kind: NewsKind, subject_id: int, is_so: bool) -> None:
    """What is taken back before the learner has seen it is no news."""
    news = {"response_id": response_id, "kind": kind, "subject_id": subject_id}
    session.execute(delete(News).filter_by(**news))
    if is_so:
        session.add(News(**news))

"""What the lists and charts show, each from one query however many revisions there are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import pairwise
from statistics import mean
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session, aliased

from draftmark_classroom.questionnaires import SURVEY
from draftmark_classroom.tables import Answers, Mistake, Response, Revision, Task, User, now
from draftmark_contract.levels import LEVELS

Bars = list[tuple[str, int]]

_MOST_CATEGORIES = 8
_DAYS = 60
# The lowest figure in each row of the 2013 paper's tables.
_REVISION_ROWS = (1, 2, 3, 4, 5, 6, 11, 21)
_LENGTH_ROWS = (0, 100, 200, 300, 400, 500, 1000)


def standings(session: Session, *where: ColumnElement[bool], texts: bool = False) -> Sequence[Any]:
    """A row for each response, with its last revision, the most recently saved first."""
    last = (Revision.response_id == Response.id) & (Revision.number == Response.revision_count)
    query = select(
        *(Response.id, Response.learner_id, Response.task_id, Response.saved_at),
        *(Response.revision_count, User.name, User.username, Task.title),
        *(Revision.word_count, Revision.value, Revision.flags, Revision.comment),
        *(Revision.teacher_level, Revision.id.label("revision_id")),
        func.coalesce(Revision.teacher_level, Revision.level).label("level"),
        *([Response.text] if texts else []),
    )
    joined = query.select_from(Response).join(Task).join(User, User.id == Response.learner_id)
    found = joined.outerjoin(Revision, last).where(*where).order_by(Response.saved_at.desc())
    return session.execute(found).all()


def levels(found: Iterable[str | None]) -> Bars:
    counts = Counter(found)
    return [(level, counts[level]) for level in LEVELS]


def commonest_errors(session: Session, *where: ColumnElement[bool]) -> Bars:
    query = select(Mistake.category, func.count()).join(Response).join(Task)
    counted = query.where(~Mistake.dismissed, *where).group_by(Mistake.category)
    commonest = counted.order_by(func.count().desc(), Mistake.category).limit(_MOST_CATEGORIES)
    return [(category, count) for category, count in session.execute(commonest)]


def usage(session: Session) -> dict[str, Any]:
    day = func.date(Revision.created_at)
    by_day = select(day, func.count(), func.count(Response.learner_id.distinct())).join(Response)
    recent = by_day.where(Revision.created_at > now() - timedelta(days=_DAYS))
    counts = session.scalars(
        select(Response.revision_count).where(Response.revision_count > 0)
    ).all()
    lengths = session.scalars(select(Revision.word_count)).all()
    first, last = aliased(Revision), aliased(Revision)
    improved = session.scalars(
        select(last.value > first.value)
        .select_from(Response)
        .join(first, (first.response_id == Response.id) & (first.number == 1))
        .join(last, (last.response_id == Response.id) & (last.number == Response.revision_count))
        .where(last.number > 1, first.value.is_not(None), last.value.is_not(None))
    ).all()
    surveys = session.scalars(select(Answers.given).filter_by(questionnaire="survey")).all()
    marks = {
        q.text: [int(one[q.name]) for one in surveys if q.name in one] for q in SURVEY.questions
    }
    return {
        "days": session.execute(recent.group_by(day).order_by(day.desc())).all(),
        "submissions": len(lengths),
        "revisions_a_response": mean(counts) if counts else None,
        "mean_length": mean(lengths) if lengths else None,
        "improved_share": mean(improved) if improved else None,
        "revised": len(improved),
        "revision_bars": _in_rows(counts, _REVISION_ROWS),
        "length_bars": _in_rows(lengths, _LENGTH_ROWS),
        "survey": [(text, mean(own) if own else None, len(own)) for text, own in marks.items()],
    }


def _in_rows(values: Sequence[int], starts: Sequence[int]) -> Bars:
    bars = [
        (f"{low}–{high - 1}" if high > low + 1 else str(low), sum(low <= v < high for v in values))
        for low, high in pairwise(starts)
    ]
    return [*bars, (f"{starts[-1]:,} or more", sum(value >= starts[-1] for value in values))]

"""How much the classroom is used, for the administrator."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise
from statistics import mean
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session, aliased

from draftmark_classroom.questionnaires import SURVEY
from draftmark_classroom.tables import Answers, Response, Revision, now

Bars = list[tuple[str, int]]

_DAYS = 60
# The lowest figure in each row of the 2013 paper's tables.
_REVISION_ROWS = (1, 2, 3, 4, 5, 6, 11, 21)
_LENGTH_ROWS = (0, 100, 200, 300, 400, 500, 1000)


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
        "survey": [(text, mean(one) if one else None, len(one)) for text, one in marks.items()],
    }


def _in_rows(values: Sequence[int], starts: Sequence[int]) -> Bars:
    bars = [
        (f"{low}–{high - 1}" if high > low + 1 else str(low), sum(low <= v < high for v in values))
        for low, high in pairwise(starts)
    ]
    return [*bars, (f"{starts[-1]:,} or more", sum(value >= starts[-1] for value in values))]

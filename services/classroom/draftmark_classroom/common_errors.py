"""The commonest errors of a learner, a task or a class, with examples and lessons."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from draftmark_classroom.tables import Mistake, Response, Task
from draftmark_teaching.lessons import LessonFile, lessons

_MOST_CATEGORIES, _MOST_EXAMPLES, _MOST_LESSONS = 8, 3, 3


class CommonError(NamedTuple):
    category: str
    total: int
    learners: int
    # The latest of different learners: the words before, the words, their fix, the words after.
    examples: list[list[str]]
    # With how many of the mistakes each one teaches.
    lessons: list[tuple[LessonFile, int]]


def commonest_errors(
    session: Session, *where: ColumnElement[bool], examples: bool = True
) -> list[CommonError]:
    # One pass over the mistakes, which a class has by the ten thousand.
    groups = (Mistake.category, Mistake.lesson, Response.learner_id)
    query = select(*groups, func.count().label("total"), func.max(Mistake.id).label("latest"))
    counted = query.select_from(Mistake).join(Response).join(Task).where(~Mistake.dismissed, *where)
    by_category = defaultdict(list)
    for row in session.execute(counted.group_by(*groups)):
        by_category[row.category].append(row)
    totals = {category: sum(row.total for row in rows) for category, rows in by_category.items()}
    found = []
    for category in sorted(totals, key=lambda one: (-totals[one], one))[:_MOST_CATEGORIES]:
        rows = sorted(by_category[category], key=lambda row: row.latest)
        latest = {row.learner_id: row.latest for row in rows}
        taught: Counter[str] = Counter()
        for row in rows:
            if row.lesson in lessons():
                taught[row.lesson] += row.total
        chosen = sorted(latest.values())[-_MOST_EXAMPLES:]
        quoted = select(Mistake.example).where(Mistake.id.in_(chosen))
        found.append(
            CommonError(
                category,
                totals[category],
                len(latest),
                list(session.scalars(quoted)) if examples else [],
                [(lessons()[id], count) for id, count in taught.most_common(_MOST_LESSONS)],
            )
        )
    return found

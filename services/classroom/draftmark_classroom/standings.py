"""Where each learner stands on each task, from one query however many revisions there are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session, aliased

from draftmark_classroom.rosters import learners_in
from draftmark_classroom.tables import Response, Revision, Task, User
from draftmark_contract.levels import LEVELS

# In the order in which a teacher attends to them.
STATES = {
    "to_mark": "To mark",
    "revised": "Revised since",
    "marked": "Marked",
    "draft": "Draft only",
    "not_started": "Not started",
}
UNMARKED = ("to_mark", "revised")

_counted, _latest, _first = aliased(Revision), aliased(Revision), aliased(Revision)


def _earned(revision: Any, column: Any) -> Any:
    """An essay that is off the topic earns no mark by itself."""
    return case((revision.flags.contains("off_topic"), None), else_=column)


_COLUMNS = (
    *(Response.id, Response.learner_id, Response.task_id, Response.saved_at),
    *(Response.revision_count, Response.marked_number, Task.title),
    *(_counted.word_count, _counted.flags, _counted.teacher_level, _counted.number),
    _counted.id.label("revision_id"),
    _counted.created_at.label("submitted_at"),
    _earned(_counted, _counted.value).label("value"),
    func.coalesce(_counted.teacher_level, _earned(_counted, _counted.level)).label("level"),
    _earned(_latest, _latest.level).label("latest_level"),
    _latest.flags.label("latest_flags"),
    _latest.assess_after.is_not(None).label("is_waiting"),
    (_first.created_at > Task.due_at).label("is_late"),
    case(
        (Response.revision_count == 0, "draft"),
        (Response.marked_number.is_(None), "to_mark"),
        (Response.marked_number < Response.revision_count, "revised"),
        else_="marked",
    ).label("state"),
)


class Entry(NamedTuple):
    """A learner, and their standing on a task if they have started it."""

    learner: User
    row: Any

    @property
    def state(self) -> str:
        return str(self.row.state) if self.row else "not_started"


def standings(session: Session, *where: ColumnElement[bool], texts: bool = False) -> Sequence[Any]:
    """A row for each response, the most recently saved first.

    Its figures are those of the revision that counts: the last one marked, or else the latest.
    """
    written = func.coalesce(_counted.text, Response.text).label("text"), _counted.comment
    query = select(*_COLUMNS, *(written if texts else ())).select_from(Response).join(Task)
    for revision, number in (
        (_counted, func.coalesce(Response.marked_number, Response.revision_count)),
        (_latest, Response.revision_count),
        (_first, 1),
    ):
        query = query.outerjoin(
            revision, (revision.response_id == Response.id) & (revision.number == number)
        )
    return session.execute(query.where(*where).order_by(Response.saved_at.desc())).all()


def entries_for(session: Session, task: Task, order: str = "name") -> list[Entry]:
    rows = {row.learner_id: row for row in standings(session, Task.id == task.id)}
    entries = [Entry(one, rows.get(one.id)) for one in learners_in(session, task.class_id)]
    if order == "state":
        entries.sort(key=lambda entry: list(STATES).index(entry.state))
    elif order == "level":
        entries.sort(key=_attainment, reverse=True)
    return entries


def _attainment(entry: Entry) -> tuple[str, float]:
    return (entry.row.level or "", entry.row.value or 0) if entry.row else ("", 0)


def latest_levels(rows: Iterable[Any]) -> dict[int, str]:
    """By learner, from what they submitted last. A draft that is merely saved moves nothing."""
    levelled = sorted((row for row in rows if row.level), key=lambda row: row.submitted_at)
    return {row.learner_id: row.level for row in levelled}


def level_bars(levels: Iterable[str | None]) -> list[tuple[str, int]]:
    counts = Counter(levels)
    return [(level, counts[level]) for level in LEVELS]

"""Follows a mistake from revision to revision, so that it counts, and is dismissed, once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from draftmark_classroom.changes import kept_offsets
from draftmark_classroom.tables import Mistake, Revision

Finding = Mapping[str, Any]

# A finding may be missing from a revision or two, and then come back.
_REVISIONS_COMPARED = 10
_EXAMPLE_CHARACTERS = 40


def of_response(session: Session, response_id: int) -> dict[int, Mistake]:
    found = session.scalars(select(Mistake).filter_by(response_id=response_id).order_by("id"))
    return {mistake.id: mistake for mistake in found}


def identify(session: Session, revision: Revision, feedback: Mapping[str, Any]) -> list[int]:
    """The mistake that each of the errors is, in new feedback for a revision."""
    text, findings = feedback["text"], feedback["errors"] or []
    known = of_response(session, revision.response_id)
    others = select(Revision.feedback, Revision.mistake_ids).where(
        Revision.response_id == revision.response_id, Revision.feedback.is_not(None)
    )
    nearest = others.order_by(func.abs(Revision.number - revision.number), Revision.number)
    same: dict[int, Mistake] = {}
    for other, ids in session.execute(nearest.limit(_REVISIONS_COMPARED)).all():
        if len(same) == len(findings):
            break
        assert other is not None
        taken = {mistake.id for mistake in same.values()}
        for old, new in pair_findings(other["text"], other["errors"] or [], text, findings):
            if new not in same and ids[old] not in taken:
                same[new] = known[ids[old]]
    mistakes: dict[Mistake, None] = {}
    for index, finding in enumerate(findings):
        mistake = same.get(index)
        # Format 1 gave one id to findings that were alike.
        if mistake is None or mistake in mistakes:
            mistake = Mistake(
                response_id=revision.response_id,
                category=finding["category"],
                dismissed=bool(mistake and mistake.dismissed),
                example=_example(text, finding),
            )
        mistake.lesson = mistake.lesson or finding["lesson"]
        mistakes[mistake] = None
    session.add_all(mistakes)
    session.flush()
    return [mistake.id for mistake in mistakes]


def pair_findings(
    old_text: str, old: Sequence[Finding], new_text: str, new: Sequence[Finding]
) -> Iterator[tuple[int, int]]:
    """The indexes of the findings that are the same mistake in two texts."""
    offsets = kept_offsets(old_text, new_text)
    new_at = {
        (at, one["category"]): index for index, one in enumerate(new) for at in _characters(one)
    }
    unpaired, lost = set(range(len(new))), []
    for index, one in enumerate(old):
        there = (new_at.get((offsets.get(at, -1), one["category"]), -1) for at in _characters(one))
        if (found := next((other for other in there if other in unpaired), None)) is None:
            lost.append(index)
        else:
            unpaired.remove(found)
            yield index, found
    # A diff shows a sentence that was moved as deleted and written anew.
    moved = defaultdict(list)
    for index in sorted(unpaired):
        moved[_with_neighbours(new_text, new[index])].append(index)
    for index in lost:
        if alike := moved[_with_neighbours(old_text, old[index])]:
            yield index, alike.pop(0)


def _characters(finding: Finding) -> range:
    return range(finding["start"], max(finding["end"], finding["start"] + 1))


def _with_neighbours(text: str, finding: Finding) -> tuple[str, ...]:
    before, words, _, after = _example(text, finding)
    # Its neighbours are only those in its sentence.
    previous = [word for word in before.split()[-1:] if not word.endswith(tuple(".!?"))]
    return finding["category"], *previous, words, *after.split()[:1]


def _example(text: str, finding: Finding) -> list[str]:
    start, end = finding["start"], finding["end"]
    before = text[max(0, start - _EXAMPLE_CHARACTERS) : start]
    after = text[end : end + _EXAMPLE_CHARACTERS]
    if start > _EXAMPLE_CHARACTERS:
        before = "… " + before.partition(" ")[2]
    if end + _EXAMPLE_CHARACTERS < len(text):
        after = after.rpartition(" ")[0] + " …"
    return [before, finding["text"], finding["suggestions"][0], after]

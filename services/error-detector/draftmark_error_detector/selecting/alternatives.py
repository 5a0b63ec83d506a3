"""Which rivals of a fix may stand beside it, given that a learner may take any of them."""

from collections.abc import Iterable

from draftmark_error_detector.edits import Edit

# Rivals are mostly other readings of the sentence, and only one reading is the writer's. In the
# dev essays the annotator chose a later suggestion for 2 of the 61 findings that had one.
_INTERCHANGEABLE = frozenset(
    frozenset(pair) for pair in (("a", "the"), ("an", "the"), ("that", "who"), ("that", "which"))
)


def interchangeable(edit: Edit, rivals: Iterable[Edit]) -> tuple[Edit, ...]:
    return tuple(rival for rival in rivals if _says_the_same(edit, rival))


def _says_the_same(edit: Edit, rival: Edit) -> bool:
    if (edit.start, edit.end, edit.growth) != (rival.start, rival.end, rival.growth):
        return False
    pairs = zip(edit.words, rival.words, strict=True)
    return all(
        one == other or frozenset((one.lower(), other.lower())) in _INTERCHANGEABLE
        for one, other in pairs
    )

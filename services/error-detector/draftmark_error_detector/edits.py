"""An edit to the words of one sentence."""

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import ne
from typing import NamedTuple

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.tokens import ends_sentence


class Edit(NamedTuple):
    """Words `start` to `end` become `words`. An insertion has `start == end`."""

    start: int
    end: int
    words: tuple[str, ...]

    @property
    def growth(self) -> int:
        return len(self.words) - (self.end - self.start)

    def clashes(self, other: "Edit") -> bool:
        same_gap = self.start == self.end == other.start == other.end
        return same_gap or (self.start < other.end and other.start < self.end)

    def touches(self, other: "Edit") -> bool:
        return self.start <= other.end and other.start <= self.end


def applied(words: Sequence[str], edits: Iterable[Edit]) -> tuple[str, ...]:
    result = list(words)
    for edit in sorted(edits, reverse=True):
        result[edit.start : edit.end] = edit.words
    return tuple(result)


def difference(old: Sequence[str], new: Sequence[str], *, ignore_case: bool = False) -> Edit:
    """The one edit, as narrow as it can be, that turns `old` into `new`."""
    left, right = (list(map(str.lower, side)) if ignore_case else side for side in (old, new))
    shorter = min(len(left), len(right))
    start = next(compress(range(shorter), map(ne, left, right)), shorter)
    rest = shorter - start
    kept = next(compress(range(rest), map(ne, reversed(left), reversed(right))), rest)
    return Edit(start, len(old) - kept, tuple(new[start : len(new) - kept]))


def opens_sentence(words: Sequence[str], place: int) -> bool:
    return not any(word[0].isalnum() for word in words[:place])


def with_capitals(words: Sequence[str], edit: Edit, lexicon: Lexicon) -> Edit:
    """The edit, with the changes of case that follow from it."""
    start, end, new = edit.start, edit.end, list(edit.words)
    following = words[end] if end < len(words) and words[end][0].isalpha() else None
    if opens_sentence(words, start) and start < len(words) and words[start][0].isalpha():
        if following and (start == end or not new):
            new, end = [*new, lexicon.usual_case(following)], end + 1
        new = [lexicon.usual_case(word) if word == words[start] else word for word in new]
        if new and (words[start][0].isupper() or edit.growth):
            new[0] = _capitalised(new[0])
    elif following and new and ends_sentence(new[-1]):
        new, end = [*new, following], end + 1
    for index in range(1, len(new)):
        if ends_sentence(new[index - 1]):
            new[index] = _capitalised(new[index])
    return difference(words, applied(words, [Edit(start, end, tuple(new))]))


def _capitalised(word: str) -> str:
    return word[0].upper() + word[1:]

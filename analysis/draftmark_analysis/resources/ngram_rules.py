"""Errors known by the one to three words that show them (Andersen et al. 2013, section 2.3)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

from draftmark_analysis.resources.ngram_counts import EDGE

LONGEST = 3


class RuleMatch(NamedTuple):
    """Words `start` to `end` should be `words`."""

    start: int
    end: int
    words: tuple[str, ...]
    share: float  # of the n-gram's uses, those that were corrected in this way
    uses: int
    length: int


def ngrams_of(words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Each n-gram's start, end and text. The edges of the sentence count as words."""
    padded = [EDGE, *words, EDGE]
    return chain.from_iterable(
        zip(count(-1), count(length - 1), joined_runs(padded, length))
        for length in range(1, LONGEST + 1)
    )


def joined_runs(words: Sequence[str], length: int) -> Iterator[str]:
    return map(" ".join, zip(*(words[start:] for start in range(length)), strict=False))


class NgramRules:
    def __init__(self, rules: Mapping[str, Any]) -> None:
        """Each n-gram maps to its uses and its corrections: start, end, words and count."""
        self._rules = rules

    def matches(self, words: Sequence[str]) -> list[RuleMatch]:
        found: list[RuleMatch] = []
        for first, last, ngram in ngrams_of(words):
            if rule := self._rules.get(ngram):
                uses, corrections = rule
                found += (
                    RuleMatch(
                        first + start, first + end, tuple(new), times / uses, uses, last - first
                    )
                    for start, end, new, times in corrections
                )
        return found

"""A small pattern language over words and phrases. `docs/grammar-rules.md` describes it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from draftmark_error_detector.grammar.words import Features, TaggedSentence

# Bounded, so that matching stays linear in the sentence.
_MOST_REPEATS = 12
_REPEATS = {"": (1, 1), "?": (0, 1), "*": (0, _MOST_REPEATS), "+": (1, _MOST_REPEATS)}
_ELEMENT = re.compile(r"(?:(\w+)=)?(.+?)([?*+]?)")
OPEN, CLOSE, WHOLE = "[", "]", "whole match"


class Capture(NamedTuple):
    start: int
    end: int
    head: int
    features: Features


class Element(NamedTuple):
    name: str | None
    phrase: str | None
    wanted: tuple[Features, ...]  # one feature of each
    banned: Features
    fewest: int
    most: int

    def accepts(self, features: Features) -> bool:
        return not any(map(features.isdisjoint, self.wanted)) and features.isdisjoint(self.banned)


class Pattern:
    def __init__(self, source: str) -> None:
        self.elements = list(map(_element, re.findall(r"[\[\]]|[^\s\[\]]+", source)))
        self._opener = next(element for element in self.elements if element.most)
        # The narrowest tests come first: most patterns fail at once on a word that is absent.
        needed = (one for element in self.elements if element.fewest for one in element.wanted)
        self._needed = sorted(needed, key=_breadth)
        self._anchor = min(_anchors(self.elements), key=lambda one: _breadth(one[1]), default=None)

    @property
    def trigger(self) -> Features:
        """The pattern can match only a sentence that has one of these."""
        return self._needed[0]

    def matches(self, sentence: TaggedSentence) -> list[dict[str, Capture]]:
        """At most one from each word. The brackets are captured under their own names."""
        if any(map(sentence.features.isdisjoint, self._needed)):
            return []
        return [
            captures | {WHOLE: captures[WHOLE]._replace(start=start)}
            for start in self._starts(sentence)
            if (captures := self._match(sentence, 0, start)) is not None
        ]

    def _starts(self, sentence: TaggedSentence) -> Iterable[int]:
        opener = self._opener
        if opener.fewest and opener.phrase:
            return sentence.phrases[opener.phrase]
        if self._anchor:
            offset, wanted = self._anchor
            words = enumerate(sentence.words[offset:])
            return [start for start, word in words if not wanted.isdisjoint(word.features)]
        return range(len(sentence.words))

    def _match(self, sentence: TaggedSentence, index: int, at: int) -> dict[str, Capture] | None:
        if index == len(self.elements):
            return {WHOLE: Capture(at, min(at, len(sentence.words) - 1), at, frozenset())}
        element = self.elements[index]
        for end, head, features in _ways(element, sentence, at):
            if (captures := self._match(sentence, index + 1, end)) is not None:
                if element.name:
                    captures[element.name] = Capture(at, end, head, features)
                return captures
        return None


def _anchors(elements: Iterable[Element]) -> Iterator[tuple[int, Features]]:
    """The tests whose word lies at a fixed distance from the start of a match."""
    for offset, element in enumerate(one for one in elements if one.most):
        if element.phrase or not element.fewest:
            return
        yield from ((offset, features) for features in element.wanted)
        if element.most > 1:
            return


def _breadth(features: Features) -> int:
    """A guess at how many sentences have one of them. Tags and short words are everywhere."""
    return sum(
        1 if len(one) > 3 and one.islower() and one[0] not in ".:@" else 10 if one.islower() else 50
        for one in features
    )


def _ways(element: Element, sentence: TaggedSentence, at: int) -> list[tuple[int, int, Features]]:
    """The end, head and features of what it can take: `?` is greedy, and `*` and `+` are lazy."""
    ways: list[tuple[int, int, Features]] = []
    if element.phrase:
        phrase = sentence.phrases[element.phrase].get(at)
        if phrase and element.accepts(phrase.features):
            ways.append(phrase)
    else:
        end = at
        for word in sentence.words[at : at + element.most]:
            if not element.accepts(word.features):
                break
            ways.append((end + 1, end, word.features))
            end += 1
    if not element.fewest:
        ways.insert(len(ways) if element.most == 1 else 0, (at, at, frozenset()))
    return ways


def _element(source: str) -> Element:
    if source in (OPEN, CLOSE):
        return Element(source, None, (), frozenset(), 0, 0)
    parts = _ELEMENT.fullmatch(source)
    assert parts
    tests = parts[2].split("&")
    phrase = tests.pop(0) if tests[0] in ("NP", "WH") else None
    wanted = tuple(frozenset(test.split("|")) for test in tests if test[0] != "!")
    banned = frozenset(one for test in tests if test[0] == "!" for one in test[1:].split("|"))
    return Element(parts[1], phrase, wanted, banned, *_REPEATS[parts[3]])

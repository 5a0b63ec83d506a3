"""The words that a misspelling may stand for, and how well each fits its letters and sound."""

import math
import string
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypedDict

from jellyfish import metaphone
from rapidfuzz import process
from rapidfuzz.distance import OSA, JaroWinkler, Levenshtein

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.proposing.morphology import derivations_meant, inflections_meant

LONGEST_WORD = 30
_NEAREST = 12
_SHORT_WORDS = frozenset(
    "a i am an as at be by do go he if in is it me my no of on or so to up us we".split()  # noqa: SIM905
)


class SpellingTables(TypedDict):
    words: dict[str, int]  # every word that may be suggested, with its count in learners' essays
    misspellings: dict[str, dict[str, int]]  # how often each was corrected to each word
    slips: dict[str, float]  # the log probability of each slip of one letter


class SpellingCandidate(NamedTuple):
    text: str  # in lower case; two words if the writer ran them together
    source: str
    features: tuple[float, ...]


def letter_slips(meant: str, typed: str) -> Iterator[str]:
    for slip in Levenshtein.editops(meant, typed):
        kind, at_meant, at_typed = slip.tag, slip.src_pos, slip.dest_pos
        if kind == "replace":
            yield f"{meant[at_meant]}>{typed[at_typed]}"
        else:
            word, at, sign = (meant, at_meant, "-") if kind == "delete" else (typed, at_typed, "+")
            doubled = word[at] in word[max(0, at - 1) : at] + word[at + 1 : at + 2]
            yield sign + word[at] * (1 + doubled) + "$" * (at == len(word) - 1)


class SpellingCandidates:
    def __init__(self, tables: SpellingTables, lexicon: Lexicon) -> None:
        self._words = tables["words"]
        self._misspellings = tables["misspellings"]
        self._slips = tables["slips"]
        self._rarest_slip = min(self._slips.values(), default=0.0) - 1
        self._lexicon = lexicon
        self._by_shape: dict[tuple[str, int], list[str]] = defaultdict(list)
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        for word in self._words:
            self._by_shape[word[0], len(word)].append(word)
            self._by_sound[metaphone(word)].append(word)
        self.of = lru_cache(maxsize=2_000)(self._of)

    def _of(self, typed: str) -> list[SpellingCandidate]:
        sound = metaphone(typed)
        corrections = self._misspellings.get(typed, {})
        sources = dict.fromkeys(
            [*corrections, *self._near(typed, sound), *self._splits(typed)], "speller"
        )
        for word in derivations_meant(typed, self._lexicon):
            if word in self._words:
                sources[word] = "derivation"
        for inflection in inflections_meant(typed, self._lexicon):
            sources[inflection.form] = "inflection"
        sources.pop(typed, None)
        return [
            SpellingCandidate(text, source, self._features(typed, sound, text, source, corrections))
            for text, source in sources.items()
        ]

    def _near(self, typed: str, sound: str) -> list[str]:
        alike: list[str] = []
        for length in range(len(typed) - 2, len(typed) + 4):
            alike += self._by_shape.get((typed[0], length), ())
        farthest = 1 + min(3, len(typed) // 3)
        near = [
            word
            for pool, cutoff in ((alike, farthest), (self._by_sound.get(sound, []), farthest + 1))
            for word, _, _ in process.extract(
                typed, pool, scorer=OSA.distance, score_cutoff=cutoff, limit=_NEAREST
            )
        ]
        other_starts = [
            typed[1:],
            typed[1:2] + typed[0] + typed[2:],
            *(letter + rest for letter in string.ascii_lowercase for rest in (typed, typed[1:])),
        ]
        return near + [word for word in other_starts if word in self._words]

    def _splits(self, typed: str) -> Iterator[str]:
        for cut in range(1, len(typed)):
            halves = typed[:cut], typed[cut:]
            if all(h in _SHORT_WORDS or (len(h) > 2 and self._words.get(h)) for h in halves):
                yield " ".join(halves)

    def _features(
        self, typed: str, sound: str, text: str, source: str, corrections: Mapping[str, int]
    ) -> tuple[float, ...]:
        parts = text.split()
        distance = OSA.distance(typed, text)
        return (
            distance,
            distance / len(typed),
            sum(self._slips.get(slip, self._rarest_slip) for slip in letter_slips(text, typed)),
            JaroWinkler.similarity(typed, text),
            OSA.distance(sound, metaphone(text)),
            typed[0] == text[0],
            typed[-1] == text[-1],
            typed[-2:] == text[-2:],
            sorted(typed) == sorted(text),
            set(typed) == set(text),
            typed.replace("'", "") == text.replace("'", "").replace(" ", ""),
            len(text) - len(typed),
            len(parts),
            math.log1p(corrections.get(text, 0)),
            corrections.get(text, 0) / (1 + sum(corrections.values())),
            min(math.log1p(self._lexicon.counts.get(part, 0)) for part in parts),
            min(math.log1p(self._words.get(part, 0)) for part in parts),
            text in self._lexicon.names,
            source == "inflection",
            source == "derivation",
        )

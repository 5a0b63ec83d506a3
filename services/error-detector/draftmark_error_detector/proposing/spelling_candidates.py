"""The words that a misspelling may stand for, and how well each fits its letters and sound."""

import math
import string
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypedDict

from jellyfish import metaphone
from rapidfuzz import process
from rapidfuzz.distance import OSA, JaroWinkler, Levenshtein

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.proposing.morphology import derivations_meant, inflections_meant
from draftmark_error_detector.proposing.pronunciation import (
    clear_differences,
    skeleton,
    sound_of_letters,
)

LONGEST_WORD = 30
_NEAREST, _NEAREST_IN_SOUND = 12, 8
_SHORT_WORDS = frozenset(
    "a i am an as at be by do go he if in is it me my no of on or so to up us we".split()  # noqa: SIM905
)


class SpellingTables(TypedDict):
    words: dict[str, int]  # every word that may be suggested, with its count in learners' essays
    misspellings: dict[str, dict[str, int]]  # how often each was corrected to each word
    slips: dict[str, float]  # the log probability of each slip of one letter
    sounds: dict[str, list[str]]  # each word's pronunciations
    homophones: list[list[str]]  # everyday words that sound just the same


class SpellingFeatures(NamedTuple):
    distance: int
    relative_distance: float
    sound_distance: int
    skeleton_distance: int
    clear_differences: int
    sounds_the_same: bool
    slips: float
    jaro_winkler: float
    metaphone_distance: int
    same_first_letter: bool
    same_last_letter: bool
    same_ending: bool
    anagram: bool
    same_letters: bool
    same_but_for_marks: bool
    growth: int
    words: int
    times_corrected: float
    share_corrected: float
    background_count: float
    learner_count: float
    name: bool
    inflection: bool
    derivation: bool


class SpellingCandidate(NamedTuple):
    text: str  # in lower case; two words if the writer ran them together
    source: str
    features: SpellingFeatures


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
        self._sounds = tables["sounds"]
        self._by_metaphone: dict[str, list[str]] = defaultdict(list)
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        self._by_skeleton: dict[str, list[str]] = defaultdict(list)
        for word in self._words:
            self._by_shape[word[0], len(word)].append(word)
            self._by_metaphone[metaphone(word)].append(word)
            for sound in self._sounds.get(word, ()):
                self._by_sound[sound].append(word)
        for sound in self._by_sound:
            self._by_skeleton[skeleton(sound)].append(sound)
        self.of = lru_cache(maxsize=2_000)(self._of)

    def is_known_slip(self, typed: str, meant: str) -> bool:
        """Whether learners have written the one for the other, or the two sound alike."""
        alike = set(self._sounds.get(typed, ())).intersection(self._sounds.get(meant, ()))
        return bool(alike) or meant in self._misspellings.get(typed, ())

    def _of(self, typed: str) -> list[SpellingCandidate]:
        key, sound = metaphone(typed), sound_of_letters(typed)
        corrections = self._misspellings.get(typed, {})
        sources = dict.fromkeys(
            [*corrections, *self._near(typed, key), *self._sounding(sound), *self._splits(typed)],
            "speller",
        )
        for word in derivations_meant(typed, self._lexicon):
            if word in self._words:
                sources[word] = "derivation"
        for inflection in inflections_meant(typed, self._lexicon):
            sources[inflection.form] = "inflection"
        sources.pop(typed, None)
        return [
            SpellingCandidate(text, source, self._features(typed, key, sound, text, source))
            for text, source in sources.items()
        ]

    def _sounding(self, sound: str) -> list[str]:
        """Words with the same consonants, or with one sound more or less, the closest first."""
        bones = skeleton(sound)
        near = dict.fromkeys(
            [
                bones,
                *(bones[:at] + bones[at + 1 :] for at in range(len(bones))),
                *(bones[:at] + more + bones[at:] for at in range(len(bones) + 1) for more in "@y"),
                bones.replace("j", "g"),
                bones.replace("g", "j"),
                bones.replace("C", "S"),
            ]
        )
        pool = [other for one in near for other in self._by_skeleton.get(one, ())]
        closest = process.extract(
            sound,
            pool,
            scorer=Levenshtein.distance,
            score_cutoff=1 + len(sound) // 3,
            limit=_NEAREST_IN_SOUND,
        )
        return [word for other, _, _ in closest for word in self._by_sound[other]]

    def _near(self, typed: str, key: str) -> list[str]:
        alike: list[str] = []
        for length in range(len(typed) - 2, len(typed) + 4):
            alike += self._by_shape.get((typed[0], length), ())
        farthest = 1 + min(3, len(typed) // 3)
        near = [
            word
            for pool, cutoff in ((alike, farthest), (self._by_metaphone.get(key, []), farthest + 1))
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
        self, typed: str, key: str, sound: str, text: str, source: str
    ) -> SpellingFeatures:
        parts = text.split()
        distance = OSA.distance(typed, text)
        corrections = self._misspellings.get(typed, {})
        sounds = self._sounds.get(text) or [sound_of_letters("".join(parts))]
        differences = min(clear_differences(sound, other) for other in sounds)
        return SpellingFeatures(
            distance=distance,
            relative_distance=distance / len(typed),
            sound_distance=min(Levenshtein.distance(sound, other) for other in sounds),
            skeleton_distance=min(
                Levenshtein.distance(skeleton(sound), skeleton(other)) for other in sounds
            ),
            clear_differences=differences,
            sounds_the_same=not differences,
            slips=sum(self._slips.get(s, self._rarest_slip) for s in letter_slips(text, typed)),
            jaro_winkler=JaroWinkler.similarity(typed, text),
            metaphone_distance=OSA.distance(key, metaphone(text)),
            same_first_letter=typed[0] == text[0],
            same_last_letter=typed[-1] == text[-1],
            same_ending=typed[-2:] == text[-2:],
            anagram=sorted(typed) == sorted(text),
            same_letters=set(typed) == set(text),
            same_but_for_marks=typed.replace("'", "") == text.replace("'", "").replace(" ", ""),
            growth=len(text) - len(typed),
            words=len(parts),
            times_corrected=math.log1p(corrections.get(text, 0)),
            share_corrected=corrections.get(text, 0) / (1 + sum(corrections.values())),
            background_count=min(math.log1p(self._lexicon.counts.get(part, 0)) for part in parts),
            learner_count=min(math.log1p(self._words.get(part, 0)) for part in parts),
            name=text in self._lexicon.names,
            inflection=source == "inflection",
            derivation=source == "derivation",
        )

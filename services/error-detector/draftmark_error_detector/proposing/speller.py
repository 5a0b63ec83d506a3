"""Ranks a misspelling's candidates by letters, sound, context and learners' real misspellings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.predictor import Predictor
from draftmark_analysis.resources.lexicon import SLOTS, Lexicon
from draftmark_analysis.resources.ngram_counts import EDGE, NgramCounts, plain_word, word_hashes
from draftmark_error_detector.proposing.spelling_candidates import (
    LONGEST_WORD,
    SpellingCandidate,
    SpellingCandidates,
    SpellingFeatures,
)

_MIN_PROBABILITY = 0.08
_MOST_OFFERED = 8
# Of two close candidates, a learner means the one that is this many times commoner.
_CLOSE, _COMMONER = 0.7, 20
_RARE, _HARDLY_USED = 100, 10  # uses in the background
# Chosen on the dev essays: of 157 misspellings with rivals, 115 get the word meant and not 109.
_EVERYDAY, _TILT = 1000, 0.2
_DISTANCES = 5  # the first features, of which less is better
_COLUMNS = (
    *SpellingFeatures._fields,
    *("left_pair", "right_pair", "inner_pair", "left_triple", "middle_triple", "right_triple"),
)
_INNER_PAIR = _COLUMNS.index("inner_pair")
RANKER_FEATURES = (
    *_COLUMNS,
    *(f"{name} less the greatest" for name in _COLUMNS),
    *(f"{name} less the least" for name in _COLUMNS[:_DISTANCES]),
    "typed_length",
    "capitalised",
)


class Respelling(NamedTuple):
    text: str
    source: str
    probability: float


def can_be_misspelt(word: str) -> bool:
    return 1 < len(word) <= LONGEST_WORD and word.replace("'", "").isalpha()


class SpellingEvidence:
    def __init__(
        self, candidates: SpellingCandidates, lexicon: Lexicon, ngrams: NgramCounts
    ) -> None:
        self.candidates, self._lexicon, self._ngrams = candidates, lexicon, ngrams

    def __call__(
        self, words: Sequence[str], place: int
    ) -> tuple[list[SpellingCandidate], NDArray[np.float32]]:
        """The candidates for one word, and a row of features for each."""
        candidates = self.candidates.of(words[place].lower())
        if not candidates:
            return [], np.zeros((0, 0), dtype=np.float32)
        before = [EDGE, EDGE, *words[max(0, place - 2) : place]][-2:]
        after = [*words[place + 1 : place + 3], EDGE, EDGE][:2]
        before, after = ([plain_word(w, self._lexicon) for w in side] for side in (before, after))
        # Each candidate lies in its own copy of the context, so that one lookup serves them all.
        laid_out: list[str] = []
        firsts, lasts = [], []
        for candidate in candidates:
            firsts.append(len(laid_out) + 2)
            laid_out += [*before, *map(self._lexicon.neutral, candidate.text.split()), *after]
            lasts.append(len(laid_out) - 3)
        hashes, first, last = word_hashes(laid_out), np.array(firsts), np.array(lasts)
        pairs, triples = self._ngrams.pair_strengths(hashes), self._ngrams.triples_seen(hashes)
        rows = np.column_stack(
            [
                np.array([candidate.features for candidate in candidates]),
                pairs[first - 1],
                pairs[last],
                pairs[first] * (last > first),
                triples[first - 2],
                triples[first - 1],
                triples[last],
            ]
        ).astype(np.float32)
        about_word = [len(words[place]), place > 0 and words[place][0].isupper()]
        shared = np.tile(np.array(about_word, dtype=np.float32), (len(rows), 1))
        # How a candidate compares with its rivals matters more than how it looks alone.
        distances = rows[:, :_DISTANCES]
        return candidates, np.hstack(
            [rows, rows - rows.max(0), distances - distances.min(0), shared]
        )


class Speller:
    def __init__(self, evidence: SpellingEvidence, ranker: Predictor, lexicon: Lexicon) -> None:
        self._evidence, self._ranker, self._lexicon = evidence, ranker, lexicon

    def respell(self, words: Sequence[str], place: int) -> list[Respelling]:
        """Likeliest first. The probabilities sum to less than 1 where no candidate looks right."""
        candidates, rows = self._evidence(words, place)
        shares = self._ranker.probabilities(rows)
        shares /= max(1.0, shares.sum())
        merged: dict[str, Respelling] = {}
        for index in np.argsort(-shares, kind="stable")[:_MOST_OFFERED]:
            text, source, _ = candidate = candidates[index]
            if not self._may_replace(words[place].lower(), candidate, rows[index, _INNER_PAIR]):
                continue
            if text.endswith("fully") and text[:-1] == words[place].lower():
                # "hopefull" is nearly always the adjective.
                text = text[:-2]
            # Two varieties of one word are not rivals.
            best = merged.get(self._lexicon.neutral(text), Respelling(text, source, 0.0))
            merged[self._lexicon.neutral(text)] = best._replace(
                probability=best.probability + float(shares[index])
            )
        likely = [one for one in merged.values() if one.probability >= _MIN_PROBABILITY]
        ranked = sorted(self._favouring_everyday_words(likely), key=lambda one: -one.probability)
        return ranked[1:] if len(ranked) > 1 and self._is_too_rare(*ranked[:2]) else ranked

    def _favouring_everyday_words(self, rivals: Sequence[Respelling]) -> list[Respelling]:
        """The probabilities are shared out anew only if that changes the winner."""
        weights = [
            one.probability * min(_EVERYDAY, self._lexicon.counts.get(one.text, _RARE)) ** _TILT
            for one in rivals
        ]
        shares = [one.probability for one in rivals]
        if not rivals or np.argmax(weights) == np.argmax(shares):
            return list(rivals)
        return [
            one._replace(probability=sum(shares) * weight / sum(weights))
            for one, weight in zip(rivals, weights, strict=True)
        ]

    def _is_too_rare(self, best: Respelling, rival: Respelling) -> bool:
        uses, rivals_uses = (self._lexicon.counts.get(one.text, 0) for one in (best, rival))
        is_close = rival.probability > _CLOSE * best.probability
        return is_close and 0 < uses < _RARE and rivals_uses > _COMMONER * uses

    def _may_replace(self, typed: str, candidate: SpellingCandidate, inner_pair: float) -> bool:
        text, source, features = candidate
        if " " in text and min(map(len, text.split())) > 3 and not inner_pair:
            # Two long words that are never seen side by side are more likely a new compound.
            return False
        if typed in self._lexicon and typed.removesuffix("'s") not in self._lexicon.counts:
            # One of today's words, unless it is a spelling by ear that has become common.
            return features.sounds_the_same
        # A real noun, verb or adjective is not a slip just for being rare: a gnu is no gun.
        # One that is hardly used may still be a spelling by ear: "peaces".
        return (
            source != "speller"
            or not any(self._lexicon.paradigm(typed, word_class) for word_class in SLOTS)
            or self._evidence.candidates.is_known_slip(typed, text)
            or (features.sounds_the_same and self._lexicon.counts.get(typed, 0) < _HARDLY_USED)
        )

"""Errors put into correct sentences, drawn from those that learners really make."""

import random
import string
from collections import Counter, defaultdict
from collections.abc import Sequence

from draftmark_analysis.encoders.edit_tags import transform
from draftmark_analysis.resources.lexicon import SLOTS, Lexicon, in_case_of
from draftmark_training.corpora.corrections import Change, CorrectedSentence

# An error: how many correct words it takes the place of, and what is written instead.
Slip = tuple[int, tuple[str, ...]]

# Added to a context's count, so that one rare context does not dictate its error.
_CAUTION = 12
_MOST_LIKELY = 0.5
_INFLECTION_RATES = {"noun": 0.012, "verb": 0.012, "adjective": 0.002}
_TYPO_RATE = 0.004
_CAPITAL_RATE = 0.001


class ErrorModel:
    """The rate of each real error, given the correct words and a neighbour on either side."""

    def __init__(self, sentences: Sequence[CorrectedSentence], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._slips: dict[tuple[str, ...], list[Slip]] = defaultdict(list)
        uses: Counter[tuple[str, ...]] = Counter()
        for sentence in sentences:
            words = sentence.corrected
            for place in range(len(words)):
                uses.update(_contexts(words, place))
            shift = 0
            for start, end, right in sentence.changes:
                if right is None:
                    continue
                place, written = start + shift, sentence.words[start:end]
                shift += len(right) - len(written)
                if place < len(words) and len(right) <= 2 and len(written) <= 3:
                    alone, after, before = _contexts(words, place)
                    # A word that is missing or too many depends on both of its neighbours.
                    for context in (after, before, alone)[: 3 if len(right) < 2 else 2]:
                        if len(right) < 2 or context is before:
                            self._slips[context].append((len(right), written))
        self._probabilities = {
            context: len(slips) / (uses[context] + _CAUTION) / 2
            for context, slips in self._slips.items()
        }

    def corrupt(self, words: Sequence[str], boost: float, rng: random.Random) -> CorrectedSentence:
        """`boost` multiplies the learners' own error rate."""
        written: list[str] = []
        changes = []
        place = 0
        while place < len(words):
            slip = self._draw(words, place, boost, rng)
            if slip and slip[0] < len(words):
                taken, wrong = slip
                right = tuple(words[place : place + taken])
                if place == 0 and not (wrong and right):
                    # The capital stays at the front of the sentence.
                    right = tuple(words[: taken + 1])
                    wrong = (*wrong, *(self._lexicon.usual_case(w) for w in right[taken:]))
                    wrong = (in_case_of(words[0][0], wrong[0]), *wrong[1:])
                if wrong != right:
                    changes.append(Change(len(written), len(written) + len(wrong), right))
                written += wrong
                place += len(right)
            # The next word is kept, so that two errors do not run into one.
            written += words[place : place + 1]
            place += 1
        return CorrectedSentence(tuple(written), tuple(changes))

    def _draw(
        self, words: Sequence[str], place: int, boost: float, rng: random.Random
    ) -> Slip | None:
        for context in _contexts(words, place):
            if rng.random() < min(_MOST_LIKELY, boost * self._probabilities.get(context, 0)):
                return rng.choice(self._slips[context])
        word = words[place]
        if len(word) < 3 or not word.isalpha() or not word.islower():
            return None
        for word_class, slots in SLOTS.items():
            if rng.random() < boost * _INFLECTION_RATES[word_class]:
                form = transform(word, rng.choice(slots), self._lexicon)
                # A form far rarer than the word is of another word class ("homed" for "home").
                counts = self._lexicon.counts
                if form and counts[form] * 30 > counts.get(word, 0):
                    return 1, (form,)
        if rng.random() < boost * _TYPO_RATE:
            at = rng.randrange(1, len(word))
            letter = rng.choice(["", word[at] * 2, *"aeiou", rng.choice(string.ascii_lowercase)])
            return 1, (word[:at] + letter + word[at + 1 :],)
        return (1, (word.capitalize(),)) if rng.random() < boost * _CAPITAL_RATE else None


def _contexts(words: Sequence[str], place: int) -> tuple[tuple[str, ...], ...]:
    previous = words[place - 1] if place else ""
    following = words[place + 1] if place + 1 < len(words) else ""
    return (words[place],), ("after", previous, words[place]), ("before", words[place], following)

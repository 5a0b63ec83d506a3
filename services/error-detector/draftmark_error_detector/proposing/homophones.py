"""Real words that stand where another with the same sound was meant: "rode" for "road"."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from draftmark_analysis.encoders.editor import Review
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.resources.ngram_counts import EDGE, Familiarity, NgramCounts, plain_word
from draftmark_error_detector.explaining.word_lists import SOUND_ALIKES

# The editor often sees that such a word is wrong, though it has no tag that mends it.
# The less it doubts the word, the more bits the other must gain.
_LEAST_WRONG, _CLEARLY_WRONG = 0.04, 0.3
_LEAST_GAIN, _LEAST_GAIN_IF_CLEARLY_WRONG = 7, 2.5
_LEAST_USES = 20  # in the background
_BITS_FOR_A_TRIPLE = 2
_UNCOUNTED = 1000  # stands for the count of a mark, a name or a form with 's


class Homophones:
    def __init__(
        self, groups: Sequence[Sequence[str]], lexicon: Lexicon, ngrams: NgramCounts
    ) -> None:
        self._lexicon, self._ngrams = lexicon, ngrams
        self._total = sum(lexicon.counts.values())
        self.of: dict[str, list[str]] = defaultdict(list)
        for group in (*groups, *map(sorted, SOUND_ALIKES)):
            for word in group:
                self.of[word] += (
                    other
                    for other in group
                    if lexicon.neutral(other) != lexicon.neutral(word)
                    and other not in self.of[word]
                    and lexicon.counts.get(other, _UNCOUNTED) >= _LEAST_USES
                )

    def gains(self, review: Review) -> Iterator[tuple[int, str, float]]:
        """Each doubted word's place, its best homophone, and how much likelier that is, in bits."""
        words = review.words
        doubted = {
            place: others
            for place, (word, wrong) in enumerate(zip(words, review.wrong, strict=False))
            if (others := self.of.get(word.lower()))
            and (place == 0 or word.islower())
            and wrong >= _LEAST_WRONG
        }
        if not doubted:
            return
        plain = [EDGE, EDGE, *(plain_word(word, self._lexicon) for word in words), EDGE, EDGE]
        stretches = [
            [*plain[at : at + 2], plain_word(middle, self._lexicon), *plain[at + 3 : at + 5]]
            for at, others in doubted.items()
            for middle in (words[at], *others)
        ]
        fits = map(self._fit, stretches, self._ngrams.familiarity(stretches))
        for place, others in doubted.items():
            written, *rivals = islice(fits, 1 + len(others))
            gain, clear = max(rivals) - written, review.wrong[place] >= _CLEARLY_WRONG
            if gain >= (_LEAST_GAIN_IF_CLEARLY_WRONG if clear else _LEAST_GAIN):
                yield place, others[rivals.index(max(rivals))], gain

    def _fit(self, stretch: Sequence[str], familiar: Familiarity) -> float:
        """The middle word's log probability in a bigram model, but for a constant."""
        left, count, right = (
            self._lexicon.counts.get(word, _UNCOUNTED) + 1 for word in stretch[1:4]
        )
        pairs = (
            # A pair that was never seen is no commoner than chance would make it.
            strength or math.log2(min(0.5, neighbour * count / self._total))
            for strength, neighbour in zip(
                familiar.pair_strengths[1:3].tolist(), (left, right), strict=True
            )
        )
        triples = familiar.triples_seen.tolist().count(True)
        return float(sum(pairs) - math.log2(count) + _BITS_FOR_A_TRIPLE * triples)

"""An even sample of every generator's errors, beside correct look-alikes."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import TypeVar

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_training.corpora.corrections import CorrectedSentence
from draftmark_training.editor.generators import choice, order, phrases, verbs
from draftmark_training.editor.generators.splices import comma_splices, has_correct_comma
from draftmark_training.editor.generators.words import Generator, Slip, linked, with_slip

Item = TypeVar("Item")

GENERATORS: tuple[Generator, ...] = (
    *choice.GENERATORS,
    *order.GENERATORS,
    *verbs.GENERATORS,
    *phrases.GENERATORS,
)
_LEFT_CLEAN = 0.6
_MOST_USES = 2  # of one sentence by one generator


def generated(
    sentences: Sequence[Sequence[str]],
    parses: Sequence[Parse],
    lexicon: Lexicon,
    rng: random.Random,
    each: int,
) -> list[CorrectedSentence]:
    """Up to `each` sentences with one error for every generator, and some left correct."""
    kinds = generated_by_kind(sentences, parses, lexicon, rng, each)
    mixed = [sentence for kind in kinds.values() for sentence in kind]
    rng.shuffle(mixed)
    return mixed


def generated_by_kind(
    sentences: Sequence[Sequence[str]],
    parses: Sequence[Parse],
    lexicon: Lexicon,
    rng: random.Random,
    each: int,
) -> dict[str, list[CorrectedSentence]]:
    parsed = [linked(*pair, lexicon) for pair in zip(sentences, parses, strict=True)]
    holding: defaultdict[str, list[int]] = defaultdict(list)
    for number, words in enumerate(parsed):
        for form in dict.fromkeys(word.form for word in words):
            holding[form].append(number)

    def beside(wrong: list[CorrectedSentence], alike: Iterable[int]) -> list[CorrectedSentence]:
        numbers = islice(dict.fromkeys(alike), round(_LEFT_CLEAN * len(wrong)))
        return wrong + [CorrectedSentence(tuple(sentences[number]), ()) for number in numbers]

    kinds = {}
    for generator in GENERATORS:
        slips = [
            (number, slip)
            for number, words in enumerate(parsed)
            for word in words
            for slip in generator(word)
        ]
        rng.shuffle(slips)
        wrong = list(islice(_erroneous(sentences, _spread(slips)), each))
        # Look-alikes hold the trigger, or else the word that was wrong, used correctly.
        triggers = [number for number, _ in _spread(rng.sample(slips, len(slips)))]
        marked = [number for number, slip in slips if not slip.edits]
        misused = [
            rng.choice(holding[word.lower()])
            for one in wrong
            for word in one.words[one.changes[0].start : one.changes[0].end][:1]
            if word.lower() in holding
        ]
        kinds[generator.__name__] = beside(wrong, _in_turn([triggers, misused, marked]))
    commas = [number for number, words in enumerate(parsed) if has_correct_comma(words)]
    rng.shuffle(commas)
    spliced = list(islice(comma_splices(sentences, parsed, rng), each))
    return kinds | {"comma_splices": beside(spliced, commas)}


def _erroneous(
    sentences: Sequence[Sequence[str]], slips: Iterable[tuple[int, Slip]]
) -> Iterator[CorrectedSentence]:
    uses: Counter[int] = Counter()
    seen = set()
    for number, slip in slips:
        if slip.edits and uses[number] < _MOST_USES:
            sentence = with_slip(sentences[number], slip)
            if sentence.changes and sentence not in seen:
                uses[number] += 1
                seen.add(sentence)
                yield sentence


def _spread(slips: Iterable[tuple[int, Slip]]) -> Iterator[tuple[int, Slip]]:
    """One of each trigger in turn, so that the common ones do not swamp the rare."""
    groups = defaultdict(list)
    for number, slip in slips:
        groups[slip.trigger].append((number, slip))
    return _in_turn(groups.values())


def _in_turn(groups: Iterable[Sequence[Item]]) -> Iterator[Item]:
    return (item for row in zip_longest(*groups) for item in row if item is not None)

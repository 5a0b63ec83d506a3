"""Errors that any teacher sees at once, yet that are too rare in the corpora to be learnt well."""

import random
from collections.abc import Iterator, Sequence

from draftmark_analysis.resources.lexicon import Lexicon, in_case_of
from draftmark_training.corpora.corrections import Change, CorrectedSentence

# Each right word, and those that are put in its place.
_MISTAKEN = {
    "were": "was", "was": "were", "are": "is", "is": "are", "am": "is are", "has": "have",
    "have": "has", "does": "do", "doesn't": "don't", "don't": "doesn't", "weren't": "wasn't",
    "these": "this", "those": "that", "you're": "your", "your": "you're", "they're": "their there",
    "their": "there", "there": "their", "it's": "its", "its": "it's", "too": "to", "than": "then",
    "well": "good", "whose": "who's", "lose": "loose", "an": "a",
}  # fmt: skip
_PERFECT = frozenset({"has", "have", "had", "i've", "haven't", "hasn't", "never", "was", "been"})
_BARE = frozenset({"can", "must", "should", "will", "didn't", "doesn't", "don't", "can't"})
_LEFT_CLEAN = 0.3
_COMMON = 50  # uses in the background


def drilled(
    sentences: Sequence[Sequence[str]], lexicon: Lexicon, rng: random.Random
) -> Iterator[CorrectedSentence]:
    """Correct sentences, most with one such error put in. The rarer kinds are chosen first."""
    uses: dict[str, int] = {}
    for words in sentences:
        slips = [
            (kind, place, wrong)
            for place in range(len(words))
            for kind, wrong in _slips(words, place, lexicon)
        ]
        if slips and rng.random() < _LEFT_CLEAN:
            yield CorrectedSentence(tuple(words), ())
        elif slips:
            kind, place, wrong = min(slips, key=lambda slip: uses.get(slip[0], 0) * rng.random())
            uses[kind] = uses.get(kind, 0) + 1
            before, after = words[:place], words[place + 1 :]
            if kind == "more":
                change = Change(place, place + 1, ())
                yield CorrectedSentence((*before, wrong, *words[place:]), (change,))
            else:
                change = Change(place, place + 1, (words[place],))
                yield CorrectedSentence(
                    (*before, in_case_of(words[place], wrong), *after), (change,)
                )


def _slips(words: Sequence[str], place: int, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """The kind of each slip that can be made here, and the wrong word."""
    word, before = words[place].lower(), words[place - 1].lower() if place else ""
    following = words[place + 1] if place + 1 < len(words) else "."
    yield from ((word, wrong) for wrong in _MISTAKEN.get(word, "").split())
    if not words[place].islower():
        return
    if forms := lexicon.paradigm(word, "verb"):
        base, past, participle, _, third = forms
        if word == participle != past and before in _PERFECT:
            yield "participle", past
        if word == third and before in ("he", "she", "it"):
            yield "third", base
        if word == base != past and before in _BARE:
            yield from (("bare", past), ("bare", third))
    if (word == lexicon.inflect(word, "comparative")) and following in ("than", "."):
        yield "more", "more"
    stem = word.removesuffix("ily") + "y" if word.endswith("ily") else word.removesuffix("ly")
    if (
        word.endswith("ly")
        and lexicon.counts.get(stem, 0) > _COMMON
        and before != ","
        and len(stem) > 3
    ):
        yield "adverb", stem

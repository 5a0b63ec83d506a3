"""A text's figures as an exam's answer, length included. Each name begins with its aspect."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from draftmark_analysis.resources.isa import coherence
from draftmark_analysis.sentence_facts import ERROR_KINDS
from draftmark_script_scorer.sentence_statistics import (
    BLANK,
    CONSTRUCTIONS,
    SentenceStatistics,
    totals,
)
from draftmark_script_scorer.vocabulary import UNLISTED_LEVEL

_ASPECT_OF_KIND = {"spelling": "spelling", "capital": "punctuation", "mark": "punctuation"}
# The corpora have too few longer essays to say what more length is worth.
_LONGEST_KNOWN = 700
_USUAL_LENGTH, _USUAL_SENTENCE, _USUAL_GRAMMAR = 150, 16, 0.28
_DIVERSITY_WINDOW = 25
RATE_FLOOR = 0.005

Totals = Mapping[str, float]


def essay_figures(sentences: Sequence[SentenceStatistics]) -> dict[str, float]:
    total = totals(sentences)
    length = min(total["words"], _LONGEST_KNOWN)
    isa = coherence(one.histories for one in sentences)
    figures = {
        **_errors(total),
        **_vocabulary(sentences, total),
        **_syntax(sentences, total),
        "phrasing.unseen_trigrams": total["unseen_triples"] / (total["triples"] + 1),
        "phrasing.unseen_pairs": total["unseen_pairs"] / (total["pairs"] + 1),
        "phrasing.pair_strength": total["pair_strength"] / (total["pairs"] + 1),
        "development.length": math.log(length),
        **{f"development.over_{n}": math.log(max(length, n) / n) for n in (70, 140, 280)},
        # Without two sentences to compare, ISA is taken to be what it usually is.
        **{f"coherence.{name}": 0.95 if value is None else value for name, value in isa.items()},
    }
    # A few clean lines prove less than a clean page does.
    extent = figures["development.length"] - math.log(_USUAL_LENGTH)
    figures["accuracy.by_length"] = extent * (figures["accuracy.grammar"] - _USUAL_GRAMMAR)
    figures["syntax.by_length"] = extent * (
        figures["syntax.sentence_length"] - math.log(_USUAL_SENTENCE)
    )
    return figures


def root_rate(count: float, among: float) -> float:
    """A root is steepest at 0. The floor keeps one doubtful word from counting for much."""
    return math.sqrt(count / among + RATE_FLOOR)


def _errors(total: Totals) -> dict[str, float]:
    words, wrong = total["words"], total["wrong"]
    kinds = {kind: total[f"{kind}_errors"] for kind in ERROR_KINDS}
    surface = sum(kinds[kind] for kind in _ASPECT_OF_KIND)
    return {
        "accuracy.rate": root_rate(wrong, words),
        "accuracy.log_rate": math.log(wrong / words + 0.01),
        "accuracy.grammar": root_rate(max(0, wrong - surface), words),
        "accuracy.unexplained": root_rate(max(0, wrong - sum(kinds.values())), words),
        "accuracy.doubt": total["doubt"] / (total["tokens"] + total["sentences"]),
        "accuracy.clusters": root_rate(total["clusters"], words),
        "accuracy.clean": total["clean"] / words,
        **{
            f"{_ASPECT_OF_KIND.get(kind, 'accuracy')}.{kind}": root_rate(count, words)
            for kind, count in kinds.items()
        },
        "spelling.unknown_words": root_rate(total["misspelt"], words),
    }


def _vocabulary(sentences: Sequence[SentenceStatistics], total: Totals) -> dict[str, float]:
    # A word counts once, however often it is used.
    lemmas: dict[str, tuple[int, float]] = {}
    for one in sentences:
        lemmas |= one.lemmas
    count = len(lemmas) + 5
    bands = Counter(level for level, _ in lemmas.values())
    words = list(chain.from_iterable(one.words for one in sentences))
    starts = range(0, max(1, len(words) - _DIVERSITY_WINDOW + 1), 5)
    windows = [len(set(words[start : start + _DIVERSITY_WINDOW])) for start in starts]
    known = words[:_LONGEST_KNOWN]
    return {
        "vocabulary.a2": root_rate(bands[1], count),
        "vocabulary.b1": root_rate(bands[2], count),
        "vocabulary.b2": root_rate(bands[3], count),
        "vocabulary.beyond": root_rate(bands[4] + bands[5] + bands[UNLISTED_LEVEL], count),
        "vocabulary.rarity": sum(rarity for _, rarity in lemmas.values()) / count,
        "vocabulary.commonness": total["commonness"] / max(total["spelt"], 1),
        "vocabulary.word_length": total["letters"] / max(total["spelt"], 1),
        "variety.local": sum(windows) / len(windows) / min(len(words), _DIVERSITY_WINDOW),
        "variety.overall": len(set(known)) / math.sqrt(len(known)),
        "variety.content": math.log(min(count, _LONGEST_KNOWN / 3)),
    }


def _syntax(sentences: Sequence[SentenceStatistics], total: Totals) -> dict[str, float]:
    words, count = total["words"], total["sentences"]
    relations, tags, rules = (
        len(set(chain.from_iterable(kind)))
        for kind in zip(*((one.relations, one.tags, one.rules) for one in sentences), strict=True)
    )
    longest = max(one.longest_distance for one in sentences)
    return {
        "syntax.sentence_length": math.log(min(words / count, 25)),
        "syntax.overlong": total["overlong"] / words,
        "syntax.longest_distance": math.log1p(min(longest, 40)),
        "syntax.mean_longest_distance": math.log1p(min(total["distance"] / count, 20)),
        "syntax.relations": math.log(max(relations, 5)),
        "syntax.tags": math.log(max(tags, 5)),
        "syntax.rules": rules / (words + 10) ** 0.8,
        **{f"syntax.{name}": root_rate(total[name], words) for name in CONSTRUCTIONS},
    }


ESSAY_FIGURES = tuple(essay_figures([BLANK]))

"""Figures that describe a text's language whatever its length and the order of its sentences."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from draftmark_script_scorer.features import essay_figures, root_rate
from draftmark_script_scorer.sentence_statistics import (
    BLANK,
    WORD_CLASSES,
    SentenceStatistics,
    totals,
)

_SAMPLE_WORDS = 20
# To keep up one's language over a page says something, though to stop sooner does not.
_SUSTAINED_FROM, _LONGEST_SUSTAINED = (100, 160, 260), 600
SUSTAINED_FIGURES = tuple(f"sustained.over_{start}" for start in _SUSTAINED_FROM)
# Those of the essay's figures that grow with its length, or depend on its order.
_LEFT_OUT = (
    "development.", "coherence.", "variety.", "accuracy.by_length", "syntax.by_length",
    "syntax.longest_distance", "syntax.relations", "syntax.tags", "syntax.rules",
    "syntax.sentence_length", "syntax.mean_longest_distance",
)  # fmt: skip


def all_figures(sentences: Sequence[SentenceStatistics]) -> dict[str, float]:
    """The essay's figures, then the rest of the language's, then those of sustained writing."""
    figures = essay_figures(sentences)
    words = min(sum(len(one.words) for one in sentences), _LONGEST_SUSTAINED)
    sustained = (math.log(max(words, start) / start) for start in _SUSTAINED_FROM)
    figures |= _language_figures(sentences, figures)
    return figures | dict(zip(SUSTAINED_FIGURES, sustained, strict=True))


def _language_figures(
    sentences: Sequence[SentenceStatistics], of_essay: Mapping[str, float]
) -> dict[str, float]:
    total = totals(sentences)
    words, parsed = total["words"], max(total["parsed"], 1)
    return {
        **{name: value for name, value in of_essay.items() if not name.startswith(_LEFT_OUT)},
        "accuracy.sure": root_rate(total["sure_errors"], words),
        "accuracy.slight_doubt": total["slight_doubt"] / words,
        **{f"accuracy.{name}": root_rate(total[f"{name}_errors"], words) for name in WORD_CLASSES},
        "punctuation.lower_case": root_rate(total["lower_case"], words),
        "punctuation.unstopped": total["unstopped"] / parsed,
        "punctuation.spacing": root_rate(sum(one.spacing_faults for one in sentences), words),
        "punctuation.commas": root_rate(total["commas"], words),
        "vocabulary.long": root_rate(total["long"], words),
        "vocabulary.advanced": root_rate(total["advanced"], words),
        "vocabulary.personal": root_rate(total["personal"], words),
        "variety.sampled": _diversity(list(chain.from_iterable(one.words for one in sentences))),
        "syntax.parsed_length": math.log(np.clip(total["parsed_words"] / parsed, 3, 25)),
        "syntax.weighted_length": math.log(3 + total["squared_words"] / words),
        "syntax.distance": math.log1p(min(total["distance"] / parsed, 20)),
        "syntax.relation_kinds": total["relation_kinds"] / parsed,
        "syntax.depth": total["depth"] / parsed,
        "syntax.past": root_rate(total["past"], words),
    }


def mean_vector(sentences: Sequence[SentenceStatistics]) -> NDArray[np.float64]:
    """Of the reader's vectors, with each sentence weighted by its words."""
    weights = np.array([len(one.words) * bool(one.tags) for one in sentences], dtype=np.float64)
    return np.asarray(weights @ [one.vector for one in sentences] / max(weights.sum(), 1))


def _diversity(words: Sequence[str]) -> float:
    """HD-D (McCarthy & Jarvis 2010): the share of different words in a random sample."""
    sample = min(_SAMPLE_WORDS, len(words))
    draws = math.comb(len(words), sample)
    uses = Counter(Counter(words).values())
    return (
        sum(n * (1 - math.comb(len(words) - k, sample) / draws) for k, n in uses.items()) / sample
    )


FIGURES = tuple(all_figures([BLANK]))
LANGUAGE_FIGURES = tuple(_language_figures([BLANK], essay_figures([BLANK])))

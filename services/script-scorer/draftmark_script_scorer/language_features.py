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
# Those of the essay's figures that grow with its length, or depend on its order.
_LEFT_OUT = (
    "development.", "coherence.", "variety.", "accuracy.by_length", "syntax.by_length",
    "syntax.longest_distance", "syntax.relations", "syntax.tags", "syntax.rules",
    "syntax.sentence_length", "syntax.mean_longest_distance",
)  # fmt: skip


def all_figures(sentences: Sequence[SentenceStatistics]) -> dict[str, float]:
    """The essay's figures, then the rest of the language's."""
    figures = essay_figures(sentences)
    return figures | _language_figures(sentences, figures)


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
    """The reader's vector, then the editor's state, with each sentence weighted by its words."""
    weights = np.array([len(one.words) * bool(one.tags) for one in sentences], dtype=np.float64)
    vectors = np.hstack(
        [[one.vector for one in sentences], [one.editor_state for one in sentences]]
    )
    return np.asarray(weights @ vectors / max(weights.sum(), 1))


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

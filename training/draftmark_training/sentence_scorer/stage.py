"""The sentence ranker: pseudo-gold labels, GUG's ratings, and corrections over originals."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from draftmark_analysis.feature_vector import Features
from draftmark_analysis.text.essay import Sentence
from draftmark_sentence_scorer.features import sentence_features
from draftmark_training.corpora.learners import read_fce
from draftmark_training.corpora.prose import read_grammaticality
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.publishing import publish
from draftmark_training.ranking import Design, Paired, Ranked, fit_ranker
from draftmark_training.sentence_scorer.marked_sentences import as_one_sentence, marked_sentences
from draftmark_training.workspace import Workspace

# Chosen on the FCE dev set and by cross-validation on GUG's training set.
_LEAST_TERM_USES, _SPARSE_SCALE, _PENALTY = 30, 1.0, 100.0
_RATED_WEIGHT, _CORRECTED_WEIGHT = 10.0, 1.0
_CORRECTED_PAIRS = 3_000
_LEAST_LENGTH_CORRELATION = -0.27
# The median learner sentence scores about 0.6, and every band is in use.
_MEDIAN_LOG_ODDS, _SPREAD = 0.4, 1.1


def train(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")

    def features(sentences: Sequence[Sentence]) -> list[Features]:
        registry.prefetch_sentences(sentences)
        return [sentence_features(facts, registry.rules) for facts in registry.facts(sentences)]

    marked, dev = (
        marked_sentences(read_fce(workspace.data, split), registry.lexicon)
        for split in ("train", "dev")
    )
    rated = read_grammaticality(workspace.data, "train")
    own = features([one.sentence for one in marked])
    design = Design(own, _LEAST_TERM_USES, _SPARSE_SCALE)
    rows = design.rows(own)
    labels = stats.zscore([one.pseudo_gold for one in marked])
    mended = [(place, one.corrected) for place, one in enumerate(marked) if one.corrected][
        :_CORRECTED_PAIRS
    ]
    gains = (
        design.rows(features([sentence for _, sentence in mended]))
        - rows[[place for place, _ in mended]]
    )
    (weights,), _ = fit_ranker(
        [
            Ranked(rows, labels),
            Ranked(
                design.rows(features([as_one_sentence(text) for text, _ in rated])),
                stats.zscore([rating for _, rating in rated]),
                _RATED_WEIGHT,
            ),
            Paired(gains, np.ones(len(mended)), _CORRECTED_WEIGHT),
        ],
        _PENALTY,
    )

    # A long sentence has more room for errors, so the labels reward shortness. Give that back.
    dev_rows = design.rows(features([one.sentence for one in dev]))
    correct = [one.errors == 0 for one in dev]
    lengths = [one.sentence.word_count for one in dev if not one.errors]
    for _ in range(100):
        correlation = stats.pearsonr(dev_rows[correct] @ weights, lengths).statistic
        if not correlation < _LEAST_LENGTH_CORRELATION:
            break
        weights[design.figures.index("length")] += 0.01
    weights *= _SPREAD / np.std(dev_rows @ weights)
    intercept = _MEDIAN_LOG_ODDS - np.median(dev_rows @ weights)
    publish(
        workspace.models,
        "sentence-scorer",
        design.files(weights[None], np.array([intercept]), "ranker.onnx"),
        data=["fce-edits", "gug"],
        figures={"length_correlation_of_correct_dev_sentences": round(float(correlation), 3)},
    )

"""The sentence scorer: a ranker of quality plus a classifier of correctness, cut into bands."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse, stats
from sklearn.linear_model import LogisticRegression

from draftmark_analysis.feature_vector import Features
from draftmark_analysis.text.essay import Sentence
from draftmark_contract.levels import BANDS
from draftmark_sentence_scorer.features import FEATURES, FIGURES, sentence_features
from draftmark_training.corpora.learners import read_fce, read_learners
from draftmark_training.corpora.prose import read_grammaticality
from draftmark_training.corpora.textbook import read_textbook
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.publishing import publish
from draftmark_training.ranking import Array, Design, Paired, Ranked, fit_ranker
from draftmark_training.sentence_scorer.marked_sentences import as_one_sentence, marked_sentences
from draftmark_training.workspace import Workspace

# Chosen on the dev sets.
HYPERPARAMETERS = {
    "least_term_uses": 30,
    "penalty": 100.0,
    "rated_weight": 10.0,
    "corrected_pairs": 1_500,
    "learner_weight": 0.1,  # of a learner's sentence beside a textbook's, in the classifier
    "ranker_share": 0.8,
    "correct_share_good": 0.95,  # of the correct textbook sentences
}


def train(workspace: Workspace) -> None:
    registry, data = DiskCachedRegistry(workspace, "reader", "editor"), workspace.data

    def features(sentences: Sequence[Sentence]) -> list[Features]:
        registry.prefetch_sentences(sentences)
        return [sentence_features(facts, registry.rules) for facts in registry.facts(sentences)]

    marked = marked_sentences(read_fce(data, "train"), registry.lexicon)
    originals = features([one.sentence for one in marked])
    design = Design(originals, int(HYPERPARAMETERS["least_term_uses"]), 1.0)
    assert design.figures == list(FIGURES)

    def rows_of(sentences: Sequence[Sentence]) -> sparse.csr_matrix:
        return design.rows(features(sentences))

    rows, rated = design.rows(originals), read_grammaticality(data, "train")
    pairs = [(place, one.corrected) for place, one in enumerate(marked) if one.corrected]
    places, corrected = zip(*pairs[: int(HYPERPARAMETERS["corrected_pairs"])], strict=True)
    (quality,), _ = fit_ranker(
        [
            Ranked(rows, stats.zscore([one.pseudo_gold for one in marked])),
            Ranked(
                rows_of([as_one_sentence(text) for text, _ in rated]),
                stats.zscore([rating for _, rating in rated]),
                HYPERPARAMETERS["rated_weight"],
            ),
            Paired(rows_of(corrected) - rows[list(places)], np.ones(len(places)), 2.0),
        ],
        HYPERPARAMETERS["penalty"],
    )

    # The editor is too sure of its training essays, so correctness is learnt on others.
    unseen = marked_sentences(read_learners(data, "dev"), registry.lexicon)
    unseen = [one for one in unseen if one.sentence.is_body]
    textbook = read_textbook("train")
    learner_rows = rows_of([one.sentence for one in unseen])
    textbook_rows = rows_of([as_one_sentence(one.text) for one in textbook])
    errors = np.array([one.errors for one in unseen])
    correct = np.array([one.is_correct for one in textbook])
    classifier = LogisticRegression(C=0.1, max_iter=500).fit(
        sparse.vstack([textbook_rows, learner_rows])[:, : len(FIGURES)].toarray(),
        np.concatenate([correct, errors == 0]),
        [1] * len(textbook) + [HYPERPARAMETERS["learner_weight"]] * len(unseen),
    )
    correctness = np.pad(classifier.coef_[0], (0, len(quality) - len(FIGURES)))
    share = HYPERPARAMETERS["ranker_share"]
    weights = share * quality / np.std(learner_rows @ quality)
    weights += (1 - share) * correctness / np.std(learner_rows @ correctness)

    good = np.quantile(textbook_rows[correct] @ weights, 1 - HYPERPARAMETERS["correct_share_good"])
    raw = learner_rows @ weights
    publish(
        workspace.models,
        "sentence-scorer",
        design.files(weights[None], np.zeros(1), "ranker.onnx"),
        data=["fce-edits", "write-and-improve", "gug", "model-written textbook errors"],
        features={"ranker.onnx": FEATURES},
        settings={"knots": _knots(raw, float(good))},
        figures={
            "share_banded_good_or_better": {
                name: round(float(np.mean(values >= good)), 3)
                for name, values in (
                    ("textbook_errors", textbook_rows[~correct] @ weights),
                    ("correct_learner_sentences", raw[errors == 0]),
                    ("learner_sentences_with_errors", raw[errors > 0]),
                )
            }
        },
        hyperparameters=HYPERPARAMETERS,
    )


def _knots(raw: Array, good: float) -> list[list[float]]:
    """The outputs at which the bands begin. Learners' sentences below `good` are shared among
    the three lower bands, and those above it between the two upper ones."""
    lower, upper = np.append(raw[raw < good], good - 0.1), np.append(raw[raw >= good], good + 0.1)
    starts = [raw.min() - 2, *np.quantile(lower, (0.25, 0.62)), good, np.quantile(upper, 0.45)]
    return [np.round([*starts, raw.max() + 1], 4).tolist(), [*BANDS.values(), 1.0]]

"""The models that give corrections and suspects their confidence, and their thresholds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.selecting.choice import Confidences, choose
from draftmark_error_detector.selecting.feature_scaling import log_scaled
from draftmark_error_detector.selecting.rule_features import MATCH_FEATURES, match_features
from draftmark_error_detector.selecting.selection import SELECTOR_FEATURES
from draftmark_error_detector.selecting.suspicion import SUSPICION_FEATURES, suspicion_features
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.error_detector.examples import Example, read_examples
from draftmark_training.error_detector.rule_precision import measure_rules
from draftmark_training.exporting import to_onnx
from draftmark_training.publishing import publish
from draftmark_training.workspace import SEED, Workspace

# A wrong correction is worse than a missed one, so F0.5 is maximised only within these limits.
# They leave a margin, since new text is a little worse than the text that chose them.
_LEAST_PRECISION = 0.75
_MOST_ERRORS_IN_CLEAN_PROSE, _MOST_SUSPECTS_IN_CLEAN_PROSE = 3.2, 4.5  # per 1,000 words
_THRESHOLDS = np.arange(0.4, 0.81, 0.01).round(2).tolist()
# Clean prose teaches that a sentence's only error is probably none, and textbooks that it is one.
_WEIGHTS = {"essays": 1.0, "clean": 0.8, "textbook": 0.7}
_PENALTY, _WIDTH, _PASSES, _NETWORKS = 0.05, 32, 30, 3

Figures = dict[str, float]
Shown = Sequence[Sequence[Edit]]  # for each example


def train(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    examples, lexicon = read_examples(workspace, registry), registry.lexicon
    rule_precision = measure_rules(workspace, registry)
    selector, of_candidates = _fit_selector(examples, lexicon)
    rule_selector, of_matches = _fit_rule_selector(examples, rule_precision, lexicon)
    confidences = list(map(Confidences, of_candidates, of_matches))

    def shown_at(least: float) -> Shown:
        return [
            [
                choice.edit
                for choice in choose(one.corrections, some, least, rule_precision, lexicon)
            ]
            for one, some in zip(examples, confidences, strict=True)
        ]

    least, correction = _best(
        lambda least: _correction_figures(examples, shown_at(least), lexicon),
        _LEAST_PRECISION,
        _MOST_ERRORS_IN_CLEAN_PROSE,
    )
    suspicion, least_suspicion, detection = _fit_suspicion(examples, of_candidates, shown_at(least))
    publish(
        workspace.models,
        "error-detector",
        {
            "selector.onnx": to_onnx(selector),
            "rule_selector.onnx": to_onnx(rule_selector),
            "suspicion.onnx": to_onnx(suspicion),
        },
        data=["fce-edits", "write-and-improve", "cweb", "textbook"],
        features={
            "selector.onnx": SELECTOR_FEATURES,
            "rule_selector.onnx": MATCH_FEATURES,
            "suspicion.onnx": SUSPICION_FEATURES,
        },
        settings={
            "least_confidence": least,
            "least_suspicion": least_suspicion,
            "rule_precision": rule_precision,
        },
        figures={"cross_validated_on_dev": {"correction": correction, "detection": detection}},
        hyperparameters={
            "weights": _WEIGHTS,
            "logistic_c": _PENALTY,
            "networks": _NETWORKS,
            "width": _WIDTH,
            "passes": _PASSES,
        },
    )


def _fit_selector(examples: Sequence[Example], lexicon: Lexicon) -> tuple[Any, list[list[float]]]:
    """The model, and each example's confidences from one that never saw its writer."""
    candidates = [(one, c) for one in examples for c in one.corrections.passes.candidates]
    # In cross-validation these, and the logistic model for suspects, beat boosted trees.
    voters = [("logistic", LogisticRegression(C=_PENALTY, max_iter=300))] + [
        (f"network {n}", MLPClassifier((_WIDTH,), alpha=1, max_iter=_PASSES, random_state=SEED + n))
        for n in range(_NETWORKS)
    ]
    selector, held_out = _fitted(
        VotingClassifier(voters, voting="soft", flatten_transform=False),
        [row for one in examples for row in one.corrections.features],
        [one.is_right(candidate.edit, lexicon) for one, candidate in candidates],
        [one for one, _ in candidates],
    )
    return selector, _split(held_out, [len(one.corrections.features) for one in examples])


def _fit_rule_selector(
    examples: Sequence[Example], rule_precision: Mapping[str, float], lexicon: Lexicon
) -> tuple[Any, list[list[float]]]:
    matches = [(one, match) for one in examples for match in one.corrections.matches]
    selector, held_out = _fitted(
        LogisticRegression(C=_PENALTY, max_iter=300),
        [row for one in examples for row in match_features(one.corrections, rule_precision)],
        [one.is_right(match.edit, lexicon) for one, match in matches],
        [one for one, _ in matches],
    )
    return selector, _split(held_out, [len(one.corrections.matches) for one in examples])


def _split(values: NDArray[Any], sizes: Sequence[int]) -> list[list[float]]:
    return [some.tolist() for some in np.split(values, np.cumsum(sizes)[:-1])]


def _fitted(
    classifier: Any, features: ArrayLike, labels: ArrayLike, sources: Sequence[Example]
) -> tuple[Any, NDArray[Any]]:
    model = Pipeline([("scale", StandardScaler()), ("classify", classifier)])
    rows = log_scaled(features)
    weighted = {"classify__sample_weight": [_WEIGHTS[one.corpus] for one in sources]}
    held_out = cross_val_predict(
        model,
        rows,
        np.asarray(labels),
        groups=[one.writer for one in sources],
        cv=GroupKFold(5),
        method="predict_proba",
        params=weighted,
    )
    return model.fit(rows, labels, **weighted), held_out[:, 1]


def _figures(
    hits: int, proposed: int, wanted: int, alarms: int, examples: Sequence[Example]
) -> Figures:
    clean = (word for one in examples if one.corpus == "clean" for word in one.golds[0].words)
    return {
        "precision": round(hits / max(proposed, 1), 3),
        "recall": round(hits / max(wanted, 1), 3),
        "f0.5": round(1.25 * hits / max(proposed + wanted / 4, 1), 3),
        "in_clean_prose": round(1000 * alarms / sum(word[0].isalnum() for word in clean), 2),
    }


def _correction_figures(examples: Sequence[Example], shown: Shown, lexicon: Lexicon) -> Figures:
    hits = proposed = wanted = alarms = 0
    for one, edits in zip(examples, shown, strict=True):
        if one.corpus == "essays":
            hits += sum(one.is_right(edit, lexicon) for edit in edits)
            proposed += len(edits)
            wanted += sum(change.words is not None for change in one.golds[0].changes)
        alarms += len(edits) * (one.corpus == "clean")
    return _figures(hits, proposed, wanted, alarms, examples)


def _fit_suspicion(
    examples: Sequence[Example], confidences: Sequence[Sequence[float]], shown: Shown
) -> tuple[Any, float, Figures]:
    hits = flagged = wanted = 0
    rows, labels, sources = [], [], []
    for one, some, edits in zip(examples, confidences, shown, strict=True):
        gold, corrected = (
            {place for start, end, _ in spans for place in range(start, max(end, start + 1))}
            for spans in (one.golds[0].changes, edits)
        )
        if one.corpus == "essays":
            hits += len(gold & corrected)
            flagged += len(corrected)
            wanted += len(gold)
        for place, row in suspicion_features(one.corrections, some, edits).items():
            rows.append(row)
            labels.append(place in gold)
            sources.append(one)
    logistic = LogisticRegression(C=_PENALTY, max_iter=300)
    model, probabilities = _fitted(logistic, rows, labels, sources)
    corpora, wrong = np.array([one.corpus for one in sources]), np.array(labels)

    def figures_at(least: float) -> Figures:
        suspected = probabilities >= least
        in_essays = wrong[suspected & (corpora == "essays")]
        alarms = int((suspected & (corpora == "clean")).sum())
        found = hits + int(in_essays.sum())
        return _figures(found, flagged + len(in_essays), wanted, alarms, examples)

    return model, *_best(figures_at, 0, _MOST_SUSPECTS_IN_CLEAN_PROSE)


def _best(
    figures_at: Callable[[float], Figures], least_precision: float, most_alarms: float
) -> tuple[float, Figures]:
    figures = {threshold: figures_at(threshold) for threshold in _THRESHOLDS}

    def merit(threshold: float) -> tuple[bool, float]:
        here = figures[threshold]
        allowed = here["precision"] >= least_precision and here["in_clean_prose"] <= most_alarms
        # The curve is flat and noisy, so its peak is found after smoothing.
        near = [one["f0.5"] for other, one in figures.items() if abs(other - threshold) < 0.035]
        return allowed, sum(near) / len(near) if allowed else threshold

    best = max(figures, key=merit)
    return best, figures[best]

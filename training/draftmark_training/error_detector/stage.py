"""The two models that give corrections and suspects their confidence, and their thresholds.

They are fitted on the dev essays, because the editor knows its training essays too well.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.segmentation import segment
from draftmark_error_detector.edits import Edit, applied
from draftmark_error_detector.proposing.corrector import Corrections, Corrector
from draftmark_error_detector.selecting.feature_scaling import log_scaled
from draftmark_error_detector.selecting.selection import SELECTOR_FEATURES, select
from draftmark_error_detector.selecting.suspicion import SUSPICION_FEATURES, suspicion_features
from draftmark_training.corpora.corrections import CorrectedSentence, corrected_sentences
from draftmark_training.corpora.learners import LearnerEssay, read_learners
from draftmark_training.corpora.prose import read_clean_web_prose
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.exporting import to_onnx
from draftmark_training.publishing import publish
from draftmark_training.workspace import SEED, Workspace

# A wrong correction is worse than a missed one, so F0.5 is maximised only within these limits.
_LEAST_PRECISION = 0.70
_MOST_ERRORS_IN_CLEAN_PROSE, _MOST_SUSPECTS_IN_CLEAN_PROSE = 4.2, 8.0  # per 1,000 words
_THRESHOLDS = np.arange(0.3, 0.96, 0.01).round(2).tolist()
_MOST_COMBINED = 6
# At full weight, clean prose teaches that a sentence's only error is probably none.
_CLEAN_WEIGHT = 0.1


class Judged(NamedTuple):
    gold: CorrectedSentence
    corrections: Corrections
    right: list[bool]
    writer: str
    clean: bool


def train(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    essays = read_learners(workspace.data, "dev")
    prose = read_clean_web_prose(workspace.data, "dev")
    essays += [LearnerEssay(text, (), f"clean {index}") for index, text in enumerate(prose)]
    registry.prefetch(essay.text for essay in essays)
    corrector = Corrector(registry)
    judged = []
    for essay in essays:
        golds = corrected_sentences(essay, registry.lexicon)
        sentences = segment(essay.text).words
        for corrections, gold in zip(
            corrector(sentences, [frozenset()] * len(golds)), golds, strict=True
        ):
            right = [
                is_right(c.edit, gold, registry.lexicon) for c in corrections.passes.candidates
            ]
            judged.append(
                Judged(gold, corrections, right, essay.writer, essay.writer.startswith("clean"))
            )

    rows = np.array([row for one in judged for row in one.corrections.features], dtype=np.float32)
    labels = np.array([hit for one in judged for hit in one.right])
    writers = [one.writer for one in judged for _ in one.right]
    # In cross-validation these, and the logistic model for suspects, beat boosted trees.
    voters = [("logistic", LogisticRegression(C=0.05, max_iter=300))] + [
        (f"network {n}", MLPClassifier((32,), alpha=1, max_iter=30, random_state=SEED + n))
        for n in range(3)
    ]
    committee = VotingClassifier(voters, voting="soft", flatten_transform=False)
    selector, held_out = _fitted(committee, rows, labels, writers)
    confidences = np.split(held_out, np.cumsum([len(one.right) for one in judged])[:-1])
    least, correction = _least_confidence(judged, confidences)
    suspecter, suspicion, detection = _fit_suspicion(judged, confidences, least)
    publish(
        workspace.models,
        "error-detector",
        {"selector.onnx": to_onnx(selector), "suspicion.onnx": to_onnx(suspecter)},
        data=["fce-edits", "write-and-improve", "cweb"],
        features={"selector.onnx": SELECTOR_FEATURES, "suspicion.onnx": SUSPICION_FEATURES},
        settings={"least_confidence": least, "least_suspicion": suspicion},
        figures={"cross_validated_on_dev": {"correction": correction, "detection": detection}},
    )


def _fitted(
    classifier: Any, features: ArrayLike, labels: ArrayLike, writers: Sequence[str]
) -> tuple[Any, NDArray[Any]]:
    """A fitted model, and each row's probability from one that never saw its writer."""
    model = Pipeline([("scale", StandardScaler()), ("classify", classifier)])
    rows = log_scaled(features)
    weights = [_CLEAN_WEIGHT if writer.startswith("clean") else 1 for writer in writers]
    weighted = {"classify__sample_weight": weights}
    held_out = cross_val_predict(
        model,
        rows,
        labels,
        groups=writers,
        cv=GroupKFold(5),
        method="predict_proba",
        params=weighted,
    )
    return model.fit(rows, labels, **weighted), held_out[:, 1]


def is_right(edit: Edit, gold: CorrectedSentence, lexicon: Lexicon) -> bool:
    """Whether the edit does just what some of the annotator's edits near it do."""

    def outcome(edits: Sequence[Edit]) -> list[tuple[str, bool]]:
        return [(lexicon.neutral(word), word[0].isupper()) for word in applied(gold.words, edits)]

    wide = Edit(edit.start - 1, edit.end + 1, ())
    near = [Edit(s, e, words) for s, e, words in gold.changes if words is not None]
    near = [other for other in near if other.touches(wide)][:_MOST_COMBINED]
    mine = outcome([edit])
    return any(
        outcome(some) == mine
        for size in range(1, len(near) + 1)
        for some in combinations(near, size)
    )


def _f_half(hits: int, proposed: int, wanted: int) -> dict[str, float]:
    return {
        "precision": round(hits / max(proposed, 1), 3),
        "recall": round(hits / max(wanted, 1), 3),
        "f0.5": round(1.25 * hits / max(proposed + wanted / 4, 1), 3),
    }


def _per_thousand(count: int, judged: Sequence[Judged]) -> float:
    words = sum(word[0].isalnum() for one in judged if one.clean for word in one.gold.words)
    return round(1000 * count / words, 2)


def _least_confidence(
    judged: Sequence[Judged], confidences: Sequence[NDArray[Any]]
) -> tuple[float, dict[str, float]]:
    shown = [
        (confidence, one.right[one.corrections.passes.candidates.index(candidate)], one.clean)
        for one, own in zip(judged, confidences, strict=True)
        for candidate, confidence in select(one.corrections.passes.candidates, own.tolist(), 0)
    ]
    wanted = sum(change.words is not None for one in judged for change in one.gold.changes)
    figures = {}
    for least in _THRESHOLDS:
        kept = [right for confidence, right, clean in shown if confidence >= least and not clean]
        alarms = sum(confidence >= least and clean for confidence, _, clean in shown)
        figures[least] = _f_half(sum(kept), len(kept), wanted)
        figures[least]["in_clean_prose"] = _per_thousand(alarms, judged)
    return _best(figures, _LEAST_PRECISION, _MOST_ERRORS_IN_CLEAN_PROSE)


def _fit_suspicion(
    judged: Sequence[Judged], confidences: Sequence[NDArray[Any]], least_confidence: float
) -> tuple[Any, float, dict[str, float]]:
    hits = flagged = wanted = 0
    found = []
    for one, own in zip(judged, confidences, strict=True):
        chosen = select(one.corrections.passes.candidates, own.tolist(), least_confidence)
        shown = [candidate.edit for candidate, _ in chosen]
        gold, corrected = (
            {place for start, end, _ in spans for place in range(start, max(end, start + 1))}
            for spans in (one.gold.changes, shown)
        )
        if not one.clean:
            hits, flagged, wanted = (
                hits + len(gold & corrected),
                flagged + len(corrected),
                wanted + len(gold),
            )
        features = suspicion_features(one.corrections, own.tolist(), shown)
        found += [(row, place in gold, one.clean, one.writer) for place, row in features.items()]
    rows, wrong, clean, writers = map(np.array, zip(*found, strict=True))
    model, probs = _fitted(LogisticRegression(C=0.05, max_iter=300), rows, wrong, writers.tolist())
    figures = {}
    for least in _THRESHOLDS:
        suspected = (probs >= least) & ~clean
        figures[least] = _f_half(
            hits + int(wrong[suspected].sum()), flagged + int(suspected.sum()), wanted
        )
        figures[least]["in_clean_prose"] = _per_thousand(int(clean[probs >= least].sum()), judged)
    return model, *_best(figures, 0, _MOST_SUSPECTS_IN_CLEAN_PROSE)


def _best(
    figures: dict[float, dict[str, float]], least_precision: float, most_alarms: float
) -> tuple[float, dict[str, float]]:
    def merit(threshold: float) -> tuple[bool, float]:
        own = figures[threshold]
        allowed = own["precision"] >= least_precision and own["in_clean_prose"] <= most_alarms
        # The curve is flat and noisy, so its peak is found after smoothing.
        near = [one["f0.5"] for other, one in figures.items() if abs(other - threshold) < 0.065]
        return allowed, sum(near) / len(near) if allowed else threshold

    best = max(figures, key=merit)
    return best, figures[best]

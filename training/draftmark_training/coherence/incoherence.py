"""Fit the model that calls a whole text incoherent, on essays that the order model never saw."""

import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_coherence.flow import FEWEST_SENTENCES_TO_FLAG
from draftmark_coherence.incoherence import Array, incoherence_features, summary_of
from draftmark_coherence.order import OrderMaps, transition_features
from draftmark_coherence.profiles import Profile
from draftmark_training.scrambles import shuffled_inside

# No corpus has more than this share of its real essays called incoherent.
INCOHERENT_SHARE = 0.01
_STRENGTH = 0.05  # chosen by cross-validation


class IncoherenceModel(NamedTuple):
    model: Any
    usual: Array
    threshold: float
    caught: list[float]  # for each corpus, the share of shuffled essays that are flagged


def fit_incoherence(
    predict: Callable[[Any], Any],
    maps: OrderMaps,
    corpora: Sequence[Sequence[list[Profile]]],
    rng: random.Random,
) -> IncoherenceModel:
    found = []
    for corpus, essays in enumerate(corpora):
        for number, essay in enumerate(essays):
            if len(essay) >= FEWEST_SENTENCES_TO_FLAG:
                shuffles = rng.sample(essay, len(essay)), shuffled_inside(essay, rng)
                for order in (essay, *shuffles):
                    rows = transition_features(order, maps)
                    summary = summary_of(rows, predict(rows))
                    found.append((summary, len(rows), order is not essay, corpus, number))
    summaries, lengths, shuffled, sources, groups = map(np.array, zip(*found, strict=True))
    usual = summaries.mean(0)
    features = [
        incoherence_features(summary, usual, n)
        for summary, n in zip(summaries, lengths, strict=True)
    ]
    model = make_pipeline(StandardScaler(), LogisticRegression(C=_STRENGTH, max_iter=500))
    # Each corpus counts alike, however many essays it has.
    weights = {
        "logisticregression__sample_weight": 1
        / np.bincount(sources)[sources]
        * len(found)
        / len(corpora)
    }
    probs = cross_val_predict(
        model,
        features,
        shuffled,
        groups=groups,
        cv=GroupKFold(5),
        method="predict_proba",
        params=weights,
    )[:, 1]
    each = [sources == corpus for corpus in range(len(corpora))]
    threshold = max(np.quantile(probs[corpus & ~shuffled], 1 - INCOHERENT_SHARE) for corpus in each)
    caught = [round(float(np.mean(probs[corpus & shuffled] > threshold)), 3) for corpus in each]
    return IncoherenceModel(
        model.fit(features, shuffled, **weights), usual, round(float(threshold), 4), caught
    )

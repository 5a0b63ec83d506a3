"""Fit the model of order on real essays against shuffled and spliced ones."""

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_coherence.order import (
    SHUFFLED,
    SPLICED,
    WRITTEN,
    OrderMaps,
    Rows,
    descriptions,
    transition_features,
)
from draftmark_coherence.profiles import Profile
from draftmark_training.scrambles import shuffled_inside, spliced
from draftmark_training.workspace import SEED

# Chosen on the dev essays.
_SMALL_DIMENSIONS, _WIDTH, _PENALTY = 80, 256, 0.1
_PASSES, _AVERAGED_PASSES = 7, 4
_SHUFFLES, _SPLICES = 2, 4
HYPERPARAMETERS = {"width": _WIDTH, "penalty": _PENALTY, "passes": _PASSES}


def fit_maps(essays: Sequence[list[Profile]]) -> OrderMaps:
    vectors = [np.stack([profile.vector for profile in essay]) for essay in essays]
    size = min(_SMALL_DIMENSIONS, vectors[0].shape[1])
    projection = PCA(size, random_state=SEED).fit(np.vstack(vectors)).components_.T
    centred = [(rows - rows.mean(0)) @ projection for rows in vectors]
    succession = Ridge(100, fit_intercept=False).fit(
        np.vstack([rows[:-1] for rows in centred]), np.vstack([rows[1:] for rows in centred])
    )
    position = Ridge(30, fit_intercept=False).fit(
        np.vstack(list(map(descriptions, essays))),
        np.concatenate([np.linspace(-0.5, 0.5, len(essay)) for essay in essays]),
    )
    arrays = projection, succession.coef_.T, position.coef_
    return OrderMaps(*(np.ascontiguousarray(array, dtype=np.float32) for array in arrays))


def fit_order(
    corpora: Sequence[Sequence[list[Profile]]], maps: OrderMaps, rng: random.Random
) -> Pipeline:
    """A spliced sentence comes from the essay's own corpus, where it is hardest to see."""
    parts, labels = zip(
        *(e for corpus in corpora for e in _examples(corpus, maps, rng)), strict=True
    )
    rows = np.vstack(parts)
    scaler = StandardScaler().fit(rows)
    # At unit variance, rare flags and the many vector columns would drown out the rest.
    scaler.scale_[((rows == 0) | (rows == 1)).all(0)] = 0.5
    scaler.scale_[-3 * maps.projection.shape[1] :] *= 2
    rows = scaler.transform(rows, copy=False)
    network = MLPClassifier(
        (_WIDTH,), alpha=_PENALTY, batch_size=min(512, len(rows)), random_state=SEED
    )
    kept = []
    for _ in range(_PASSES):
        network.partial_fit(rows, np.concatenate(labels), classes=[WRITTEN, SHUFFLED, SPLICED])
        kept.append([layer.copy() for layer in (*network.coefs_, *network.intercepts_)])
    averaged = [np.mean(layers, axis=0) for layers in zip(*kept[-_AVERAGED_PASSES:], strict=True)]
    network.coefs_, network.intercepts_ = averaged[:2], averaged[2:]
    return make_pipeline(scaler, network)


def _examples(
    essays: Sequence[list[Profile]], maps: OrderMaps, rng: random.Random
) -> Iterator[tuple[Rows, list[int]]]:
    for essay in essays:
        yield transition_features(essay, maps), [WRITTEN] * (len(essay) - 1)
        for round_ in range(_SHUFFLES):
            places = list(range(len(essay)))
            order = shuffled_inside(places, rng) if round_ else rng.sample(places, len(places))
            moved = [row for row, (a, b) in enumerate(pairwise(order)) if b != a + 1]
            kept = rng.sample(moved, len(moved) // _SHUFFLES)
            yield (
                transition_features([essay[i] for i in order], maps)[kept],
                [SHUFFLED] * len(kept),
            )
        for _ in range(_SPLICES):
            donor = rng.choice(essays)
            if donor is not essay:
                mixed, place = spliced(essay, donor, rng)
                # The transitions beside the break are sound, and the model must learn that too.
                rows = [
                    place - 1,
                    place,
                    *(
                        row
                        for row in (place - 2, place + 1)
                        if 0 <= row < len(essay) and rng.random() < 0.3
                    ),
                ]
                yield (
                    transition_features(mixed, maps)[rows],
                    [SPLICED, SPLICED, WRITTEN, WRITTEN][: len(rows)],
                )

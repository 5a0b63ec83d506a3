"""Fit the network that ranks an essay's order above the same sentences in another order.

It scores each transition, and an order's score is their mean. The shuffles are new in each epoch.
"""

import random
from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from torch import Tensor, nn

from draftmark_coherence.order import OrderMaps, transition_features
from draftmark_coherence.profiles import Profile
from draftmark_training.scrambles import shuffled, shuffled_inside
from draftmark_training.workspace import SEED

Paragraphs = list[list[Profile]]

# Chosen on the dev essays.
EPOCHS, WIDTH, PEAK_RATE, DROPOUT = 4, 256, 1e-3, 0.2
_ESSAYS_A_BATCH = 16
HYPERPARAMETERS = {"epochs": EPOCHS, "width": WIDTH, "peak_rate": PEAK_RATE, "dropout": DROPOUT}


def fit_ranker(
    essays: Sequence[Paragraphs], maps: OrderMaps, scaler: StandardScaler, rng: random.Random
) -> Pipeline:
    torch.manual_seed(SEED)
    hidden, output = nn.Linear(scaler.n_features_in_, WIDTH), nn.Linear(WIDTH, 1)
    network = nn.Sequential(nn.Dropout(DROPOUT), hidden, nn.ReLU(), output)
    optimiser = torch.optim.AdamW(network.parameters(), PEAK_RATE, weight_decay=0.1)

    def margins(essay: Paragraphs) -> Tensor:
        rows = np.stack([transition_features(order, maps) for order in _orders(essay, rng)])
        scaled = torch.tensor((rows - scaler.mean_) / scaler.scale_, dtype=torch.float32)
        # Like any evidence, that of an order grows with the square root of its length.
        scores: Tensor = network(scaled).sum((1, 2)) / rows.shape[1] ** 0.5
        return scores[0] - scores[1:]

    queue = [essay for _ in range(EPOCHS) for essay in rng.sample(essays, len(essays))]
    for start in range(0, len(queue), _ESSAYS_A_BATCH):
        optimiser.param_groups[0]["lr"] = PEAK_RATE * (1 - start / len(queue))
        batch = torch.cat([margins(essay) for essay in queue[start : start + _ESSAYS_A_BATCH]])
        torch.autograd.backward(nn.functional.softplus(-batch).mean())
        optimiser.step()
        optimiser.zero_grad()
    return make_pipeline(scaler, _exportable(hidden, output))


def _orders(essay: Paragraphs, rng: random.Random) -> list[list[Profile]]:
    """As written, shuffled inside, and then with its paragraphs or all its sentences moved."""
    written = list(chain(*essay))
    if len(essay) > 2 and rng.random() < 0.6:
        moved = list(chain(*(essay[::-1] if rng.random() < 0.5 else shuffled(essay, rng))))
    else:
        moved = shuffled(written, rng)
    return [written, shuffled_inside(written, rng), shuffled_inside(written, rng), moved]


def _exportable(*layers: nn.Linear) -> MLPRegressor:
    model = MLPRegressor(hidden_layer_sizes=(WIDTH,))
    model.partial_fit(np.zeros((1, layers[0].in_features)), [0])
    model.coefs_ = [layer.weight.detach().numpy().T for layer in layers]
    model.intercepts_ = [layer.bias.detach().numpy() for layer in layers]
    return model

"""Take the attention heads and inner units that matter least out of a fitted encoder.

It is Optimal Brain Surgeon by whole units (ZipLM, Kurtic et al. 2023): those that stay are refitted
to stand in for those that go. The harm is weighed by how much the loss cares about each output, so
that layers can be compared.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, nn

from draftmark_training.encoders.precision import mixed_precision
from draftmark_training.encoders.transformer import Layer, Transformer, set_weights

Batch = TypeVar("Batch")

_DAMPING = 1e-3
# Inner units go in groups that cost as much as a head does, which also suits the int8 kernels.
_INNER_UNITS_A_HEAD_ROW = 2


class _Moments(NamedTuple):
    inputs: Tensor  # with a constant one, for the bias
    gradients: Tensor


class _Surgery:
    """A linear layer from which inputs are taken away, `size` of them at a time."""

    def __init__(self, layer: nn.Linear, moments: _Moments, size: int, *, adjacent: bool) -> None:
        self.kept = torch.arange(layer.in_features)
        self.weights = torch.cat([layer.weight, layer.bias[:, None]], 1).detach().double()
        damping = _DAMPING * moments.inputs.diag().mean() * torch.eye(len(moments.inputs))
        self._inverse = torch.linalg.inv((moments.inputs + damping).double())
        self._gradients = moments.gradients.double()
        self._size, self._adjacent = size, adjacent
        self._choose()

    def cut(self) -> None:
        going, inverse = self._next, self._inverse
        staying = torch.ones(len(inverse), dtype=torch.bool).index_fill(0, going, False)
        shares = torch.linalg.solve(inverse[going][:, going], inverse[going][:, staying])
        self.weights = self.weights[:, staying] - self.weights[:, going] @ shares
        self._inverse = inverse[staying][:, staying] - inverse[staying][:, going] @ shares
        self.kept = self.kept[staying[:-1]]
        self._choose()

    def _choose(self) -> None:
        count = len(self.kept)
        if count <= self._size:
            self.harm = math.inf
            return
        if self._adjacent:
            groups = list(torch.arange(count).view(-1, self._size))
        else:
            each = (self.weights * (self._gradients @ self.weights)).sum(0) / self._inverse.diag()
            groups = [each[:-1].argsort()[: self._size]]
        self._next = min(groups, key=self._harm_of)
        self.harm = self._harm_of(self._next)

    def _harm_of(self, going: Tensor) -> float:
        weights = self.weights[:, going]
        weighed = weights.T @ self._gradients @ weights
        return float(torch.linalg.solve(self._inverse[going][:, going], weighed).trace())


def prune(
    body: Transformer, loss: Callable[[Batch], Tensor], batches: Sequence[Batch], share: float
) -> None:
    """Leaves `share` of the weights that the base model's layers had."""
    layers = [layer for layer in body.layers if isinstance(layer, Layer)]
    moments = _moments(
        [one for layer in layers for one in (layer.attended, layer.output)], loss, batches
    )
    size = layers[0].head_width
    heads = [_Surgery(one.attended, moments[one.attended], size, adjacent=True) for one in layers]
    inner = [
        _Surgery(one.output, moments[one.output], _INNER_UNITS_A_HEAD_ROW * size, adjacent=False)
        for one in layers
    ]
    for _ in range(math.ceil((body.size - share * body.base_size) / (4 * size * body.width))):
        least = min(heads + inner, key=lambda surgery: surgery.harm)
        # Every layer keeps one head and one group of inner units.
        if least.harm < math.inf:
            least.cut()
    for layer, head_surgery, inner_surgery in zip(layers, heads, inner, strict=True):
        rows = torch.cat([head_surgery.kept + n * layer.attended.in_features for n in range(3)])
        for before, kept, after, weights in (
            (layer.query_key_value, rows, layer.attended, head_surgery.weights.float()),
            (layer.intermediate, inner_surgery.kept, layer.output, inner_surgery.weights.float()),
        ):
            set_weights(before, before.weight[kept], before.bias[kept])
            set_weights(after, weights[:, :-1], weights[:, -1])


def _moments(
    layers: Sequence[nn.Linear], loss: Callable[[Batch], Tensor], batches: Sequence[Batch]
) -> dict[nn.Linear, _Moments]:
    moments = {
        one: _Moments(*(torch.zeros(n, n) for n in (one.in_features + 1, one.out_features)))
        for one in layers
    }

    def add(layer: nn.Linear, inputs: Tensor, gradients: Tensor) -> None:
        gradients = gradients.flatten(0, -2)
        # Padding has no gradient.
        rows = nn.functional.pad(inputs.flatten(0, -2)[gradients.any(1)], (0, 1), value=1)
        for total, side in zip(moments[layer], (rows, gradients), strict=True):
            total.addmm_(side.float().T, side.float())

    def watch(layer: nn.Linear, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        output.register_hook(partial(add, layer, inputs[0].detach()))  # type: ignore[no-untyped-call]

    hooks = [layer.register_forward_hook(watch) for layer in layers]
    for batch in batches:
        with mixed_precision():
            value = loss(batch)
        torch.autograd.grad(value, layers[0].bias)
    for hook in hooks:
        hook.remove()
    return moments

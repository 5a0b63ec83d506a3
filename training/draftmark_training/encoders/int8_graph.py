"""Write a network as an int8 ONNX graph, and read its weights back.

The graph is built directly, because tracing and then quantising leaves attention unfused and
renames the weights.

Activation scales are fixed, so a graph takes many sentences in a row and none affects another.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from draftmark_training.encoders.transformer import Layer, Transformer, take_shapes

FLOAT, INTEGER = TensorProto.FLOAT, TensorProto.INT64
# For the manifest of a model that has such a graph.
GRAPH_SETTINGS = {"never_saturates": True}
_FUSED = frozenset({"MatMulIntegerToFloat", "MultiHeadAttention"})


class Int8Graph:
    """Values are named by strings. Stored weights keep the names that the network gives them."""

    def __init__(self, network: nn.Module, ranges: Mapping[nn.Module, Tensor]) -> None:
        """`ranges` gives the lowest and highest input, by channel, of each linear layer."""
        self._ranges = ranges
        self._names = {id(value): name for name, value in network.named_parameters()}
        self._numbers = itertools.count()
        self._nodes: list[onnx.NodeProto] = []
        self._stored: dict[str, NDArray[Any]] = {}

    def ops(self, kind: str, count: int, *inputs: str, **attributes: Any) -> list[str]:
        outputs = [f"{kind}_{next(self._numbers)}" for _ in range(count)]
        domain = "com.microsoft" if kind in _FUSED else ""
        self._nodes.append(helper.make_node(kind, inputs, outputs, domain=domain, **attributes))
        return outputs

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def constant(self, value: Any) -> str:
        array = np.array(value)
        name = f"constant_{len(self._stored)}"
        self._stored[name] = array.astype(np.float32 if array.dtype.kind == "f" else np.int64)
        return name

    def weight(self, parameter: Tensor) -> str:
        name = self._names[id(parameter)]
        self._stored[name] = parameter.detach().numpy()
        return name

    def part(self, value: str, start: int, end: int | None, axis: int = 0) -> str:
        limits = (start, 2**31 if end is None else end, axis)
        return self.op("Slice", value, *(self.constant([limit]) for limit in limits))

    def linear(self, value: str, layer: nn.Linear) -> str:
        bias = self.weight(layer.bias)
        # A few channels are far larger than the rest. Part of their size is moved into the weights,
        # so that the others keep their precision (SmoothQuant, Xiao et al. 2023).
        ranges = self._ranges[layer].numpy()
        name = self._names[id(layer.weight)]
        sizes = np.abs(ranges).max(0)
        shrink = np.sqrt(np.median(sizes) / np.maximum(sizes, np.median(sizes)))
        low, high = min(0, (ranges[0] * shrink).min()), max(0, (ranges[1] * shrink).max())
        step = max(float(high - low), 1e-6) / 255
        self._stored[f"{name}.shrink"] = shrink
        self._stored[f"{name}.zero"] = np.array(round(-low / step), dtype=np.uint8)
        scale, zero = self.constant(step), f"{name}.zero"
        rounded = self.op("QuantizeLinear", self.op("Mul", value, f"{name}.shrink"), scale, zero)
        weight, weight_scale = self._quantised(layer.weight, shrink)
        return self.op("MatMulIntegerToFloat", rounded, weight, scale, weight_scale, zero, "", bias)

    def activated(self, value: str, layer: nn.Linear) -> str:
        return self.op("Gelu", self.linear(value, layer))

    def norm(self, value: str, layer: nn.LayerNorm) -> str:
        weights = self.weight(layer.weight), self.weight(layer.bias)
        return self.op("LayerNormalization", value, *weights, epsilon=layer.eps)

    def transformer(self, body: Transformer, extra: str | None = None) -> list[str]:
        """Every layer's states, each of shape [1, pieces, width].

        It reads the inputs `ids` and `positions`, for each piece, and each sentence's `lengths`.
        """
        table, scale = self._quantised(body.pieces)
        rows = self.op("Cast", self.op("Gather", table, "ids"), to=FLOAT)
        scales = self.op("Unsqueeze", self.op("Gather", scale, "ids"), self.constant([1]))
        positions = self.op("Gather", self.weight(body.positions), "positions")
        embedded = self.op("Add", self.op("Mul", rows, scales), positions)
        if extra:
            embedded = self.op("Add", embedded, extra)
        states = [self.norm(self.op("Unsqueeze", embedded, self.constant([0])), body.norm)]
        for layer in body.layers:
            assert isinstance(layer, Layer)
            projected = self.linear(states[-1], layer.query_key_value)
            attends = partial(self._attends, layer.heads)
            context = self.by_sentence(attends, [projected], "lengths", axis=1)
            attended = self.op("Add", self.linear(context, layer.attended), states[-1])
            mixed = self.norm(attended, layer.attended_norm)
            inner = self.linear(self.activated(mixed, layer.intermediate), layer.output)
            states.append(self.norm(self.op("Add", inner, mixed), layer.output_norm))
        return states[1:]

    def _attends(self, heads: int, projected: str) -> str:
        parts = self.ops("Split", 3, projected, axis=2, num_outputs=3)
        return self.op("MultiHeadAttention", *parts, num_heads=heads)

    def by_sentence(
        self,
        build: Callable[..., str],
        values: Sequence[str],
        lengths: str,
        axis: int = 0,
        kind: int = FLOAT,
    ) -> str:
        """A sentence at a time, so that its sums are the same whatever lies beside it."""
        start = len(self._nodes)
        names = [f"{value}_sentence_{start}" for value in values]
        given = [helper.make_tensor_value_info(name, FLOAT, None) for name in names]
        made = helper.make_tensor_value_info(build(*names), kind, None)
        body = helper.make_graph(self._nodes[start:], "sentence", given, [made])
        del self._nodes[start:]
        split = [self.op("SplitToSequence", value, lengths, axis=axis) for value in values]
        return self.op("ConcatFromSequence", self.op("SequenceMap", *split, body=body), axis=axis)

    def at_positions(self, states: str, positions: str) -> str:
        return self.op("Gather", self.op("Squeeze", states, self.constant([0])), positions)

    def serialise(self, inputs: list[str], outputs: Mapping[str, tuple[str, int]]) -> bytes:
        """`inputs` are integer vectors. `outputs` maps each name to its value and element type."""
        for name, (value, _) in outputs.items():
            self._nodes.append(helper.make_node("Identity", [value], [name]))
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info(name, INTEGER, [None]) for name in inputs],
            [
                helper.make_tensor_value_info(name, kind, None)
                for name, (_, kind) in outputs.items()
            ],
            [numpy_helper.from_array(array, name) for name, array in self._stored.items()],
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return bytes(
            helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString()
        )

    def _quantised(self, parameter: Tensor, shrink: NDArray[Any] | float = 1.0) -> tuple[str, str]:
        """Symmetric, with a scale for each output channel or each row of embeddings."""
        name, values = self._names[id(parameter)], parameter.detach().numpy() / shrink
        largest = np.abs(values).max(1)
        if name.endswith(".weight"):
            # Without VNNI, x86 adds each two neighbouring products in 16 bits. They always fit if
            # the two weights together do.
            pairs = np.add.reduceat(values, range(0, values.shape[1], 2), axis=1)
            largest = np.maximum(largest, np.abs(pairs).max(1))
        scale = np.maximum(largest, 1e-8) / 127
        rounded = np.rint(values / scale[:, None]).astype(np.int8)
        self._stored[name] = rounded.T if name.endswith(".weight") else rounded
        self._stored[f"{name}.scale"] = scale.astype(np.float32)
        return name, f"{name}.scale"


def load_int8_weights(network: nn.Module, path: Path) -> None:
    """Float checkpoints are not kept, so further training starts from the published weights."""
    stored = {
        # The bundled graphs have other names for the two feed-forward layers.
        tensor.name.replace(".widen.", ".intermediate.").replace(
            ".narrow.", ".output."
        ): numpy_helper.to_array(tensor)
        for tensor in onnx.load(path).graph.initializer
    }
    weights = {}
    for name, _ in network.named_parameters():
        values = stored[name]
        if values.dtype == np.int8:
            matrix = values.T if name.endswith(".weight") else values
            values = matrix * stored[f"{name}.scale"][:, None] * stored.get(f"{name}.shrink", 1)
        weights[name] = torch.tensor(values)
    take_shapes(network, weights)
    # A head that has gained labels keeps its rows for the earlier ones.
    with torch.no_grad():
        for name, parameter in network.named_parameters():
            rows = min(len(parameter), len(weights[name]))
            parameter[:rows] = weights[name][:rows]

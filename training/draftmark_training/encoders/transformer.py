"""The BERT-shaped body that both encoders share."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import cast

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from torch import Tensor, nn


def base_folder(base: str) -> Path:
    if Path(base).is_dir():
        return Path(base)
    files = ["config.json", "model.safetensors", "tokenizer.json"]
    return Path(snapshot_download(base, allow_patterns=files))


def base_weights(folder: Path) -> dict[str, Tensor]:
    weights = load_file(folder / "model.safetensors")
    return {name.removeprefix("roberta."): value for name, value in weights.items()}


class Layer(nn.Module):
    def __init__(self, width: int, inner: int, heads: int, epsilon: float) -> None:
        super().__init__()
        self.head_width = width // heads
        self.query_key_value = nn.Linear(width, 3 * width)
        self.attended = nn.Linear(width, width)
        self.attended_norm = nn.LayerNorm(width, epsilon)
        self.intermediate = nn.Linear(width, inner)
        self.output = nn.Linear(inner, width)
        self.output_norm = nn.LayerNorm(width, epsilon)

    @property
    def heads(self) -> int:
        return self.attended.in_features // self.head_width

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        batch, length, _ = states.shape
        projected = self.query_key_value(states).view(batch, length, 3, self.heads, -1)
        query, key, value = projected.permute(2, 0, 3, 1, 4)
        # On a CPU and sentence-sized inputs this trains a third faster than fused attention.
        scores = query @ key.transpose(-1, -2) * self.head_width**-0.5 + mask
        context = (scores.softmax(-1) @ value).transpose(1, 2).reshape(batch, length, -1)
        states = self.attended_norm(states + self.attended(context))
        inner = nn.functional.gelu(self.intermediate(states))
        return cast(Tensor, self.output_norm(states + self.output(inner)))


class Transformer(nn.Module):
    """A pretrained encoder with frozen piece embeddings."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        config = json.loads((folder / "config.json").read_text())
        weights = base_weights(folder)
        self.width: int = config["hidden_size"]
        epsilon = config["layer_norm_eps"]
        first_position = 2 if config["model_type"] == "roberta" else 0
        positions = weights["embeddings.position_embeddings.weight"][first_position:]
        self.pieces = nn.Parameter(weights["embeddings.word_embeddings.weight"], False)
        self.positions = nn.Parameter(
            positions + weights["embeddings.token_type_embeddings.weight"][0], False
        )
        self.norm = nn.LayerNorm(self.width, epsilon)
        load_part(self.norm, weights, "embeddings.LayerNorm")
        self.layers = nn.ModuleList()
        for index in range(config["num_hidden_layers"]):
            layer = Layer(
                self.width, config["intermediate_size"], config["num_attention_heads"], epsilon
            )
            source = f"encoder.layer.{index}"
            projections = (f"{source}.attention.self.{name}" for name in ("query", "key", "value"))
            load_part(layer.query_key_value, weights, *projections)
            load_part(layer.attended, weights, f"{source}.attention.output.dense")
            load_part(layer.attended_norm, weights, f"{source}.attention.output.LayerNorm")
            load_part(layer.intermediate, weights, f"{source}.intermediate.dense")
            load_part(layer.output, weights, f"{source}.output.dense")
            load_part(layer.output_norm, weights, f"{source}.output.LayerNorm")
            self.layers.append(layer)
        self.base_size = self.size

    @property
    def size(self) -> int:
        """The weights that each piece is multiplied by."""
        return sum(weight.numel() for weight in self.layers.parameters() if weight.dim() > 1)

    def freeze(self, share: float) -> None:
        """The lowest layers gain little from training, and need no gradients."""
        self.norm.requires_grad_(False)
        self.layers[: round(len(self.layers) * share)].requires_grad_(False)

    def forward(self, ids: Tensor, extra: Tensor | float = 0.0) -> list[Tensor]:
        """Every layer's states. `ids` is padded with -1; `extra` is added to the embeddings."""
        mask = (ids < 0)[:, None, None, :].to(torch.bfloat16) * -1e4
        states = [self.norm(self.pieces[ids] + self.positions[: ids.shape[1]] + extra)]
        for layer in self.layers:
            states.append(layer(states[-1], mask))
        return states[1:]


def load_part(module: nn.Module, weights: dict[str, Tensor], *sources: str) -> None:
    module.load_state_dict(
        {
            kind: torch.cat([weights[f"{source}.{kind}"] for source in sources])
            for kind in ("weight", "bias")
        }
    )


def set_weights(layer: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    """They may be of another shape."""
    layer.weight, layer.bias = (
        nn.Parameter(value.detach().contiguous()) for value in (weight, bias)
    )
    layer.out_features, layer.in_features = weight.shape


def take_shapes(network: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Give a network's layers the sizes, and the values, that they were saved with when pruned."""
    for name, part in network.named_modules():
        if isinstance(part, nn.Linear) and name.startswith("body.layers."):
            set_weights(part, weights[f"{name}.weight"], weights[f"{name}.bias"])


def at_positions(states: Tensor, positions: Tensor) -> Tensor:
    """For each row of a batch, its states at the given positions."""
    return states.gather(1, positions.clamp(min=0)[..., None].expand(-1, -1, states.shape[-1]))

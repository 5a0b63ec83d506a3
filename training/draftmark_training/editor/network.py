"""The editor: is each word wrong, what should be done to it, and what is missing before it?"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, gelu

from draftmark_analysis.encoders.pieces import Pieces
from draftmark_training.encoders.trainer import padded
from draftmark_training.encoders.transformer import (
    Transformer,
    at_positions,
    base_weights,
    load_part,
)

_PHRASE_WEIGHT = 0.6
_LOSS_SCALE = 2


class EditorExample(NamedTuple):
    """Lists other than `ids` and `firsts` have an entry for each word and one for the end."""

    ids: list[int]
    firsts: list[int]
    wrong: list[int]
    tags: list[int]
    other_tags: list[int]  # a second tag that gives the same word, else the first again
    replacements: list[int]
    insertions: list[int]


class Reading(NamedTuple):
    """A row for each word of a batch, and for each sentence's end."""

    words: Tensor
    pairs: Tensor  # each word's state after that of the word before
    flags: Tensor  # the logits of "wrong" and of "something is missing before it"
    tags: Tensor


class Targets(NamedTuple):
    """Probabilities, in the rows of a `Reading`. A phrase's is joint with the need for one."""

    flags: Tensor
    tags: Tensor
    replacements: Tensor
    insertions: Tensor


class PhraseHead(nn.Module):
    """Picks a phrase. It starts as the base model's own guesser of masked words."""

    def __init__(self, weights: dict[str, Tensor], phrases: Sequence[Sequence[int]]) -> None:
        super().__init__()
        embeddings = weights["embeddings.word_embeddings.weight"]
        width = embeddings.shape[1]
        self.dense = nn.Linear(width, width)
        self.norm = nn.LayerNorm(width)
        load_part(self.dense, weights, "lm_head.dense")
        load_part(self.norm, weights, "lm_head.layer_norm")
        self.choose = nn.Linear(width, len(phrases))
        # Halved, because the guesser is far too sure of the word that it can see.
        rows = torch.stack([embeddings[list(ids)].mean(0) for ids in phrases]) / 2
        by_rank = -torch.arange(1.0, len(phrases) + 1).log()
        self.choose.load_state_dict({"weight": rows, "bias": by_rank})

    def forward(self, states: Tensor) -> Tensor:
        scores: Tensor = self.choose(self.norm(gelu(self.dense(states))))
        return scores


class EditorNetwork(nn.Module):
    def __init__(self, base: Path, tags: int, phrases: Sequence[str]) -> None:
        super().__init__()
        self.body = Transformer(base)
        width = self.body.width
        pieces = Pieces(base / "tokenizer.json")
        phrase_ids = [pieces.encode(phrase.split() or ["?"])[0][1:-1] for phrase in phrases]
        weights = base_weights(base)
        # A gap is read from the words on both sides of it.
        self.gap = nn.Linear(2 * width, width)
        self.gap.load_state_dict(
            {"weight": torch.eye(width).repeat(1, 2) / 2, "bias": torch.zeros(width)}
        )
        self.new_mix = nn.Linear(2 * width, width // 2)
        # The error logit, the insertion logit, then the tags.
        self.new_verdict = nn.Linear(width // 2, 2 + tags)
        nn.init.constant_(self.new_verdict.bias, -6.0)
        self.new_verdict.bias.data[:3] = torch.tensor([-2.0, -3.5, 0.0])
        self.replacement = PhraseHead(weights, phrase_ids)
        self.insertion = PhraseHead(weights, phrase_ids)

    def read(self, batch: Sequence[EditorExample | tuple[list[int], list[int]]]) -> Reading:
        """It needs only each sentence's `ids` and `firsts`."""
        states = self.body(padded([example[0] for example in batch]))[-1]
        firsts = padded([example[1] for example in batch])
        states, present = at_positions(states, firsts), firsts[:, 1:] >= 0
        words = states[:, 1:][present]
        pairs = torch.cat([states[:, :-1][present], words], -1)
        verdict = self.new_verdict(gelu(self.new_mix(pairs))).float()
        return Reading(words, pairs, verdict[:, :2], verdict[:, 2:])

    def loss(self, batch: list[EditorExample]) -> Tensor:
        return self.loss_on_labels(self.read(batch), batch)

    def loss_on_labels(self, reading: Reading, batch: list[EditorExample]) -> Tensor:
        def column(name: str) -> Tensor:
            return torch.tensor([label for example in batch for label in getattr(example, name)])

        replacements, insertions = column("replacements"), column("insertions")
        replaced, inserted = replacements >= 0, insertions >= 0
        flags = torch.stack([column("wrong"), inserted], 1).float()
        total = binary_cross_entropy_with_logits(reading.flags, flags, reduction="sum")
        right = torch.zeros_like(reading.tags, dtype=torch.bool)
        right.scatter_(1, torch.stack([column("tags"), column("other_tags")], 1), True)
        total -= reading.tags.log_softmax(1).masked_fill(~right, -1e4).logsumexp(1).sum()
        golds = replacements[replaced], insertions[inserted]
        for scores, gold in zip(self.phrases(reading, replaced, inserted), golds, strict=True):
            total += _PHRASE_WEIGHT * cross_entropy(scores, gold, reduction="sum")
        return _LOSS_SCALE * total / len(flags)

    def loss_on_soft_labels(self, reading: Reading, targets: Targets) -> Tensor:
        """As `loss_on_labels`, with teachers' probabilities for labels."""
        total = binary_cross_entropy_with_logits(reading.flags, targets.flags, reduction="sum")
        total += cross_entropy(reading.tags, targets.tags, reduction="sum")
        wanted = targets.replacements, targets.insertions
        places = [probs.any(1) for probs in wanted]
        for scores, probs, rows in zip(self.phrases(reading, *places), wanted, places, strict=True):
            total -= _PHRASE_WEIGHT * (scores.float().log_softmax(1) * probs[rows]).sum()
        return _LOSS_SCALE * total / len(targets.flags)

    def phrases(self, reading: Reading, replaced: Tensor, inserted: Tensor) -> list[Tensor]:
        def rows(states: Tensor, wanted: Tensor) -> Tensor:
            # With one to spare: in bfloat16, a layer given no rows can get a gradient of NaN.
            return torch.cat([states[:1], states[wanted]])

        return [
            self.replacement(rows(reading.words, replaced))[1:],
            self.insertion(self.gap(rows(reading.pairs, inserted)))[1:],
        ]

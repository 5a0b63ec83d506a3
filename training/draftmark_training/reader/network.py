"""The reader: a tagger and biaffine parser (Dozat & Manning 2017) with sentence vectors."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, cross_entropy, gelu

from draftmark_training.encoders.trainer import padded
from draftmark_training.encoders.transformer import Transformer, at_positions

ROLE_WIDTH = 192
FARTHEST = 20
_VECTOR_WEIGHT = 6


class ReaderExample(NamedTuple):
    """A sentence. One without a tree has -1 for every label and trains the vector alone."""

    ids: list[int]
    cases: list[int]
    firsts: list[int]  # the root, then each word
    classes: list[int]
    tags: list[int]
    heads: list[int]
    relations: list[int]
    vector: Tensor


def mean_state(states: Tensor, ids: Tensor) -> Tensor:
    present = (ids >= 0)[..., None]
    return (states * present).sum(1) / present.sum(1)


class ReaderNetwork(nn.Module):
    def __init__(self, base: Path, classes: int, tags: int, relations: int) -> None:
        super().__init__()
        self.body = Transformer(base)
        width = self.body.width
        # Syntax is clearest below the top, which must go on serving the sentence vector.
        self.syntax_layer = len(self.body.layers) * 2 // 3 - 1
        self.cases = nn.Parameter(torch.zeros(3, width))
        self.new_word = nn.Linear(2 * width, width)
        self.new_classes = nn.Linear(width, classes)
        self.new_tags = nn.Linear(width, tags)
        self.new_as_dependant = nn.Linear(width, ROLE_WIDTH)
        self.new_as_head = nn.Linear(width, ROLE_WIDTH)
        self.new_arc = nn.Linear(ROLE_WIDTH, ROLE_WIDTH)
        self.new_distance = nn.Linear(ROLE_WIDTH, 2 * FARTHEST + 1)
        self.new_pair = nn.Linear(2 * width, width)
        self.new_relations = nn.Linear(width, relations)

    def loss(self, batch: list[ReaderExample]) -> Tensor:
        ids, firsts = padded([e.ids for e in batch]), padded([e.firsts for e in batch])
        heads = padded([e.heads for e in batch])
        states = self.body(ids, self.cases[padded([e.cases for e in batch])])
        both = torch.cat([states[self.syntax_layer], states[-1]], -1)
        nodes = gelu(self.new_word(at_positions(both, firsts)))
        nodes = nn.functional.dropout(nodes, 0.15)
        words = nodes[:, 1:]

        dependants = gelu(self.new_as_dependant(words))
        arcs = self.new_arc(dependants) @ gelu(self.new_as_head(nodes)).transpose(1, 2)
        places = torch.arange(nodes.shape[1])
        distances = (places - places[1:, None]).clamp(-FARTHEST, FARTHEST) + FARTHEST
        distances[:, 0] = FARTHEST
        arcs = arcs + self.new_distance(dependants).gather(2, distances.expand(len(batch), -1, -1))
        arcs = arcs.masked_fill((firsts < 0)[:, None], -1e4)
        pairs = gelu(self.new_pair(torch.cat([words, at_positions(nodes, heads)], -1)))

        predictions = (
            (self.new_classes(words), padded([e.classes for e in batch])),
            (self.new_tags(words), padded([e.tags for e in batch])),
            (arcs, heads),
            (self.new_relations(pairs), padded([e.relations for e in batch])),
        )
        syntax = sum(
            cross_entropy(scores.flatten(0, 1), gold.flatten(), ignore_index=-1, reduction="sum")
            for scores, gold in predictions
        )
        original = torch.stack([e.vector for e in batch])
        drift = 1 - cosine_similarity(mean_state(states[-1], ids), original).mean()
        return syntax / heads.numel() + _VECTOR_WEIGHT * drift

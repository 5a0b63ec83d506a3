"""A teacher's probabilities for each sentence, worked out once and kept on disk."""

import hashlib
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from draftmark_analysis.encoders.edit_tags import REPLACE, STRUCTURAL_TAGS
from draftmark_analysis.encoders.editor import MIN_PROBABILITY
from draftmark_analysis.encoders.pieces import Pieces
from draftmark_analysis.sentence_cache import Words
from draftmark_training.disk_cache import DiskCache
from draftmark_training.editor.network import EditorNetwork, Targets
from draftmark_training.encoders.precision import mixed_precision
from draftmark_training.encoders.trainer import in_batches
from draftmark_training.workspace import SEED, Workspace

_LIKELIEST = 8


class SoftLabels(NamedTuple):
    """A row for each word and for the end, with the likeliest tags, replacements and insertions."""

    flags: NDArray[np.float16]
    labels: NDArray[np.int16]
    probabilities: NDArray[np.float16]


class Teacher:
    def __init__(self, network: EditorNetwork, pieces: Pieces, workspace: Workspace) -> None:
        self._network, self._pieces, self._workspace = network, pieces, workspace
        name = hashlib.sha256(network.new_mix.weight.detach().numpy().tobytes()).hexdigest()[:6]
        self.soft_labels = DiskCache(self._label, workspace.checkpoints / f"teacher-{name}.sqlite")

    def prefetch(self, sentences: Iterable[Words]) -> None:
        device, workers = self._workspace.device, self._workspace.workers
        threads, forks = torch.get_num_threads(), workers > 1 and device == "cpu"
        self._network.to(device)
        torch.set_num_threads(1 if forks else threads)
        self.soft_labels.prefetch(sorted(sentences, key=len), workers if forks else 1)
        torch.set_num_threads(threads)
        self._network.cpu()

    def _label(self, sentences: Sequence[Words]) -> list[SoftLabels]:
        encoded = {words: self._pieces.encode(words) for words in sentences}
        device = self._workspace.device
        found: dict[Words, SoftLabels] = {}
        for batch in in_batches(sentences, lambda one: len(encoded[one][0]), random.Random(SEED)):
            with torch.no_grad(), torch.device(device), mixed_precision(device):
                columns = self._columns([encoded[words] for words in batch])
            ends = np.cumsum([len(words) + 1 for words in batch])[:-1]
            parts = (np.split(column.cpu().numpy(), ends) for column in columns)
            found |= zip(batch, map(SoftLabels, *parts), strict=True)
        return [found[words] for words in sentences]

    def _columns(self, batch: list[tuple[list[int], list[int]]]) -> tuple[Tensor, ...]:
        reading = self._network.read(batch)
        flags, tags = reading.flags.sigmoid(), reading.tags.softmax(1)
        needs = tags[:, STRUCTURAL_TAGS.index(REPLACE)], flags[:, 1]
        places = [need >= MIN_PROBABILITY for need in needs]
        labels = torch.zeros(len(flags), 3, _LIKELIEST, dtype=torch.long)
        probabilities = torch.zeros(labels.shape)
        probabilities[:, 0], labels[:, 0] = tags.topk(_LIKELIEST)
        for head, scores in enumerate(self._network.phrases(reading, *places)):
            rows, kept = places[head], min(_LIKELIEST, scores.shape[1])
            shares, labels[rows, head + 1, :kept] = scores.float().softmax(1).topk(kept)
            probabilities[rows, head + 1, :kept] = shares * needs[head][rows, None]
        return flags.half(), labels.short(), probabilities.half()


def mixed_targets(
    shares: Mapping[Teacher, float], sentences: Sequence[Words], tags: int, phrases: int
) -> Targets:
    """The teachers' weighted mean. `tags` and `phrases` are the student's numbers of each."""
    count = sum(len(words) + 1 for words in sentences)
    targets = Targets(*(torch.zeros(count, width) for width in (2, tags, phrases, phrases)))
    for teacher, share in shares.items():
        flags, labels, probabilities = (
            torch.as_tensor(np.concatenate(column))
            for column in zip(*teacher.soft_labels(sentences), strict=True)
        )
        targets.flags.add_(share * flags.float())
        for head, target in enumerate(targets[1:]):
            target.scatter_add_(1, labels[:, head].long(), share * probabilities[:, head].float())
    return targets

"""Fit the reader on the treebanks, held to its original sentence vectors."""

import random

import torch
from torch import Tensor, nn

from draftmark_analysis.encoders.pieces import WINDOW, Pieces, letter_cases
from draftmark_analysis.text.segmentation import segment
from draftmark_training.corpora.learners import read_learners
from draftmark_training.corpora.treebanks import Tree, read_trees
from draftmark_training.encoders.int8_graph import load_int8_weights
from draftmark_training.encoders.precision import mixed_precision
from draftmark_training.encoders.trainer import fit, in_batches, input_ranges, padded
from draftmark_training.encoders.transformer import base_folder
from draftmark_training.reader.network import ReaderExample, ReaderNetwork, mean_state
from draftmark_training.workspace import SEED, Workspace

EPOCHS = 5
PEAK_RATE = 2.5e-4
# Learner sentences seen in each epoch, so that the vectors hold on the text that they will meet.
_LEARNER_SENTENCES = 3000
_FIELDS = ("classes", "tags", "relations")


def fit_reader(
    workspace: Workspace,
) -> tuple[ReaderNetwork, dict[str, list[str]], dict[nn.Module, Tensor]]:
    """The network, the names of its labels, and the range of each linear layer's input."""
    rng = random.Random(SEED)
    trees = [
        tree
        for name in ("ewt", "gum", "eslspok")
        for tree in read_trees(workspace.data, name, "train")
        if len(tree.words) <= WINDOW
    ]
    labels = {
        field: sorted({label for tree in trees for label in getattr(tree, field)})
        for field in _FIELDS
    }
    base = base_folder(workspace.reader_base)
    network = ReaderNetwork(base, *(len(labels[field]) for field in _FIELDS))
    pieces = Pieces(base / "tokenizer.json")
    unparsed = [
        Tree(sentence.words[:WINDOW], (), (), (), ())
        for essay in read_learners(workspace.data, "train")
        for sentence in segment(essay.text).sentences
    ]
    rng.shuffle(unparsed)
    parsed = [_example(tree, pieces, labels, network) for tree in trees]
    learner = [
        _example(tree, pieces, labels, network) for tree in unparsed[: EPOCHS * _LEARNER_SENTENCES]
    ]
    _remember_vectors(network, parsed + learner)
    if workspace.warm_start:
        load_int8_weights(network, workspace.models / "reader" / "reader.onnx")
    batches = [
        batch
        for epoch in range(EPOCHS)
        for batch in in_batches(parsed + learner[epoch::EPOCHS], lambda e: len(e.ids), rng)
    ]
    fit(
        network,
        network.loss,
        batches,
        rate=lambda done: PEAK_RATE * (1 - done),
        checkpoint=workspace.checkpoints / "reader.pt",
        workers=workspace.workers,
        device=workspace.device,
    )
    return network, labels, input_ranges(network, network.loss, batches)


def _example(
    tree: Tree, pieces: Pieces, labels: dict[str, list[str]], network: ReaderNetwork
) -> ReaderExample:
    ids, firsts = pieces.encode(tree.words)
    unknown = [-1] * len(tree.words)
    classes, tags, relations = (
        [labels[field].index(label) for label in getattr(tree, field)] or unknown
        for field in _FIELDS
    )
    return ReaderExample(
        ids=ids,
        cases=letter_cases(tree.words, firsts),
        firsts=firsts[:-1],
        classes=classes,
        tags=tags,
        heads=list(tree.heads) or unknown,
        relations=relations,
        vector=torch.empty(network.body.width),
    )


def _remember_vectors(network: ReaderNetwork, examples: list[ReaderExample]) -> None:
    for batch in in_batches(examples, lambda e: len(e.ids), random.Random(SEED)):
        ids = padded([example.ids for example in batch])
        with torch.no_grad(), mixed_precision():
            vectors = mean_state(network.body(ids)[-1], ids)
        for example, vector in zip(batch, vectors, strict=True):
            example.vector.copy_(vector)

"""Fit the editor on its curriculum."""

import logging
import random

from torch import Tensor, nn

from draftmark_analysis.lexicon import Lexicon
from draftmark_analysis.pieces import WINDOW, Pieces
from draftmark_training.corpora.corrections import CorrectedSentence, corrected_sentences
from draftmark_training.corpora.learners import read_learners
from draftmark_training.encoders.edit_labels import Labeller
from draftmark_training.encoders.editor_curriculum import curriculum
from draftmark_training.encoders.editor_network import EditorExample, EditorNetwork
from draftmark_training.encoders.fitting import fit, in_batches, input_ranges
from draftmark_training.encoders.int8_graph import load_int8_weights
from draftmark_training.encoders.transformer import base_folder
from draftmark_training.workspace import SEED, Workspace

_PEAK_RATE = 1.1e-4
_DECAY_SHARE = 0.65
_CALIBRATION_BATCHES = 12

log = logging.getLogger(__name__)


def fit_editor(
    workspace: Workspace, lexicon: Lexicon
) -> tuple[EditorNetwork, Labeller, dict[nn.Module, Tensor]]:
    """The network, its labels, and the range of each linear layer's input."""
    chance = random.Random(SEED)
    real = [
        sentence
        for essay in read_learners(workspace.data, "train")
        for sentence in corrected_sentences(essay, lexicon)
        if len(sentence.words) <= WINDOW
    ]
    labeller = Labeller(lexicon, real)
    base = base_folder(workspace.editor_base)
    network = EditorNetwork(base, len(labeller.tags), labeller.phrases)
    if workspace.warm_start:
        load_int8_weights(network, workspace.models / "editor" / "editor.onnx")
    pieces = Pieces(base / "tokenizer.json")
    batches = []
    for phase in curriculum(workspace, real, lexicon, chance):
        fitting = [sentence for sentence in phase if 0 < len(sentence.words) <= WINDOW]
        batches += in_batches(fitting, lambda s: len(pieces.encode(s.words)[0]), chance)
        log.info("%d sentences, to step %d", len(fitting), len(batches))

    def loss(batch: list[CorrectedSentence]) -> Tensor:
        return network.loss([_example(sentence, labeller, pieces) for sentence in batch])

    fit(
        network,
        loss,
        batches,
        rate=lambda done: _PEAK_RATE * min(1, (1 - done) / _DECAY_SHARE),
        checkpoint=workspace.checkpoints / "editor.pt",
        workers=workspace.workers,
    )
    return network, labeller, input_ranges(network, loss, batches[-_CALIBRATION_BATCHES:])


def _example(sentence: CorrectedSentence, labeller: Labeller, pieces: Pieces) -> EditorExample:
    labels = labeller.label(sentence)
    ids, firsts = pieces.encode(sentence.words)
    return EditorExample(
        ids=ids,
        firsts=firsts,
        wrong=labels.wrong,
        tags=[*(labeller.tags.index(tags[0]) for tags in labels.tags), 0],
        other_tags=[*(labeller.tags.index(tags[:2][-1]) for tags in labels.tags), 0],
        replacements=[*map(labeller.phrase_id, labels.replacements), -1],
        insertions=list(map(labeller.phrase_id, labels.insertions)),
    )

"""Fit the editor: on its curriculum, then on a larger teacher's probabilities, then pruned."""

import logging
import random

from torch import Tensor, nn

from draftmark_analysis.lexicon import Lexicon
from draftmark_training.encoders.edit_labels import Labeller
from draftmark_training.encoders.editor_curriculum import curriculum
from draftmark_training.encoders.editor_distillation import distil, slim
from draftmark_training.encoders.editor_lessons import Batch, Lessons
from draftmark_training.encoders.editor_network import EditorNetwork
from draftmark_training.encoders.editor_teacher import fit_teacher
from draftmark_training.encoders.fitting import fit, input_ranges
from draftmark_training.encoders.int8_graph import load_int8_weights
from draftmark_training.workspace import SEED, Workspace

_PEAK_RATE = 1.1e-4
_DECAY_SHARE = 0.65

log = logging.getLogger(__name__)


def fit_editor(
    workspace: Workspace, lexicon: Lexicon
) -> tuple[EditorNetwork, Labeller, dict[nn.Module, Tensor]]:
    """The network, its labels, and the range of each linear layer's input."""
    lessons = Lessons(workspace, lexicon)
    network = lessons.network(workspace.editor_base)
    if workspace.warm_start:
        load_int8_weights(network, workspace.models / "editor" / "editor.onnx")

    def loss(batch: Batch) -> Tensor:
        return network.loss(lessons.examples(batch))

    log.info("The curriculum")
    chance = random.Random(SEED)
    phases = curriculum(workspace, lessons.real, lexicon, chance)
    fit(
        network,
        loss,
        [batch for phase in phases for batch in lessons.batches(phase, chance)],
        rate=lambda done: _PEAK_RATE * min(1, (1 - done) / _DECAY_SHARE),
        checkpoint=workspace.checkpoints / "editor.pt",
        workers=workspace.workers,
    )
    log.info("The teacher")
    teacher = fit_teacher(workspace, lessons)
    log.info("Distillation")
    distil(workspace, lessons, teacher, network)
    log.info("Pruning")
    slim(workspace, lessons, teacher, network)
    calibration = lessons.batches(lessons.real, random.Random(SEED))
    return network, lessons.labeller, input_ranges(network, loss, calibration)

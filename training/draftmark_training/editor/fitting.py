"""Fit the editor: on its curriculum, then on a larger teacher's probabilities, then pruned."""

import logging
import random

from torch import Tensor, nn

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_training.editor.curriculum import curriculum
from draftmark_training.editor.dataset import Batch, EditDataset
from draftmark_training.editor.distillation import distil, prune_and_distil
from draftmark_training.editor.edit_labels import Labeller
from draftmark_training.editor.network import EditorNetwork
from draftmark_training.editor.recipe import RECIPE
from draftmark_training.editor.teacher import fit_teacher
from draftmark_training.encoders.int8_graph import load_int8_weights
from draftmark_training.encoders.trainer import fit, input_ranges
from draftmark_training.workspace import SEED, Workspace

log = logging.getLogger(__name__)


def fit_editor(
    workspace: Workspace, lexicon: Lexicon
) -> tuple[EditorNetwork, Labeller, dict[nn.Module, Tensor]]:
    """The network, its labels, and the range of each linear layer's input."""
    dataset = EditDataset(workspace, lexicon)
    network = dataset.network(workspace.editor_base)
    if workspace.warm_start:
        load_int8_weights(network, workspace.models / "editor" / "editor.onnx")

    def loss(batch: Batch) -> Tensor:
        return network.loss(dataset.examples(batch))

    log.info("The curriculum")
    rng = random.Random(SEED)
    phases = curriculum(workspace, dataset.real, lexicon, rng)
    fit(
        network,
        loss,
        [batch for phase in phases for batch in dataset.batches(phase, rng)],
        rate=RECIPE.curriculum,
        checkpoint=workspace.checkpoints / "editor.pt",
        workers=workspace.workers,
        device=workspace.device,
    )
    log.info("The teacher")
    teacher = fit_teacher(workspace, dataset)
    log.info("Distillation")
    distil(workspace, dataset, teacher, network)
    log.info("Pruning")
    prune_and_distil(workspace, dataset, teacher, network)
    calibration = dataset.batches(dataset.real, random.Random(SEED))
    return network, dataset.labeller, input_ranges(network, loss, calibration)

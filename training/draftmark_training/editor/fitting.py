"""Fit the editor: on its curriculum, then on a large teacher's probabilities, then on drills."""

import copy
import json
import logging
import random

from torch import Tensor, nn

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_training.editor.curriculum import curriculum
from draftmark_training.editor.dataset import Batch, EditDataset
from draftmark_training.editor.distillation import Teachers, distil, drill, prune_and_distil
from draftmark_training.editor.edit_labels import Labeller, Labels
from draftmark_training.editor.network import EditorNetwork
from draftmark_training.editor.recipe import RECIPE
from draftmark_training.editor.soft_labels import Teacher
from draftmark_training.editor.teacher import fit_teacher
from draftmark_training.encoders.int8_graph import load_int8_weights
from draftmark_training.encoders.trainer import fit, input_ranges
from draftmark_training.encoders.transformer import base_folder
from draftmark_training.workspace import SEED, Workspace

log = logging.getLogger(__name__)


def fit_editor(
    workspace: Workspace, lexicon: Lexicon
) -> tuple[EditorNetwork, Labeller, dict[nn.Module, Tensor]]:
    """The network, its labels, and the range of each linear layer's input."""
    folder, is_warm = workspace.models / "editor", workspace.warm_start or workspace.drills_only
    labels = Labels(**json.loads((folder / "labels.json").read_bytes())) if is_warm else Labels()
    dataset = EditDataset(workspace, lexicon, labels)
    network = dataset.network(workspace.editor_base)
    if is_warm:
        load_int8_weights(network, folder / "editor.onnx")

    def loss(batch: Batch) -> Tensor:
        return network.loss(dataset.examples(batch))

    if workspace.drills_only:
        base = base_folder(workspace.editor_base)
        published = EditorNetwork(base, len(labels.tags), labels.phrases)
        load_int8_weights(published, folder / "editor.onnx")
        teachers = Teachers(*[Teacher(published, dataset.pieces, workspace)] * 2)
    else:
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
        both = fit_teacher(workspace, dataset), copy.deepcopy(network)
        teachers = Teachers(*(Teacher(one, dataset.pieces, workspace) for one in both))
        log.info("Distillation")
        distil(workspace, dataset, teachers, network)
        log.info("Pruning")
        prune_and_distil(workspace, dataset, teachers, network)
    log.info("Drills")
    drill(workspace, dataset, teachers, network)
    calibration = dataset.batches(dataset.real, random.Random(SEED))
    return network, dataset.labeller, input_ranges(network, loss, calibration)

"""A network too slow to serve, fitted only so that the editor can learn from it."""

import random

from draftmark_training.editor.curriculum import half_mended
from draftmark_training.editor.dataset import EditDataset
from draftmark_training.editor.network import EditorNetwork
from draftmark_training.editor.recipe import RECIPE
from draftmark_training.encoders.trainer import fit
from draftmark_training.workspace import SEED, Workspace


def fit_teacher(workspace: Workspace, dataset: EditDataset) -> EditorNetwork:
    rng = random.Random(SEED)
    teacher = dataset.network(workspace.teacher_base)
    teacher.body.norm.requires_grad_(False)
    teacher.body.layers[
        : int(len(teacher.body.layers) * RECIPE.teacher_frozen_share)
    ].requires_grad_(False)
    mended = [half_mended(sentence, rng) for sentence in dataset.real]
    fit(
        teacher,
        lambda batch: teacher.loss(dataset.examples(batch)),
        dataset.batches(mended, rng) + dataset.batches(dataset.real, rng),
        rate=RECIPE.teacher,
        checkpoint=workspace.checkpoints / "editor-teacher.pt",
        workers=workspace.workers,
        device=workspace.device,
    )
    return teacher

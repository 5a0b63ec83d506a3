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
    teacher.body.freeze(RECIPE.teacher_frozen_share)
    mended = [half_mended(sentence, rng) for sentence in dataset.real]
    epochs = [*dataset.real, *dataset.written], mended, dataset.real
    fit(
        teacher,
        lambda batch: teacher.loss(dataset.examples(batch)),
        [batch for epoch in epochs for batch in dataset.batches(epoch, rng)],
        rate=RECIPE.teacher,
        checkpoint=workspace.checkpoints / "editor-teacher.pt",
        workers=workspace.workers,
        device=workspace.device,
    )
    return teacher

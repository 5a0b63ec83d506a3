"""The editor learns its teacher's probabilities, mostly on essays that nobody has corrected."""

import copy
import random

import torch
from torch import Tensor, nn

from draftmark_analysis.encoders.edit_tags import editor_view
from draftmark_analysis.text.segmentation import segment
from draftmark_training.corpora.corrections import CorrectedSentence
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.editor.curriculum import (
    everyday_sentences,
    freshly_corrupted,
    half_mended,
)
from draftmark_training.editor.dataset import Batch, EditDataset
from draftmark_training.editor.drills import drilled
from draftmark_training.editor.network import EditorNetwork
from draftmark_training.editor.recipe import RECIPE, Schedule
from draftmark_training.encoders.precision import has_bfloat16
from draftmark_training.encoders.pruning import prune
from draftmark_training.encoders.trainer import fit
from draftmark_training.workspace import SEED, Workspace

_PRUNING_BATCHES = 30
# ELLIPSE's stand-ins for names, which no learner writes.
_STAND_INS = frozenset({"Generic", "NAME", "SCHOOL", "LOCATION"})


# A batch, and the labels' share of its loss.
Step = tuple[Batch, float]


def distil(
    workspace: Workspace, dataset: EditDataset, teacher: EditorNetwork, editor: EditorNetwork
) -> None:
    steps = _steps(dataset, _uncorrected(workspace, dataset), random.Random(SEED + 1))
    teachers = teacher, copy.deepcopy(editor)
    _learn(workspace, dataset, teachers, editor, steps, RECIPE.distillation, "editor-distilled.pt")


def prune_and_distil(
    workspace: Workspace, dataset: EditDataset, teacher: EditorNetwork, editor: EditorNetwork
) -> None:
    """Prune the editor, and let it win back what it lost from its teacher and its former self."""
    rng = random.Random(SEED + 2)
    teachers = teacher, copy.deepcopy(editor)
    trial = dataset.batches(dataset.real, random.Random(SEED))[:_PRUNING_BATCHES]
    prune(editor.body, editor.loss, list(map(dataset.examples, trial)), RECIPE.kept_share)
    unlabelled = _uncorrected(workspace, dataset)
    unlabelled += freshly_corrupted(workspace, dataset.real, dataset.lexicon, rng)
    steps = _steps(dataset, unlabelled, rng)
    _learn(workspace, dataset, teachers, editor, steps, RECIPE.distillation, "editor-pruned.pt")
    drill(workspace, dataset, teachers, editor)


def drill(
    workspace: Workspace,
    dataset: EditDataset,
    teachers: tuple[EditorNetwork, EditorNetwork],
    editor: EditorNetwork,
) -> None:
    """Plain errors, among enough of the usual data that nothing else is forgotten."""
    rng = random.Random(SEED + 3)
    steps = _steps(dataset, _uncorrected(workspace, dataset)[::3], rng)[::2]
    sentences = drilled(everyday_sentences(workspace, dataset.real, rng), dataset.lexicon, rng)
    for batch in dataset.batches(sentences, rng)[: len(steps) // 2]:
        steps.insert(int(len(steps) * rng.random() ** 1.3), (batch, 1.0))
    before = copy.deepcopy(editor.state_dict())
    _learn(workspace, dataset, teachers, editor, steps, RECIPE.drills, "editor-drilled.pt")
    # Drills alone blunt it for essays. Halfway back keeps most of both (Wortsman et al. 2022).
    editor.load_state_dict(
        {name: weight.lerp(before[name], 0.5) for name, weight in editor.state_dict().items()}
    )


def _uncorrected(workspace: Workspace, dataset: EditDataset) -> Batch:
    return [
        CorrectedSentence(editor_view(sentence.words, dataset.lexicon), ())
        for essay in read_ellipse(workspace.data, "train")
        for sentence in segment(essay.text).sentences
        if _STAND_INS.isdisjoint(sentence.words)
    ]


def _steps(dataset: EditDataset, unlabelled: Batch, rng: random.Random) -> list[Step]:
    real = [half_mended(one, rng) if rng.random() < 0.5 else one for one in dataset.real]
    steps = [(batch, 0.0) for batch in dataset.batches(unlabelled, rng)]
    steps += ((batch, RECIPE.gold_label_share) for batch in dataset.batches(real, rng))
    # The corrected essays, which are more like those that will be sent, tend to come later.
    return sorted(steps, key=lambda step: rng.random() ** (0.6 if step[1] else 1))


def _learn(
    workspace: Workspace,
    dataset: EditDataset,
    teachers: tuple[EditorNetwork, EditorNetwork],
    editor: EditorNetwork,
    steps: list[Step],
    schedule: Schedule,
    checkpoint: str,
) -> None:
    teacher, earlier = teachers
    # The two together do much better than either. On its own training essays, though, the earlier
    # editor would only repeat what it has learnt by heart.
    both = {teacher: RECIPE.teacher_share, earlier: 1 - RECIPE.teacher_share}
    for layer in (*teacher.modules(), *earlier.modules()):
        if isinstance(layer, nn.Linear) and has_bfloat16(workspace.device):
            layer.to(torch.bfloat16)

    def loss(step: Step) -> Tensor:
        examples, share = dataset.examples(step[0]), step[1]
        reading = editor.read(examples)
        if share == 1:
            return editor.loss_on_labels(reading, examples)
        taught = editor.loss_against({teacher: 1} if share else both, reading, examples)
        return taught.lerp(editor.loss_on_labels(reading, examples), share) if share else taught

    fit(
        editor,
        loss,
        steps,
        rate=schedule,
        checkpoint=workspace.checkpoints / checkpoint,
        workers=workspace.workers,
        device=workspace.device,
        teachers=teachers,
    )

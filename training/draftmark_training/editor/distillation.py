"""The editor learns its teachers' probabilities, mostly on essays that nobody has corrected."""

import copy
import random
from typing import NamedTuple

from torch import Tensor

from draftmark_analysis.encoders.edit_tags import editor_view
from draftmark_analysis.text.segmentation import segment
from draftmark_training.corpora.corrections import CorrectedSentence
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.editor.curriculum import freshly_corrupted, half_mended
from draftmark_training.editor.dataset import Batch, EditDataset
from draftmark_training.editor.network import EditorNetwork
from draftmark_training.editor.recipe import RECIPE, Schedule
from draftmark_training.editor.soft_labels import Teacher, mixed_targets
from draftmark_training.encoders.pruning import prune
from draftmark_training.encoders.trainer import fit
from draftmark_training.workspace import SEED, Workspace

_PRUNING_BATCHES = 30
# ELLIPSE's stand-ins for names, which no learner writes.
_STAND_INS = frozenset({"Generic", "NAME", "SCHOOL", "LOCATION"})

# A batch, and the labels' share of its loss.
Step = tuple[Batch, float]


class Teachers(NamedTuple):
    large: Teacher
    earlier: Teacher  # the editor as it was

    def shares(self, step: Step) -> dict[Teacher, float]:
        """The two together do much better than either. On its training essays, though, the
        earlier editor would only repeat what it has learnt by heart."""
        if step[1] == 1:
            return {}
        if step[1] or self.large is self.earlier:
            return {self.large: 1.0}
        return {self.large: RECIPE.teacher_share, self.earlier: 1 - RECIPE.teacher_share}


def distil(
    workspace: Workspace, dataset: EditDataset, teachers: Teachers, editor: EditorNetwork
) -> None:
    steps = _steps(dataset, _uncorrected(workspace, dataset), random.Random(SEED + 1))
    _learn(workspace, dataset, teachers, editor, steps, RECIPE.distillation, "editor-distilled.pt")


def prune_and_distil(
    workspace: Workspace, dataset: EditDataset, teachers: Teachers, editor: EditorNetwork
) -> None:
    """Prune the editor, and let it win back what it lost."""
    rng = random.Random(SEED + 2)
    trial = dataset.batches(dataset.real, random.Random(SEED))[:_PRUNING_BATCHES]
    prune(editor.body, editor.loss, list(map(dataset.examples, trial)), RECIPE.kept_share)
    unlabelled = _uncorrected(workspace, dataset)
    unlabelled += freshly_corrupted(workspace, dataset.real, dataset.lexicon, rng)
    steps = _steps(dataset, unlabelled, rng)
    _learn(workspace, dataset, teachers, editor, steps, RECIPE.distillation, "editor-pruned.pt")


def drill(
    workspace: Workspace, dataset: EditDataset, teachers: Teachers, editor: EditorNetwork
) -> None:
    """Textbook errors, among enough of the usual data that nothing else is forgotten."""
    rng = random.Random(SEED + 3)
    steps = _steps(dataset, _uncorrected(workspace, dataset)[::3], rng)[::2]
    for sentences in (dataset.generated, *[dataset.written] * RECIPE.written_epochs):
        # Generated errors are the least like a learner's, so they tend to come first.
        lead = 1.6 if sentences is dataset.generated else 1
        for batch in dataset.batches(sentences, rng):
            steps.insert(int(len(steps) * rng.random() ** lead), (batch, 1.0))
    before = copy.deepcopy(editor.body.state_dict())
    editor.body.freeze(RECIPE.drills_frozen_share)
    _learn(workspace, dataset, teachers, editor, steps, RECIPE.drills, "editor-drilled.pt")
    # Drills alone blunt it for essays. Part of the way back keeps both (Wortsman et al. 2022).
    after = editor.body.state_dict()
    editor.body.load_state_dict(
        {name: before[name].lerp(after[name], RECIPE.drilled_share) for name in after}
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
    teachers: Teachers,
    editor: EditorNetwork,
    steps: list[Step],
    schedule: Schedule,
    checkpoint: str,
) -> None:
    for teacher in teachers:
        taught = (step[0] for step in steps if teacher in teachers.shares(step))
        teacher.prefetch(sentence.words for batch in taught for sentence in batch)
    sizes = len(dataset.labeller.tags), len(dataset.labeller.phrases)

    def loss(step: Step) -> Tensor:
        examples, share = dataset.examples(step[0]), step[1]
        reading = editor.read(examples)
        if share == 1:
            return editor.loss_on_labels(reading, examples)
        targets = mixed_targets(teachers.shares(step), [one.words for one in step[0]], *sizes)
        soft = editor.loss_on_soft_labels(reading, targets)
        return soft.lerp(editor.loss_on_labels(reading, examples), share) if share else soft

    fit(
        editor,
        loss,
        steps,
        rate=schedule,
        checkpoint=workspace.checkpoints / checkpoint,
        workers=workspace.workers,
        device=workspace.device,
    )

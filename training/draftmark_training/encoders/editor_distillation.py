"""The editor learns its teacher's probabilities, mostly on essays that nobody has corrected."""

import copy
import random

import torch
from torch import Tensor, nn

from draftmark_analysis.edit_tags import editor_view
from draftmark_analysis.segmentation import segment
from draftmark_training.corpora.corrections import CorrectedSentence
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.encoders.drills import drilled
from draftmark_training.encoders.editor_curriculum import (
    everyday_sentences,
    half_mended,
    spoilt_afresh,
)
from draftmark_training.encoders.editor_lessons import Batch, Lessons
from draftmark_training.encoders.editor_network import EditorNetwork
from draftmark_training.encoders.fitting import fit
from draftmark_training.encoders.pruning import prune
from draftmark_training.workspace import SEED, Workspace

_PEAK_RATE, _DRILL_RATE = 9e-5, 5e-5
_DECAY_SHARE = 0.8
_TEACHERS_SHARE = 0.6
_SHARE_KEPT, _PRUNING_BATCHES = 0.6, 30
# Where there are labels, their share of the loss.
_LABELS_SHARE = 0.3
# ELLIPSE's stand-ins for names, which no learner writes.
_STAND_INS = frozenset({"Generic", "NAME", "SCHOOL", "LOCATION"})


# A batch, and the labels' share of its loss.
Step = tuple[Batch, float]


def distil(
    workspace: Workspace, lessons: Lessons, teacher: EditorNetwork, editor: EditorNetwork
) -> None:
    steps = _steps(lessons, _uncorrected(workspace, lessons), random.Random(SEED + 1))
    teachers = teacher, copy.deepcopy(editor)
    _learn(workspace, lessons, teachers, editor, steps, _PEAK_RATE, "editor-distilled.pt")


def slim(
    workspace: Workspace, lessons: Lessons, teacher: EditorNetwork, editor: EditorNetwork
) -> None:
    """Prune the editor, and let it win back what it lost from its teacher and its former self."""
    chance = random.Random(SEED + 2)
    teachers = teacher, copy.deepcopy(editor)
    trial = lessons.batches(lessons.real, random.Random(SEED))[:_PRUNING_BATCHES]
    prune(editor.body, editor.loss, list(map(lessons.examples, trial)), _SHARE_KEPT)
    unlabelled = _uncorrected(workspace, lessons)
    unlabelled += spoilt_afresh(workspace, lessons.real, lessons.lexicon, chance)
    steps = _steps(lessons, unlabelled, chance)
    _learn(workspace, lessons, teachers, editor, steps, _PEAK_RATE, "editor-slim.pt")
    drill(workspace, lessons, teachers, editor)


def drill(
    workspace: Workspace,
    lessons: Lessons,
    teachers: tuple[EditorNetwork, EditorNetwork],
    editor: EditorNetwork,
) -> None:
    """Plain errors, among enough of the usual lessons that nothing else is forgotten."""
    chance = random.Random(SEED + 3)
    steps = _steps(lessons, _uncorrected(workspace, lessons)[::3], chance)[::2]
    sentences = drilled(
        everyday_sentences(workspace, lessons.real, chance), lessons.lexicon, chance
    )
    for batch in lessons.batches(sentences, chance)[: len(steps) // 2]:
        steps.insert(int(len(steps) * chance.random() ** 1.3), (batch, 1.0))
    before = copy.deepcopy(editor.state_dict())
    _learn(workspace, lessons, teachers, editor, steps, _DRILL_RATE, "editor-drilled.pt")
    # Drills alone blunt it for essays. Halfway back keeps most of both (Wortsman et al. 2022).
    editor.load_state_dict({k: own.lerp(before[k], 0.5) for k, own in editor.state_dict().items()})


def _uncorrected(workspace: Workspace, lessons: Lessons) -> Batch:
    return [
        CorrectedSentence(editor_view(sentence.words, lessons.lexicon), ())
        for essay in read_ellipse(workspace.data, "train")
        for sentence in segment(essay.text).sentences
        if _STAND_INS.isdisjoint(sentence.words)
    ]


def _steps(lessons: Lessons, unlabelled: Batch, chance: random.Random) -> list[Step]:
    real = [half_mended(one, chance) if chance.random() < 0.5 else one for one in lessons.real]
    steps = [(batch, 0.0) for batch in lessons.batches(unlabelled, chance)]
    steps += ((batch, _LABELS_SHARE) for batch in lessons.batches(real, chance))
    # The corrected essays, which are more like those that will be sent, tend to come later.
    return sorted(steps, key=lambda step: chance.random() ** (0.6 if step[1] else 1))


def _learn(
    workspace: Workspace,
    lessons: Lessons,
    teachers: tuple[EditorNetwork, EditorNetwork],
    editor: EditorNetwork,
    steps: list[Step],
    peak_rate: float,
    checkpoint: str,
) -> None:
    teacher, earlier = teachers
    # The two together do much better than either. On its own training essays, though, the earlier
    # editor would only repeat what it has learnt by heart.
    both = {teacher: _TEACHERS_SHARE, earlier: 1 - _TEACHERS_SHARE}
    for layer in (*teacher.modules(), *earlier.modules()):
        if isinstance(layer, nn.Linear):
            layer.to(torch.bfloat16)

    def loss(step: Step) -> Tensor:
        examples, share = lessons.examples(step[0]), step[1]
        reading = editor.read(examples)
        if share == 1:
            return editor.loss_on_labels(reading, examples)
        taught = editor.loss_against({teacher: 1} if share else both, reading, examples)
        return taught.lerp(editor.loss_on_labels(reading, examples), share) if share else taught

    fit(
        editor,
        loss,
        steps,
        rate=lambda done: peak_rate * min(1, (1 - done) / _DECAY_SHARE),
        checkpoint=workspace.checkpoints / checkpoint,
        workers=workspace.workers,
    )

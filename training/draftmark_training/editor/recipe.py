"""The editor's hyperparameters. Its manifest records them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Schedule:
    """A learning rate that holds its peak, then falls to zero over the last part of a run."""

    peak: float
    decay_share: float

    def __call__(self, done: float) -> float:
        return self.peak * min(1, (1 - done) / self.decay_share)


@dataclass(frozen=True)
class Recipe:
    curriculum: Schedule = Schedule(1.1e-4, 0.65)
    teacher: Schedule = Schedule(5e-5, 0.75)
    distillation: Schedule = Schedule(9e-5, 0.8)
    drills: Schedule = Schedule(7e-5, 0.8)
    # Of the layers, from the bottom.
    teacher_frozen_share: float = 10 / 24
    drills_frozen_share: float = 1 / 6
    # Of the soft labels. The rest comes from the editor as it was before.
    teacher_share: float = 0.6
    # Of the loss, on sentences that have corrections.
    gold_label_share: float = 0.3
    # Of the layers' weights, after pruning.
    kept_share: float = 0.6
    # The most errors that each generator makes.
    generated_each: int = 600
    written_epochs: int = 2
    # How far the layers go from their weights before the drills to those after them.
    drilled_share: float = 0.7


RECIPE = Recipe()
# All that a run of the drills alone uses.
OF_DRILLS = (
    "drills", "drills_frozen_share", "gold_label_share", "generated_each", "written_epochs",
    "drilled_share",
)  # fmt: skip

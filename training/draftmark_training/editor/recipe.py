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
    teacher: Schedule = Schedule(7e-5, 0.75)
    distillation: Schedule = Schedule(9e-5, 0.8)
    drills: Schedule = Schedule(5e-5, 0.8)
    # The lowest layers gain little from training, and leaving them saves a quarter of the time.
    teacher_frozen_share: float = 1 / 3
    # Of the soft labels. The rest comes from the editor as it was before.
    teacher_share: float = 0.6
    # Of the loss, on sentences that have corrections.
    gold_label_share: float = 0.3
    # Of the layers' weights, after pruning.
    kept_share: float = 0.6


RECIPE = Recipe()

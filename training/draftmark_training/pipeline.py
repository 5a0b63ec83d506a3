"""The stages in order, and which rest on which."""

import hashlib
import logging
import warnings
from importlib import import_module

from draftmark_training.workspace import Workspace

# What each model is fitted on. Its manifest records their checksums, which are checked at load.
STAGES: dict[str, tuple[str, ...]] = {
    "lexicon": (),
    "supplement": ("lexicon",),
    "reader": (),
    "editor": ("lexicon",),
    "ngrams": ("lexicon",),
    "isa": ("lexicon",),
    "rules": ("lexicon",),
    "speller": ("lexicon", "supplement", "ngrams"),
    "measures": ("lexicon", "reader"),
    "points": (),
    "coherence": ("lexicon", "supplement", "reader", "isa", "measures", "points"),
    "error-detector": ("lexicon", "supplement", "reader", "editor", "ngrams", "rules", "speller"),
    "sentence-scorer": ("lexicon", "supplement", "reader", "editor", "ngrams", "rules"),
    "script-scorer": ("lexicon", "supplement", "reader", "editor", "ngrams", "isa"),
}

log = logging.getLogger(__name__)


def stages_from(first: str | None) -> list[str]:
    """A stage and all that rest on it, or every stage."""
    chosen: list[str] = []
    for stage, needs in STAGES.items():
        if first in (None, stage) or any(need in chosen for need in needs):
            chosen.append(stage)
    return chosen


def train(workspace: Workspace, first: str | None) -> None:
    """A run that was stopped goes on from the stage, and the checkpoint, that it had reached."""
    from sklearn.exceptions import ConvergenceWarning

    # A stage that was finished into another folder of models is not finished for this one.
    target = hashlib.sha256(bytes(workspace.models.resolve())).hexdigest()[:8]
    journal = workspace.checkpoints / f"finished-from-{first or 'start'}-into-{target}.txt"
    journal.parent.mkdir(parents=True, exist_ok=True)
    finished = journal.read_text().split() if journal.exists() else []
    for stage in stages_from(first):
        if stage in finished:
            continue
        log.info("Training %s", stage)
        with warnings.catch_warnings():
            # The small networks stop after a set number of passes, by design.
            warnings.simplefilter("ignore", ConvergenceWarning)
            import_module(f"draftmark_training.{stage.replace('-', '_')}.stage").train(workspace)
        finished.append(stage)
        journal.write_text("\n".join(finished))
        for checkpoint in workspace.checkpoints.glob(f"{stage}*.pt"):
            checkpoint.replace(checkpoint.with_suffix(".finished"))
    journal.unlink()

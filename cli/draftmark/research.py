"""`draftmark train`, `evaluate` and `bench`, which need the corpora and the training extra."""

import logging
import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from draftmark.failure import CommandError
from draftmark_analysis.model_folder import BUNDLED, ModelError
from draftmark_training import pipeline
from draftmark_training.workspace import Workspace

_PEERS = Path(".tools")


def train(options: Namespace) -> None:
    if options.stage not in (None, *pipeline.STAGES):
        raise CommandError(f"The stages are: {', '.join(pipeline.STAGES)}.")
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("draftmark_training").setLevel(logging.INFO)
    with _workspace(options) as workspace:
        pipeline.train(workspace, options.stage)


def evaluate(options: Namespace) -> None:
    if not options.peers and (_PEERS / "node_modules" / "harper.js").is_dir():
        options.peers = _PEERS
    with _workspace(options) as workspace:
        for subject in [options.subject] if options.subject else options.evaluations:
            import_module(f"draftmark_evaluation.{subject}").evaluate(workspace)


def bench(options: Namespace) -> None:
    with _workspace(options) as workspace:
        import_module(f"draftmark_benchmarks.{options.subject}").run(workspace)


@contextmanager
def _workspace(options: Namespace) -> Iterator[Workspace]:
    if not options.data.is_dir():
        raise CommandError(
            f"There is no folder {options.data}. Unpack the corpora there, or give --data."
        )
    given = {
        name: value
        for name in (
            "warm_start",
            "drills_only",
            "reader_base",
            "editor_base",
            "teacher_base",
            "device",
            "workers",
            "split",
            "peers",
            "cases",
        )
        if (value := getattr(options, name, None))
    }
    models = options.models or Path(os.environ.get("DRAFTMARK_MODELS_DIR") or BUNDLED)
    try:
        yield Workspace(
            options.data, models, options.checkpoints or options.data / "checkpoints", **given
        )
    except ModuleNotFoundError as error:
        raise CommandError(f"This needs {error.name}. In a clone, run `make training`.") from None
    except (ModelError, FileNotFoundError) as error:
        raise CommandError(error) from None

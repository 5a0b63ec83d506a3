"""The command line. Each command imports what it needs when it runs, so that start-up is quick."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from draftmark.failure import CommandError

_PROCESSES = ("gateway", "script-scorer", "sentence-scorer", "error-detector", "coherence")
_EVALUATIONS = ("reader", "errors", "coherence", "scores")
# Parts of "scores" and "coherence" that can be run alone.
_PART_EVALUATIONS = ("sentences", "gaming", "order")


def main(arguments: Sequence[str] | None = None) -> None:
    # Requests and worker processes supply the parallelism. A pool of BLAS threads would only spin.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    options = _parser().parse_args(arguments)
    module, _, function = options.run.partition(":")
    try:
        getattr(import_module(f"draftmark.{module}"), function)(options)
    except CommandError as error:
        sys.exit(f"draftmark: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "draftmark", description="Writing feedback for learners of English."
    )
    parser.add_argument("--version", action="version", version=version("draftmark"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        return added

    serve = command(
        "serve", "serve:serve", "Run the gateway and all four services, or one of them."
    )
    serve.add_argument("name", nargs="?", choices=_PROCESSES)
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=int, help="default: 8000, or 8001 to 8004 for a service")

    assess = command("assess", "assess:assess", "Give feedback on text files, with no server.")
    assess.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a file, or a folder of .txt files"
    )
    assess.add_argument("--json", action="store_true", help="print each reply as one line of JSON")
    assess.add_argument("--prompt", help="the task that the essays answer")
    assess.add_argument("--variety", choices=("any", "british", "american"), default="any")

    calibrate = command("calibrate", "calibrate:calibrate", "Fit your own marking scale.")
    calibrate.add_argument(
        "marks", type=Path, metavar="MARKS.csv", help="a row for each essay and its mark"
    )
    calibrate.add_argument(
        "--output", type=Path, default=Path("scale.json"), help="default: %(default)s"
    )
    calibrate.add_argument("--name", help="default: the heading of the marks")
    calibrate.add_argument("--text-column", help="the heading of the essays")
    calibrate.add_argument("--mark-column", help="the heading of the marks")
    calibrate.add_argument("--min", type=float, help="default: the lowest mark given")
    calibrate.add_argument("--max", type=float, help="default: the highest mark given")

    train = command("train", "research:train", "Rebuild a model and those that rest on it, or all.")
    train.add_argument("stage", nargs="?")
    train.add_argument(
        "--warm-start", action="store_true", help="start an encoder from its int8 weights"
    )
    train.add_argument("--reader-base", help="a Hugging Face name or a folder")
    train.add_argument("--editor-base", help="a Hugging Face name or a folder")

    evaluate = command("evaluate", "research:evaluate", "Reproduce the published accuracy figures.")
    evaluate.add_argument("subject", nargs="?", choices=_EVALUATIONS + _PART_EVALUATIONS)
    evaluate.add_argument("--split", choices=("dev", "test"), help="default: test")
    evaluate.add_argument(
        "--peers", type=Path, help="where harper.js is installed; default: .tools"
    )

    bench = command("bench", "research:bench", "Time requests beside the LanguageTool port.")
    for research in (train, evaluate, bench):
        research.add_argument(
            "--data",
            type=Path,
            default=Path.home() / "draftmark-data",
            help="default: ~/draftmark-data",
        )
        research.add_argument(
            "--models", type=Path, help="default: DRAFTMARK_MODELS_DIR, or the bundled models"
        )
        research.add_argument(
            "--checkpoints", type=Path, help="default: checkpoints, inside the data folder"
        )
    parser.set_defaults(evaluations=_EVALUATIONS)
    return parser

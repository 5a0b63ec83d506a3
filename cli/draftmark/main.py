"""The command line. Each command imports what it needs when it runs, so that start-up is quick."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from draftmark.failure import CommandError
from draftmark_contract.api import Variety
from draftmark_contract.levels import Level
from draftmark_server.services import PORTS

_EVALUATIONS = ("text", "reader", "errors", "coherence", "scores", "lessons", "false_friends")
# Parts of those that can be run alone.
_PART_EVALUATIONS = ("sentences", "gaming", "order", "textbook")
_BENCHMARKS = ("cost", "interfaces", "page", "load", "soak", "classroom")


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
    serve.add_argument("name", nargs="?", choices=list(PORTS))
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=int, help="default: 8000, or 8001 to 8005 for a service")
    serve.add_argument(
        "--with-assessor", action="store_true", help="for classroom: assess in the same process"
    )

    assess = command("assess", "assess:assess", "Give feedback on files, with no server.")
    assess.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="a file, or a folder of .txt, .html, .docx, .odt and .pdf files",
    )
    assess.add_argument("--json", action="store_true", help="print each reply as one line of JSON")
    _add_request_fields(assess)
    assess.add_argument("--csv", type=Path, metavar="FILE", help="write a marks sheet")
    assess.add_argument(
        "--reports", type=Path, metavar="FOLDER", help="write an HTML report for each"
    )
    assess.add_argument(
        "--overwrite", action="store_true", help="replace an earlier sheet or reports"
    )

    classroom = command("classroom", "classroom:administer", "Look after the classroom's database.")
    tasks = classroom.add_subparsers(required=True, dest="task", metavar="TASK")
    tasks.add_parser("migrate", help="bring the database up to this release")
    tasks.add_parser("invite", help="print a one-time link that creates an administrator")
    tasks.add_parser("unlock", help="open a teacher's locked classes").add_argument("username")
    for task, summary in (("backup", "copy it to a new file"), ("restore", "fill an empty one")):
        tasks.add_parser(task, help=summary).add_argument("file", type=Path, metavar="FILE")

    calibrate = command("calibrate", "calibrate:calibrate", "Fit a marking scale to your marks.")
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
    train.add_argument(
        "--drills-only", action="store_true", help="train the editor on, by its last step alone"
    )
    train.add_argument("--reader-base", help="a Hugging Face name or a folder")
    train.add_argument("--editor-base", help="a Hugging Face name or a folder")
    train.add_argument("--teacher-base", help="the same, with the editor's tokenizer")
    train.add_argument("--device", help="cpu, cuda or mps; default: cpu")

    evaluate = command("evaluate", "research:evaluate", "Reproduce the published accuracy figures.")
    evaluate.add_argument("subject", nargs="?", choices=_EVALUATIONS + _PART_EVALUATIONS)
    evaluate.add_argument("--split", choices=("dev", "test"), help="default: test")
    evaluate.add_argument(
        "--peers", type=Path, help="where harper.js is installed; default: .tools"
    )
    evaluate.add_argument(
        "--cases", type=Path, help="textbook errors as JSON lines, in place of the project's set"
    )

    bench = command("bench", "research:bench", "Measure speed, memory and behaviour under load.")
    bench.add_argument("subject", nargs="?", choices=_BENCHMARKS, default="cost")
    for research in (train, evaluate):
        research.add_argument(
            "--workers", type=int, help="processes; default: the cores, up to 4, on Linux, else 1"
        )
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


def _add_request_fields(parser: argparse.ArgumentParser) -> None:
    """The options that are fields of the API's request. `request_fields` lists their names."""
    add = parser.add_argument_group("the task and the writers").add_argument
    fields = [
        add("--prompt", help="the task that the essays answer"),
        add(
            "--point",
            "--points",
            dest="points",
            action="append",
            metavar="TEXT",
            help="one thing that an answer must do; repeat it; default: those in the prompt",
        ),
        add(
            "--word-range",
            type=_word_range,
            metavar="FEWEST-MOST",
            help="such as 140-190, 250- or 0-100; default: that in the prompt",
        ),
        add("--target-level", choices=get_args(Level)),
        add("--variety", choices=get_args(Variety), default="any"),
        add("--language", default="en", metavar="TAG", help="of the messages, such as es or pt-BR"),
        add("--first-language", metavar="TAG", help="the writers', for notes on false friends"),
    ]
    parser.set_defaults(request_fields=[field.dest for field in fields])


def _word_range(given: str) -> tuple[int | None, int | None]:
    if not (found := re.fullmatch(r"(\d*) ?[-–,] ?(\d*)", given)):
        raise argparse.ArgumentTypeError("give it as 140-190, 250- or 0-100")
    fewest, most = (int(limit or 0) or None for limit in found.groups())
    if fewest and most and fewest > most:
        raise argparse.ArgumentTypeError("give the fewest words first")
    return fewest, most

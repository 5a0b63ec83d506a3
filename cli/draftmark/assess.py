"""`draftmark assess`"""

import asyncio
import mimetypes
import sys
from argparse import Namespace
from collections import deque
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import httpx
from rich.console import Console
from rich.progress import Progress

from draftmark.class_results import ClassResults
from draftmark.failure import CommandError
from draftmark.terminal import print_feedback, printable
from draftmark.wiring import private_gateway
from draftmark_client import AsyncClient, RefusedError
from draftmark_contract.api import Feedback
from draftmark_gateway.extraction.files import PICTURES, SUFFIXES

_AT_ONCE = 3
# Nobody else is waiting, so a slow machine may take its time.
_DEADLINE_SECONDS = 600
# Hidden files, the lock file beside a document that Word has open, and what file managers leave.
_NOT_ESSAYS = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


def assess(options: Namespace) -> None:
    files = [file for path in options.paths for file in _files(path, options.csv)]
    results = ClassResults(files, options.csv, options.reports, options.overwrite, options.prompt)
    failures = asyncio.run(_assess_all(files, results, options))
    if failures:
        raise CommandError(f"{failures} of {len(files)} files could not be assessed.")


def _files(path: Path, sheet: Path | None) -> list[Path]:
    """Every file in a folder is probably somebody's essay, so even an unreadable one is listed."""
    if not path.exists():
        raise CommandError(f"There is no file or folder {path}.")
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and not any(part.startswith(_NOT_ESSAYS) for part in file.relative_to(path).parts)
        and not ClassResults.is_report(file)
        and not (sheet and file.resolve() == sheet.resolve())
    )
    if not files:
        raise CommandError(f"{path} holds no {', '.join(SUFFIXES)} files.")
    return files


def _upload_name(file: Path, *, named_outright: bool) -> str:
    """A file is read as text unless its suffix says otherwise, as that of "Ana S. Lee" does not."""
    suffix = file.suffix.lower()
    kind = mimetypes.types_map.get(suffix, "text/plain")
    is_text = named_outright or kind in ("text/plain", "text/markdown")
    return "essay" + ("" if is_text and suffix not in SUFFIXES + PICTURES else suffix)


async def _assess_all(files: Sequence[Path], results: ClassResults, options: Namespace) -> int:
    out, errors = Console(highlight=False), Console(stderr=True, highlight=False, markup=False)
    failures = 0
    hidden = len(files) == 1 or not errors.is_terminal
    with (
        results,
        Progress(
            console=errors, transient=True, disable=hidden, redirect_stdout=out.is_terminal
        ) as progress,
    ):
        bar = progress.add_task("Assessing", total=len(files))
        async for file, outcome in _outcomes(files, options):
            results.add(file, outcome)
            progress.advance(bar)
            if isinstance(outcome, str):
                errors.print(printable(f"{file}: {outcome}"), soft_wrap=True)
                failures += 1
            elif options.json:
                sys.stdout.write(outcome.model_dump_json() + "\n")
            elif not (options.csv or options.reports):
                print_feedback(out, outcome)
    for written in filter(None, (options.csv, options.reports)):
        errors.print(printable(f"Wrote {written}"), soft_wrap=True)
    return failures


async def _outcomes(
    files: Sequence[Path], options: Namespace
) -> AsyncIterator[tuple[Path, Feedback | str]]:
    """Each file's feedback, or why it has none, in order."""
    gateway = private_gateway(deadline_seconds=_DEADLINE_SECONDS, most_requests=1000)
    async with AsyncClient("http://draftmark", transport=httpx.ASGITransport(gateway)) as client:

        async def outcome_of(file: Path) -> tuple[Path, Feedback | str]:
            try:
                feedback = await client.feedback_on_file(
                    file.read_bytes(),
                    name=_upload_name(file, named_outright=file in options.paths),
                    **{name: getattr(options, name) for name in options.request_fields},
                )
            except RefusedError as refusal:
                return file, refusal.problem.detail
            except OSError as error:
                return file, f"{error.strerror}."
            feedback.id = printable(str(file))
            return file, feedback

        running: deque[asyncio.Task[tuple[Path, Feedback | str]]] = deque()
        for file in files:
            running.append(asyncio.create_task(outcome_of(file)))
            if len(running) == _AT_ONCE:
                yield await running.popleft()
        for task in running:
            yield await task

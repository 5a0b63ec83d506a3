"""`draftmark assess`"""

import asyncio
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import httpx
from rich.console import Console
from rich.progress import Progress

from draftmark.failure import CommandError
from draftmark.terminal import print_feedback, printable
from draftmark.text_files import read_text
from draftmark.wiring import build
from draftmark_core.contract import Feedback
from draftmark_core.settings import GatewaySettings

_AT_ONCE = 2
# Nobody else is waiting, so a slow machine may take its time.
_DEADLINE_SECONDS = 600


def assess(options: Namespace) -> None:
    files = [file for path in options.paths for file in _files(path)]
    if failures := asyncio.run(_assess_all(files, options)):
        raise CommandError(f"{failures} of {len(files)} files could not be assessed.")


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise CommandError(f"There is no file or folder {path}.")
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() == ".txt" and file.is_file())
    if not (files := sorted(file for file in found if not file.name.startswith("."))):
        raise CommandError(f"{path} holds no .txt files.")
    return files


async def _assess_all(files: Sequence[Path], options: Namespace) -> int:
    transport = httpx.ASGITransport(
        build(None, GatewaySettings(deadline_seconds=_DEADLINE_SECONDS))
    )
    out, errors = Console(highlight=False), Console(stderr=True, highlight=False, markup=False)
    failures = 0
    async with httpx.AsyncClient(transport=transport, base_url="http://draftmark") as client:

        async def feedback_on(file: Path) -> Feedback:
            request = {
                "text": read_text(file),
                "prompt": options.prompt,
                "variety": options.variety,
            }
            response = await client.post("/v1/feedback", json=request)
            if response.is_error:
                raise CommandError(response.json()["detail"])
            return Feedback.model_validate_json(response.content)

        running = deque(asyncio.create_task(feedback_on(file)) for file in files[:_AT_ONCE])
        hidden = len(files) == 1 or not errors.is_terminal
        with Progress(
            console=errors, transient=True, disable=hidden, redirect_stdout=out.is_terminal
        ) as progress:
            for index, file in enumerate(progress.track(files, description="Assessing")):
                try:
                    feedback = await running.popleft()
                    feedback.id = printable(str(file))
                    if options.json:
                        sys.stdout.write(feedback.model_dump_json() + "\n")
                    else:
                        print_feedback(out, feedback)
                except CommandError as error:
                    errors.print(printable(f"{file}: {error}"), soft_wrap=True)
                    failures += 1
                running.extend(
                    asyncio.create_task(feedback_on(f)) for f in files[index + _AT_ONCE :][:1]
                )
    return failures

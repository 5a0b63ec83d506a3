"""Every way in, on a text and on one ten times as long."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

import httpx

from draftmark_benchmarks.documents import FORMS, as_html
from draftmark_benchmarks.essays import Essays
from draftmark_benchmarks.languages import time_languages
from draftmark_benchmarks.processes import COMMAND, environment, five_processes, server
from draftmark_contract.api import MOST_BATCH_ESSAYS, MOST_CHARACTERS
from draftmark_evaluation.report import print_table
from draftmark_server.services import SERVICES
from draftmark_training.workspace import Workspace

_SMALL, _LARGE = 200, 2000  # words
_MANY_ESSAYS, _WORDS_EACH = MOST_BATCH_ESSAYS, 100
_TWELVE_POINTS = """Write a letter to a friend about your new town. In your letter:
- say when you moved
- explain why you moved
- describe your new home
- describe your neighbours
- say how you travel to work
- say what the weather is like
- recommend a place to eat
- say what you miss
- apologise for not writing sooner
- thank your friend for the present
- ask about your friend's family
- invite your friend to stay
"""

Body = Callable[[str], dict[str, Any]]


def run(workspace: Workspace) -> None:
    essays, rows = Essays(workspace), []
    with httpx.Client(timeout=300, trust_env=False) as client:

        def wait(url: str, body: dict[str, Any]) -> float:
            began = time.perf_counter()
            client.post(url, **body).raise_for_status()
            return time.perf_counter() - began

        def measure(name: str, url: str, body: Body, words: int = _LARGE) -> None:
            small, large = (
                mean(wait(url, body(essays.of_words(count))) for _ in range(times))
                for count, times in ((words // 10, 5), (words, 2))
            )
            rows.append((name, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"))

        with five_processes(workspace) as five:
            for name in SERVICES:
                measure(f"{name} alone", f"{five[name].url}/v1/assess", _as_json)
        with server(workspace) as whole:
            url = f"{whole.url}/v1/feedback"
            measure("Text", url, _as_json)
            measure("With `measures`", url, partial(_as_json, measures=True))
            measure("A prompt with twelve points", url, partial(_as_json, prompt=_TWELVE_POINTS))
            notes = f"Notes alone, on {MOST_CHARACTERS // 10:,} and {MOST_CHARACTERS:,} characters"
            measure(notes, url, _for_notes, MOST_CHARACTERS // 5)
            measure("HTML", url, lambda text: _as_json(as_html(text).decode(), format="html"))
            for suffix in FORMS:
                measure(f"Upload, .{suffix}", f"{url}/file", partial(_as_upload, suffix))
            measure("`/v2/check`", f"{whole.url}/v2/check", lambda text: {"data": {"text": text}})
            time_languages(client, whole.url, essays, (_SMALL, _LARGE))
            batches = []
            for count in (_MANY_ESSAYS // 10, _MANY_ESSAYS):
                batch = [{"id": n, "text": essays.of_words(_WORDS_EACH)} for n in range(count)]
                seconds = wait(f"{url}/batch", {"json": {"essays": batch}})
                batches.append((f"A batch of {count}", f"{seconds:.1f}"))
    print_table("Mean wait", ["", f"{_SMALL} words, s", f"{_LARGE:,} words, s", "Ratio"], rows)
    folders = [
        (
            f"`draftmark assess` on {count:,}, with sheet and reports",
            _folder(workspace, essays, count),
        )
        for count in (1, _MANY_ESSAYS // 10, _MANY_ESSAYS)
    ]
    print_table(f"Essays of {_WORDS_EACH} words", ["", "Seconds"], batches + folders)


def _as_json(text: str, **options: Any) -> dict[str, Any]:
    return {"json": {"text": text, **options}}


def _for_notes(text: str) -> dict[str, Any]:
    options = {"include": ["coherence"], "target_level": "B2", "first_language": "es"}
    return _as_json(text[:MOST_CHARACTERS], **options)


def _as_upload(suffix: str, text: str) -> dict[str, Any]:
    return {"files": {"file": (f"essay.{suffix}", FORMS[suffix](text))}}


def _folder(workspace: Workspace, essays: Essays, count: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            Path(folder, f"{number}.txt").write_text(essays.of_words(_WORDS_EACH), "utf-8")
        command = [*COMMAND, "assess", ".", "--csv", "marks.csv", "--reports", "reports"]
        began = time.perf_counter()
        subprocess.run(
            command, cwd=folder, env=environment(workspace, {}), check=True, capture_output=True
        )
        return f"{time.perf_counter() - began:.1f}"

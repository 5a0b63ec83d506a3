"""Every way in, on a text and on one ten times as long."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import httpx

from draftmark_benchmarks.documents import FORMS, as_html
from draftmark_benchmarks.essays import Essays
from draftmark_benchmarks.processes import COMMAND, environment, five_processes, server
from draftmark_contract.api import MOST_BATCH_ESSAYS
from draftmark_evaluation.report import print_table
from draftmark_server.services import SERVICES
from draftmark_training.workspace import Workspace

_SMALL, _LARGE = 300, 3000  # words
_FOLDER_ESSAYS = 1000

Body = Callable[[str], dict[str, Any]]


def run(workspace: Workspace) -> None:
    essays, rows = Essays(workspace), []
    with httpx.Client(timeout=300, trust_env=False) as client:

        def wait(url: str, body: dict[str, Any]) -> float:
            began = time.perf_counter()
            client.post(url, **body).raise_for_status()
            return time.perf_counter() - began

        def measure(name: str, url: str, body: Body) -> None:
            small, large = (
                median(wait(url, body(essays.of_words(words))) for _ in range(times))
                for words, times in ((_SMALL, 7), (_LARGE, 3))
            )
            rows.append((name, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"))

        with five_processes(workspace) as five:
            for name in SERVICES:
                measure(f"{name} alone", f"{five[name].url}/v1/assess", _as_json)
        with server(workspace) as whole:
            url = f"{whole.url}/v1/feedback"
            measure("Text", url, _as_json)
            measure("With `measures`", url, partial(_as_json, measures=True))
            measure("HTML", url, lambda text: _as_json(as_html(text).decode(), format="html"))
            for suffix in FORMS:
                measure(f"Upload, .{suffix}", f"{url}/file", partial(_as_upload, suffix))
            measure("`/v2/check`", f"{whole.url}/v2/check", lambda text: {"data": {"text": text}})
            batches = []
            for count in (MOST_BATCH_ESSAYS // 10, MOST_BATCH_ESSAYS):
                batch = [{"id": n, "text": essays.of_words(200)} for n in range(count)]
                seconds = wait(f"{url}/batch", {"json": {"essays": batch}})
                batches.append((f"A batch of {count}", f"{seconds:.1f}"))
    print_table("Median wait", ["", f"{_SMALL} words, s", f"{_LARGE:,} words, s", "Ratio"], rows)
    folders = [
        (
            f"`draftmark assess` on {count:,}, with sheet and reports",
            _folder(workspace, essays, count),
        )
        for count in (1, _FOLDER_ESSAYS // 10, _FOLDER_ESSAYS)
    ]
    print_table("Essays of 200 words", ["", "Seconds"], batches + folders)


def _as_json(text: str, **options: Any) -> dict[str, Any]:
    return {"json": {"text": text, **options}}


def _as_upload(suffix: str, text: str) -> dict[str, Any]:
    return {"files": {"file": (f"essay.{suffix}", FORMS[suffix](text))}}


def _folder(workspace: Workspace, essays: Essays, count: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            Path(folder, f"{number}.txt").write_text(essays.of_words(200), "utf-8")
        command = [*COMMAND, "assess", ".", "--csv", "marks.csv", "--reports", "reports"]
        began = time.perf_counter()
        subprocess.run(
            command, cwd=folder, env=environment(workspace, {}), check=True, capture_output=True
        )
        return f"{time.perf_counter() - began:.1f}"

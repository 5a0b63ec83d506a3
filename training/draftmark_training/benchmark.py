"""Time real server processes over HTTP, beside the LanguageTool port, on unseen essays.

No essay is sent twice, so every request meets a cold cache.
"""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from statistics import mean, median

import httpx
import psutil

from draftmark_core.contract import MOST_CHARACTERS, SERVICE_OF
from draftmark_training.corpora.learners import read_learners
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.evaluation.peers import PORT, port_engine
from draftmark_training.evaluation.report import print_table
from draftmark_training.workspace import Workspace

_ESSAYS = 100
_START_SECONDS = 120


def run(workspace: Workspace) -> None:
    learners = [essay.text for essay in read_learners(workspace.data, "test")]
    essays = learners[:: max(1, len(learners) // _ESSAYS)][:_ESSAYS]
    others = [text for text in learners if text not in essays]
    near_200 = sorted(others, key=lambda text: abs(len(text.split()) - 200))[:20]
    pool = iter(essay.text for essay in read_ellipse(workspace.data, "test"))
    sized = {
        "200 words": near_200,
        "1,800 words": [" ".join(_joined(pool, 12_000).split(" ")[:1_800]) for _ in range(3)],
        "50,000 characters": [_joined(pool, MOST_CHARACTERS)],
    }
    port_engine().check(others[0])
    began = time.process_time()
    for text in essays:
        port_engine().check(text)
    port = (time.process_time() - began) / len(essays)

    environment = os.environ | {"DRAFTMARK_MODELS_DIR": str(workspace.models)}
    costs = {PORT: port}
    began = time.perf_counter()
    with _server([], environment) as (url, process):
        start = time.perf_counter() - began
        costs["One process"] = _cpu_seconds(url, essays, [process])[0]
        revised = [text.replace(". ", " this year. ", 1) for text in essays]
        costs["One process, a revision of one sentence"] = _cpu_seconds(url, revised, [process])[0]
        waits = [(name, _waits(url, texts)) for name, texts in sized.items()]
        memory = process.memory_info().rss
    with ExitStack() as stack:
        processes = {}
        for name in SERVICE_OF.values():
            url, processes[name] = stack.enter_context(_server([name], environment))
            environment |= {f"DRAFTMARK_{name.upper().replace('-', '_')}_URL": url}
        url, processes["gateway"] = stack.enter_context(_server(["gateway"], environment))
        each = _cpu_seconds(url, essays, list(processes.values()))
        costs["Five processes"] = sum(each)
        costs |= {f"of which {name}": own for name, own in zip(processes, each, strict=True)}

    words = mean(len(text.split()) for text in essays)
    rows = [(name, f"{1000 * cost:.0f}", f"{cost / port:.2f}") for name, cost in costs.items()]
    print_table(
        f"CPU for an essay ({len(essays)} of {words:.0f} words on average)",
        ["", "ms", "Times the port"],
        rows,
    )
    print_table(
        "Time to answer, one process",
        ["Essay", "Median, s", "Longest, s"],
        [(n, median(w), max(w)) for n, w in waits],
    )
    print_table(
        "One process",
        ["Start to ready, s", "Resident memory, MB"],
        [(f"{start:.1f}", memory // 10**6)],
    )


def _joined(pool: Iterator[str], characters: int) -> str:
    text = ""
    while len(text) < characters:
        text += next(pool) + "\n\n"
    return text[:characters]


@contextmanager
def _server(
    arguments: Sequence[str], environment: dict[str, str]
) -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "draftmark", "serve", *arguments, "--port", str(port)]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            due = time.monotonic() + _START_SECONDS
            while not _listens(port):
                if process.poll() is not None or time.monotonic() > due:
                    raise RuntimeError(f"`{' '.join(command[2:])}` did not start.")
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}", psutil.Process(process.pid)
        finally:
            process.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _waits(url: str, texts: Sequence[str]) -> list[float]:
    waits = []
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        for text in texts:
            began = time.perf_counter()
            reply = client.post("/v1/feedback", json={"text": text}).raise_for_status().json()
            waits.append(time.perf_counter() - began)
            if reply["status"] != "complete":
                raise RuntimeError(f"A reply was partial: {reply['unavailable']}")
    return waits


def _cpu_seconds(
    url: str, texts: Sequence[str], processes: Sequence[psutil.Process]
) -> list[float]:
    """For each process, the mean over the texts."""
    before = [sum(process.cpu_times()[:2]) for process in processes]
    _waits(url, texts)
    return [
        (sum(p.cpu_times()[:2]) - was) / len(texts)
        for p, was in zip(processes, before, strict=True)
    ]

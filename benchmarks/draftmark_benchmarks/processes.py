"""Starts the processes that the benchmarks measure."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import psutil

from draftmark_server.services import SERVICES
from draftmark_training.workspace import Workspace

_START_SECONDS = 120

COMMAND = (sys.executable, "-m", "draftmark")


class Server(NamedTuple):
    port: int
    process: psutil.Process
    start_seconds: float

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def cpu_seconds(self) -> float:
        family = [self.process, *self.process.children()]
        return float(sum(sum(one.cpu_times()[:2]) for one in family))

    @property
    def megabytes(self) -> int:
        return int(self.process.memory_info().rss // 10**6)

    def confine(self, cores: Sequence[int]) -> None:
        for thread in self.process.threads():
            psutil.Process(thread.id).cpu_affinity(cores)


def environment(workspace: Workspace, settings: Mapping[str, object]) -> dict[str, str]:
    """The machine's tuning of malloc is left out, since a server would not have it."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("DRAFTMARK_", "MALLOC_"))}
    given = {"models_dir": workspace.models, **settings}
    return kept | {f"DRAFTMARK_{name.upper()}": str(value) for name, value in given.items()}


@contextmanager
def server(workspace: Workspace, *arguments: str, **settings: object) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*COMMAND, "serve", *arguments, "--port", str(port)]
    began, quiet = time.monotonic(), subprocess.DEVNULL
    with subprocess.Popen(
        command, env=environment(workspace, settings), stdout=quiet, stderr=quiet
    ) as process:
        try:
            while not _listens(port):
                if process.poll() is not None or time.monotonic() > began + _START_SECONDS:
                    raise RuntimeError(f"`{' '.join(command[2:])}` did not start.")
                time.sleep(0.02)
            yield Server(port, psutil.Process(process.pid), time.monotonic() - began)
        finally:
            process.kill()


@contextmanager
def one_process(workspace: Workspace, **settings: object) -> Iterator[dict[str, Server]]:
    with server(workspace, **settings) as whole:
        yield {"gateway": whole}


@contextmanager
def five_processes(workspace: Workspace, **settings: object) -> Iterator[dict[str, Server]]:
    with ExitStack() as stack:
        running = {name: stack.enter_context(server(workspace, name)) for name in SERVICES}
        urls = {SERVICES[name].url_setting: one.url for name, one in running.items()}
        yield running | {
            "gateway": stack.enter_context(server(workspace, "gateway", **urls, **settings))
        }


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

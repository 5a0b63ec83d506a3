"""Real Draftmark processes on loopback."""

import os
import queue
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from typing import NamedTuple

import httpx


class Running(NamedTuple):
    url: str
    process: subprocess.Popen
    log: list[str]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    """The condition's first true value."""
    due = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < due, "The condition never came true."
        time.sleep(0.05)
    return value


def status_of(url):
    try:
        return httpx.get(url, trust_env=False).status_code
    except httpx.TransportError:
        return None


def environment(**settings):
    return os.environ | {
        f"DRAFTMARK_{name.upper()}": str(value) for name, value in settings.items()
    }


def draftmark(*arguments, cwd=None, **settings):
    command = [sys.executable, "-m", "draftmark", *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=environment(**settings), capture_output=True, text=True
    )


@contextmanager
def serving(*name, port=0, **settings):
    command = [sys.executable, "-m", "draftmark", "serve", *name, "--port", str(port)]
    log, urls = [], queue.Queue()
    with subprocess.Popen(
        command,
        env=environment(**settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:

        def read_log():
            for line in process.stdout:
                log.append(line)
                if found := re.search(r"running on (http://[\w.:]+)", line):
                    urls.put(found[1])
            urls.put(None)

        reader = threading.Thread(target=read_log)
        reader.start()
        try:
            url = urls.get(timeout=120)
            assert url, "".join(log)
            yield Running(url, process, log)
        finally:
            process.kill()
            reader.join()

"""Real Draftmark processes on loopback."""

import os
import queue
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from typing import NamedTuple


class Running(NamedTuple):
    url: str
    process: subprocess.Popen
    log: list[str]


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
def serving(*name, **settings):
    command = [sys.executable, "-m", "draftmark", "serve", *name, "--port", "0"]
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
                if found := re.search(r"running on (http://\S+)", line):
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

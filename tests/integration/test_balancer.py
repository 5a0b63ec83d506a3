"""Replicas behind HAProxy in TCP mode, which like kube-proxy chooses once a connection."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from programs import background
from samples import LETTER
from servers import eventually, free_port, serving, status_of

CONFIG = """
defaults
  mode tcp
  retries 0
  timeout connect 5s
  timeout client 90s
  timeout server 90s
listen replicas
  bind 127.0.0.1:{0}
  balance roundrobin
  option httpchk GET /readyz
  timeout check 5s
  default-server check inter 200ms fall 1 rise 1
  server first 127.0.0.1:{1}
  server second 127.0.0.1:{2}
"""


@pytest.fixture(params=["coherence", "gateway"])
def replicated(request, tmp_path):
    """The gateway's URL, and a way to start replica 0 or 1 of the one balanced process."""
    ports = [free_port() for _ in range(3)]
    (tmp_path / "haproxy.cfg").write_text(CONFIG.format(*ports))
    url = balancer = f"http://127.0.0.1:{ports[0]}"
    with ExitStack() as stack:
        stack.enter_context(background("haproxy", "-db", "-f", tmp_path / "haproxy.cfg"))
        settings = {"drain_seconds": 2}
        if request.param == "gateway":
            settings["coherence_url"] = stack.enter_context(serving("coherence")).url
        else:
            url = stack.enter_context(serving("gateway", coherence_url=balancer)).url

        def start(number):
            return stack.enter_context(serving(request.param, port=ports[1 + number], **settings))

        first = start(0)
        eventually(lambda: status_of(f"{balancer}/readyz") == 200)
        yield url, first, start


@contextmanager
def load(url):
    outcomes, stop = Counter(), threading.Event()

    def keep_asking():
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            while not stop.wait(0.01):
                reply = client.post("/v1/feedback", json={"text": LETTER, "include": ["coherence"]})
                outcomes[reply.json()["status"]] += 1

    with ThreadPoolExecutor() as pool:
        callers = [pool.submit(keep_asking) for _ in range(4)]
        try:
            eventually(lambda: outcomes.total() > 20)
            yield
        finally:
            stop.set()
    assert [caller.exception() for caller in callers] == [None] * 4
    assert list(outcomes) == ["complete"]


def served(replica):
    return sum('"status": 200' in line for line in replica.log)


def test_a_new_replica_gets_its_share_and_restarts_lose_no_request(replicated):
    url, first, start = replicated
    with load(url):
        second = start(1)
        before = served(first)
        eventually(lambda: served(first) - before + served(second) >= 500)
        assert 0.35 < served(second) / (served(first) - before + served(second)) < 0.65
        for number, old in enumerate((first, second)):
            old.process.terminate()
            assert old.process.wait(60) == 0
            new = start(number)
            eventually(lambda new=new: served(new) > 10)

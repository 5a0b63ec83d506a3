"""A real gateway, and real services that misbehave."""

import json
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from samples import ADVANCED, LETTER
from servers import eventually, serving, status_of


def ask(url, text=LETTER, headers=None, **options):
    body = {"text": text, **options}
    return httpx.post(f"{url}/v1/feedback", json=body, headers=headers, timeout=90, trust_env=False)


@pytest.fixture(scope="module")
def coherence():
    with serving("coherence") as running:
        yield running


@contextmanager
def relay(target, changes):
    """Passes requests to a service, through `changes["request"]` and `changes["reply"]`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            sent = changes["request"](sent)
            reply = httpx.post(target + self.path, json=sent, trust_env=False).json()
            self.wfile.write(changes["reply"](reply))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def ok(reply):
    return b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(reply).encode()


def without(name, fields):
    return {key: value for key, value in fields.items() if key != name}


def test_rubbish_costs_one_part_and_a_field_more_or_less_costs_nothing(coherence):
    changes = {"request": dict, "reply": ok}
    with (
        serving("sentence-scorer") as sentences,
        relay(coherence.url, changes) as url,
        serving("gateway", coherence_url=url, sentence_scorer_url=sentences.url) as gateway,
    ):

        def reply():
            return ask(gateway.url, include=["coherence", "sentences"]).json()

        whole = reply()
        assert whole["status"] == "complete"
        for rubbish in (
            lambda _: b"\x00\xff not HTTP",
            lambda one: ok(one)[:-20],
            lambda _: ok([1, 2]),
            lambda one: ok(one | {"coherence": {"score": "high"}}),
            lambda _: b"HTTP/1.0 200 OK\r\nContent-Encoding: gzip\r\n\r\nplain",
        ):
            changes["reply"] = rubbish
            partial = reply()
            assert (partial["status"], partial["sentences"]) == ("partial", whole["sentences"])
            changes["reply"] = ok
            assert reply() == whole
        for request, answer in (
            (lambda one: one | {"newer": 1}, lambda one: ok(without("flags", one))),
            (lambda one: without("deadline_seconds", one), lambda one: ok(one | {"newer": 1})),
        ):
            changes.update(request=request, reply=answer)
            assert reply() == whole


def test_one_request_id_runs_through_the_json_logs(coherence):
    with serving("gateway", coherence_url=coherence.url) as gateway:
        reply = ask(gateway.url, headers={"X-Request-ID": "lesson-7"}, include=["coherence"])
        assert reply.headers["X-Request-ID"] == "lesson-7"
        ask(gateway.url, headers={"X-Request-ID": "Zebra crossing"}, include=["coherence"])
        httpx.get(f"{gateway.url}/v2/check?text=Zebra", trust_env=False)
        httpx.get(f"{gateway.url}/Zebra", trust_env=False)
        eventually(lambda: any('"status": 404' in line for line in gateway.log))
        for one, name in ((gateway, "gateway"), (coherence, "coherence")):
            lines = [json.loads(line) for line in one.log]
            assert [line["service"] for line in lines if line["request_id"] == "lesson-7"] == [name]
            assert "Zebra" not in "".join(one.log)


def test_on_sigterm_it_stops_being_ready_and_finishes_what_it_holds(coherence):
    with (
        serving("gateway", coherence_url=coherence.url, drain_seconds=2) as gateway,
        ThreadPoolExecutor() as pool,
    ):
        coherence.process.send_signal(signal.SIGSTOP)
        try:
            gateway.process.terminate()
            eventually(lambda: status_of(f"{gateway.url}/readyz") == 503)
            late = pool.submit(ask, gateway.url, include=["coherence"])
            eventually(lambda: status_of(f"{gateway.url}/healthz") is None)
        finally:
            coherence.process.send_signal(signal.SIGCONT)
        assert late.result().json()["status"] == "complete"
        assert gateway.process.wait(30) == 0


def test_a_flood_gets_feedback_or_a_refusal_while_probes_and_others_are_answered(coherence):
    settings = {"coherence_url": coherence.url, "most_requests": 8, "api_keys": "flood,other"}
    with serving("gateway", **settings) as gateway, ThreadPoolExecutor(41) as pool:

        def submit(key):
            headers = {"Authorization": f"Bearer {key}"}
            return pool.submit(ask, gateway.url, ADVANCED[:900], headers, include=["coherence"])

        coherence.process.send_signal(signal.SIGSTOP)
        try:
            flood = [submit("flood") for _ in range(40)]
            eventually(lambda: sum(call.done() for call in flood) >= 34)
            other = submit("other")
            depth = 'draftmark_queue_depth{service="gateway"} 7.0'
            eventually(lambda: depth in httpx.get(f"{gateway.url}/metrics", trust_env=False).text)
            assert status_of(f"{gateway.url}/readyz") == 200
        finally:
            coherence.process.send_signal(signal.SIGCONT)
        outcomes = sorted(
            (r.status_code, "Retry-After" in r.headers) for r in (c.result() for c in flood)
        )
        assert outcomes == [(200, False)] * 6 + [(503, True)] * 34
        assert other.result().json()["status"] == "complete"


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 10000001\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + b" " * 10_100_000,
    ],
    ids=["declared", "chunked"],
)
def test_a_body_over_the_limit_is_refused_before_it_ends(server, rest):
    with socket.create_connection(("127.0.0.1", server.base_url.port), timeout=30) as connection:
        connection.sendall(
            b"POST /v1/feedback HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n" + rest
        )
        assert connection.recv(12) == b"HTTP/1.1 413"

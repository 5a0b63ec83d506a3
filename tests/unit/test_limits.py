"""Bodies and connections that would hold memory, time or places."""

import asyncio
import errno
import json
import socket
import tempfile
import threading
import time
from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from draftmark_contract.api import SentenceAssessment
from draftmark_gateway.app import create_app
from draftmark_server import body_limits, connections
from draftmark_server.body_shape import JsonShape
from draftmark_server.deadline import DeadlinePassedError, check_deadline
from draftmark_server.draining import DrainingServer
from draftmark_server.problems import RefusalError
from draftmark_server.settings import GatewaySettings
from made_up_services import client_of, gateway, send, service
from servers import eventually

LARGE = {"files": {"file": ("a.txt", b"Hi.")}, "data": {"known_words": ["x" * 200] * 3000}}


@pytest.mark.parametrize(("keys", "stalled_seconds"), [("key", 60), ("", 0)])
def test_stalled_uploads_keep_out_neither_another_caller_nor_a_neighbour(
    keys, stalled_seconds, monkeypatch
):
    monkeypatch.setattr(body_limits, "_STALLED_SECONDS", stalled_seconds)

    async def stalling():
        yield b"text=" + b"a" * 9_950_000
        await asyncio.Event().wait()

    async def run():
        async with client_of(gateway(api_keys=keys)) as client:
            form, stalled = {"Content-Type": body_limits.FORM}, []
            for _ in range(9):
                call = client.post("/v2/check", content=stalling(), headers=form)
                stalled.append(asyncio.create_task(call))
                await asyncio.sleep(0.01)
            key = {"Authorization": "Bearer key"}
            assert (await client.post("/v1/feedback/file", headers=key, **LARGE)).is_success
            assert sum(not call.done() for call in stalled) <= 3

    asyncio.run(run())


def test_a_body_that_trickles_is_refused(monkeypatch):
    monkeypatch.setattr(body_limits, "_MOST_LAG_SECONDS", 0.2)

    async def trickle():
        for _ in range(500):
            yield b" "
            await asyncio.sleep(0.01)

    reply = send(gateway(), content=trickle(), headers={"Content-Type": body_limits.JSON})
    assert reply.json()["code"] == "body_too_slow"


@pytest.mark.parametrize("path", ["/v1/feedback", "/v1/feedback/batch"])
@pytest.mark.parametrize(
    ("item", "encoding", "code"),
    [
        ('{"a":1},', "utf-8", "too_many_fields"),
        ("1,1,", "utf-8", "too_many_fields"),
        ("[],", "utf-16", "invalid_json"),
    ],
)
def test_json_with_endless_fields_is_refused_unparsed(path, item, encoding, code):
    body = f'{{"text": "Hi.", "x": [{item * 800_000}'.encode(encoding)
    reply = send(gateway(), path, content=body, headers={"Content-Type": body_limits.JSON})
    assert reply.json()["code"] == code


@given(st.lists(st.text('\\":[{a'), max_size=4), st.integers(1, 5))
def test_only_what_is_outside_strings_counts_however_the_body_is_cut(strings, width):
    body = json.dumps({"a": strings, "b": 1}).encode()

    def feed(shape):
        for start in range(0, len(body), width):
            shape.feed(body[start : start + width])

    feed(JsonShape(4))
    with pytest.raises(RefusalError):
        feed(JsonShape(3))


def test_a_full_temporary_folder_is_the_servers_fault(monkeypatch, caplog):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    reply = send(gateway(), "/v1/feedback/file", files={"file": ("a.pdf", b" " * 2_000_000)})
    assert (reply.status_code, reply.json()["code"]) == (503, "server_fault")
    assert "OSError" in caplog.text


@contextmanager
def listening(app):
    server = DrainingServer(app, "127.0.0.1", 0, 0)
    server.config.loop = "asyncio"
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    eventually(lambda: server.started)
    try:
        yield server.servers[0].sockets[0].getsockname()
    finally:
        server.should_exit = True
        thread.join(30)
    assert not thread.is_alive()


def post(path, body):
    content = json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(content)}\r\n\r\n".encode() + content


@pytest.mark.parametrize("batch", [False, True])
def test_closing_the_socket_stops_the_work_in_the_service_behind(batch):
    started, stopped = threading.Event(), threading.Event()

    def assess(request):
        try:
            for _ in range(3000 * request.text.startswith("long")):
                started.set()
                check_deadline()
                time.sleep(0.01)
        except DeadlinePassedError:
            stopped.set()
        return SentenceAssessment(model="abc", word_count=1, sentences=[])

    essay = {"id": 1, "text": "long " * 9000, "include": ["sentences"]}
    sent = post("/v1/feedback/batch", {"essays": [essay]}) if batch else post("/v1/feedback", essay)
    with listening(service(assess)) as (_, port):
        url = f"http://127.0.0.1:{port}"
        app = create_app(GatewaySettings(sentence_scorer_url=url, deadline_seconds=99))
        with listening(app) as address:
            with socket.create_connection(address) as connection:
                connection.sendall(sent)
                assert started.wait(20)
            assert stopped.wait(20)


@pytest.fixture
def quick_timers(monkeypatch):
    monkeypatch.setattr(connections, "_TICK_SECONDS", 0.05)
    monkeypatch.setattr(connections, "_HEADER_SECONDS", 0.5)
    monkeypatch.setattr(connections, "_UNREAD_SECONDS_WHEN_STOPPING", 0.5)


PROBE = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"


@pytest.mark.parametrize("sent", [b"", PROBE[:-4], PROBE + PROBE[:-4]])
def test_half_sent_headers_time_out(quick_timers, sent):
    with listening(gateway()) as address, socket.create_connection(address, 20) as connection:
        connection.sendall(sent)
        while connection.recv(1000):
            pass


def test_an_idle_connection_is_kept(quick_timers):
    with listening(gateway()) as address, socket.create_connection(address, 20) as connection:
        connection.sendall(PROBE)
        time.sleep(1)
        connection.sendall(PROBE.replace(b"Host", b"Connection: close\r\nHost"))
        with connection.makefile("rb") as replies:
            assert replies.read().count(b"200 OK") == 2


def test_a_batch_that_is_never_read_does_not_keep_the_server_from_stopping(quick_timers):
    essays = [{"id": n, "text": "word " * 9900} for n in range(190)]
    with socket.socket() as connection, listening(gateway()) as address:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        connection.connect(address)
        connection.sendall(post("/v1/feedback/batch", {"essays": essays}))
        assert connection.recv(12) == b"HTTP/1.1 200"

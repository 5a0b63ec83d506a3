import asyncio
import json
import threading
from contextlib import ExitStack

import httpx
import pytest

from draftmark_contract.api import SentenceAssessment
from draftmark_gateway import batch, fan_out
from draftmark_gateway.admission import Admission
from draftmark_server.problems import RefusalError
from made_up_services import ANSWERS, answering, client_of, gateway, send, service


def admitted(stack, admission, clients, characters=1000):
    count = 0
    for client in clients:
        try:
            stack.enter_context(admission.place(client, characters))
            count += 1
        except RefusalError:
            pass
    return count


def test_a_flood_leaves_room_for_others_and_places_come_back():
    admission = Admission(64)
    for _ in range(2):
        with ExitStack() as stack:
            assert admitted(stack, admission, [b"flood"] * 100) == 48
            assert admitted(stack, admission, [b"class"] * 100) == 8
            assert admitted(stack, admission, [bytes([n]) for n in range(100)]) == 8


def test_long_essays_leave_room_for_ordinary_ones():
    admission = Admission(64)
    with ExitStack() as stack:
        assert admitted(stack, admission, [b"a", b"b", b"c"], 50_000) == 1
        assert admitted(stack, admission, [b"a"] * 10) == 10


def test_an_ordinary_essay_does_not_wait_behind_long_ones():
    release = threading.Event()

    def assess(request):
        assert len(request.text) < 9000 or release.wait(20)
        return SentenceAssessment(model="abc", word_count=1, sentences=[])

    async def run():
        async with client_of(service(assess)) as client:
            texts = ["long " * 2000] * 4 + ["Short."]
            calls = [
                asyncio.create_task(client.post("/v1/assess", json={"text": t})) for t in texts
            ]
            first, _ = await asyncio.wait(calls, return_when=asyncio.FIRST_COMPLETED)
            release.set()
            assert first == {calls[-1]}
            assert [reply.status_code for reply in await asyncio.gather(*calls)] == [200] * 5

    asyncio.run(run())


@pytest.mark.parametrize(("failures", "status"), [(1, "complete"), (2, "partial")])
def test_a_failed_connection_is_tried_once_more(failures, status):
    calls = []

    def flaky(request):
        calls.append(request)
        if len(calls) <= failures:
            raise httpx.ConnectError("refused")
        return answering(ANSWERS["coherence"])(request)

    assert send(gateway({"coherence": flaky}), json={"text": "Hi."}).json()["status"] == status
    assert len(calls) == 2


def test_a_hung_service_does_not_fill_the_gateway(monkeypatch):
    monkeypatch.setattr(fan_out, "_SILENT_SECONDS", 0)
    back, asked = asyncio.Event(), asyncio.Semaphore(0)

    async def hung(request):
        asked.release()
        await back.wait()
        return answering(ANSWERS["coherence"])(request)

    async def run():
        async with client_of(gateway({"coherence": hung}, most_requests=16)) as client:

            async def status():
                return (await client.post("/v1/feedback", json={"text": "Hi."})).json()["status"]

            stuck = [asyncio.create_task(status()) for _ in range(8)]
            for _ in stuck:
                await asked.acquire()
            assert [await status() for _ in range(20)] == ["partial"] * 20
            back.set()
            assert [*await asyncio.gather(*stuck), await status()] == ["complete"] * 9

    asyncio.run(run())


def test_a_batch_waits_its_turn_and_one_bad_essay_costs_the_others_nothing():
    essays = [{"id": n, "text": "Hi."} for n in range(3)]
    essays += [{"id": "empty", "text": " "}, {"id": "odd", "text": "Hi.", "colour": 1}]
    response = send(gateway(most_requests=2), "/v1/feedback/batch", json={"essays": essays})
    assert response.headers["Content-Type"] == "application/x-ndjson"
    *lines, last = map(json.loads, response.text.splitlines())
    assert last == {"done": True, "count": 5}
    by_id = {line.pop("id"): line for line in lines}
    assert by_id[2] == {"result": send(gateway(), json=essays[2]).json()}
    assert [by_id[name]["problem"]["code"] for name in ("empty", "odd")] == [
        "empty_text",
        "unknown_field",
    ]


def test_a_batch_of_huge_essays_never_has_to_be_told_to_wait(monkeypatch):
    monkeypatch.setattr(batch, "_MOST_WAIT_SECONDS", 0)
    essays = [{"id": n, "text": "word " * 10_000} for n in range(5)]
    reply = send(gateway(), "/v1/feedback/batch", json={"essays": essays})
    assert reply.text.count('"status":"complete"') == 5


@pytest.mark.parametrize(
    ("essays", "code"),
    [
        ([], "invalid_field"),
        ([{"text": "Hi."}], "invalid_field"),
        (["Hi."], "invalid_field"),
        ([{"id": "a", "text": "Hi."}] * 2, "duplicate_id"),
        ([{"id": n, "text": "Hi."} for n in range(201)], "batch_too_large"),
    ],
)
def test_a_batch_that_cannot_be_answered_by_id_is_refused_whole(essays, code):
    assert send(gateway(), "/v1/feedback/batch", json={"essays": essays}).json()["code"] == code

"""The gateway and a service's app, with made-up services behind them."""

import asyncio
import threading
from typing import get_args

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from draftmark.wiring import build
from draftmark_contract.api import Part, SentenceAssessment
from draftmark_gateway.app import create_app
from draftmark_gateway.backends import LocalBackend
from draftmark_gateway.offsets import convert_offsets
from draftmark_server.assessor_queue import AssessorQueue
from draftmark_server.services import SERVICES
from draftmark_server.settings import GatewaySettings, ServiceSettings
from made_up_services import ANSWERS, FLAG, answering, gateway, send, service


def test_answers_are_merged():
    reply = send(gateway(), json={"text": "Hi.", "id": "draft-1"}).json()
    assert reply["parts"] == {
        "score": "withheld",
        "sentences": "ok",
        "errors": "ok",
        "coherence": "ok",
    }
    assert (reply["status"], reply["id"], reply["errors"]) == ("complete", "draft-1", [])
    assert [flag["code"] for flag in reply["flags"]] == ["too_short"]
    assert reply["sentences"][0]["score"] == 0.5235
    assert reply["models"] == dict.fromkeys(SERVICES, "abc")


def test_only_the_parts_wanted_are_asked_for():
    asked = []
    reply = send(
        gateway({"coherence": asked.append}), json={"text": "Hi.", "include": ["errors"]}
    ).json()
    assert not asked
    assert (reply["parts"]["coherence"], reply["coherence"], reply["flags"]) == (
        "not_requested",
        None,
        None,
    )


async def hung(_):
    await asyncio.Event().wait()


def dead(_):
    raise httpx.ConnectError("refused")


@pytest.mark.parametrize(
    ("handler", "reason"),
    [
        (hung, "timeout"),
        (dead, "unreachable"),
        (lambda _: httpx.Response(500), "failed"),
        (lambda _: httpx.Response(503), "busy"),
        (lambda _: httpx.Response(200, text="<html>"), "bad_reply"),
        (
            answering({"sentences": [{"start": 0, "end": 99, "score": 1, "band": "good"}]}),
            "bad_reply",
        ),
    ],
)
def test_a_failing_service_gives_a_partial_reply(handler, reason):
    reply = send(
        gateway({"sentence-scorer": handler}), json={"text": "Hi.", "deadline_seconds": 0.5}
    ).json()
    assert (reply["status"], reply["sentences"], reply["errors"]) == ("partial", None, [])
    assert reply["parts"]["sentences"] == "unavailable"
    assert reply["unavailable"] == [{"service": "sentence-scorer", "reason": reason}]


def test_services_are_asked_at_once():
    all_asked = asyncio.Barrier(len(ANSWERS))

    def waiting(fields):
        async def handle(request):
            await all_asked.wait()
            return answering(fields)(request)

        return handle

    app = gateway({name: waiting(fields) for name, fields in ANSWERS.items()})
    assert send(app, json={"text": "Hi."}).json()["status"] == "complete"


def test_no_answer_at_all_is_a_refusal():
    response = send(gateway(dict.fromkeys(ANSWERS, dead)), json={"text": "Hi."})
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert int(response.headers["Retry-After"]) > 0


async def endless():
    while True:
        yield b" " * 1_000_000


JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("request_", "status", "code"),
    [
        ({"json": {"text": ""}}, 422, "empty_text"),
        ({"json": {"text": " \n"}}, 422, "empty_text"),
        ({"json": {}}, 422, "invalid_field"),
        ({"json": {"text": "secret", "colour": 1}}, 422, "unknown_field"),
        ({"json": {"text": "secret", "variety": "irish"}}, 422, "invalid_field"),
        ({"json": {"text": "secret", "skip_categories": ["speling"]}}, 422, "invalid_field"),
        ({"json": {"text": "secret " * 8000}}, 413, "text_too_long"),
        ({"content": b'{"text": "secret', "headers": JSON}, 422, "invalid_json"),
        ({"content": b'{"text": "secret \xe9"}', "headers": JSON}, 422, "invalid_json"),
        ({"content": b'{"text": "secret \\ud83d"}', "headers": JSON}, 422, "invalid_field"),
        ({"content": b" " * 10_000_001, "headers": JSON}, 413, "body_too_large"),
        ({"content": endless(), "headers": JSON}, 413, "body_too_large"),
        ({"data": {"text": "secret"}}, 415, "unsupported_media_type"),
    ],
)
def test_refusals(request_, status, code):
    response = send(gateway(), **request_)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.headers["Content-Type"] == "application/problem+json"
    assert "secret" not in response.text


@given(st.text("aé\u0301🐕中", min_size=1), st.data())
def test_offsets_pick_out_the_same_text_in_every_unit(text, data):
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    for unit, encoding, width in (("utf16", "utf-16-le", 2), ("utf8", "utf-8", 1)):
        at = convert_offsets(text, (start, end), unit)
        picked = text.encode(encoding)[at[start] * width : at[end] * width]
        assert picked.decode(encoding) == text[start:end]


def test_a_service_refuses_what_its_queue_cannot_hold_and_keeps_faults_to_itself(caplog):
    release = threading.Event()

    def assess(request):
        if request.text == "wait":
            release.wait(10)
        if request.text.startswith("crash"):
            raise KeyError(request.text)
        return SentenceAssessment(model="abc", word_count=1, sentences=[])

    async def run():
        app = service(assess, threads=1, queue_size=1)
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(app), base_url="http://test"
        ) as client:
            body = {"text": "wait", "a_newer_field": 1}
            calls = [asyncio.create_task(client.post("/v1/assess", json=body)) for _ in range(3)]
            await asyncio.wait(calls, return_when=asyncio.FIRST_COMPLETED)
            release.set()
            statuses = sorted(response.status_code for response in await asyncio.gather(*calls))
            return statuses, await client.post(
                "/v1/assess", json={"text": "crash " + "terces"[::-1]}
            )

    statuses, crashed = asyncio.run(run())
    assert statuses == [200, 200, 503]
    assert (crashed.status_code, crashed.json()["code"]) == (500, "internal_error")
    assert "KeyError" in caplog.text
    assert "secret" not in caplog.text + crashed.text


def test_every_part_has_one_service_and_an_unknown_name_builds_nothing():
    assert [one.part for one in SERVICES.values()] == list(get_args(Part))
    with pytest.raises(KeyError):
        build("coherense")


def test_a_service_in_the_process_shares_no_objects_and_keeps_faults_to_itself(caplog):
    sentence = {"start": 1, "end": 3, "score": 1, "band": "good"}
    cached = SentenceAssessment(model="abc", word_count=1, sentences=[sentence])

    def assess(request):
        if request.text.startswith("crash"):
            raise KeyError(request.text)
        return cached

    backend = LocalBackend(AssessorQueue("sentence-scorer", assess, ServiceSettings()))
    app = create_app(GatewaySettings(), {"sentence-scorer": backend})
    request = {"text": "🐕Hi", "offsets": "utf16", "include": ["sentences"]}
    assert [send(app, json=request).json()["sentences"][0]["end"] for _ in range(2)] == [4, 4]
    crashed = send(app, json=request | {"text": "crash " + "terces"[::-1]})
    assert "sentence-scorer: failed" in crashed.text
    assert "KeyError" in caplog.text and "secret" not in caplog.text


SCORE = {"value": 50, "cefr": "B1", "cefr_range": ["A2", "B1"], "fce_mark": 25}
GRADED = answering({"score": SCORE | {"target": {"level": "B1", "met": True, "fraction": 0.9}}})
OFF_TOPIC = answering(ANSWERS["coherence"] | {"flags": [FLAG | {"code": "off_topic"}]})


@pytest.mark.parametrize("include", [["score"], ["score", "coherence"]])
@pytest.mark.parametrize(
    ("prompt", "coherence", "fraction", "flags", "status"),
    [
        ("Pets", answering(ANSWERS["coherence"]), 0.9, [], "complete"),
        ("Pets", OFF_TOPIC, None, ["off_topic"], "complete"),
        ("Pets", dead, None, [], "partial"),
        (None, dead, 0.9, [], None),
    ],
)
def test_a_grade_for_a_task_is_given_only_to_an_essay_known_to_be_on_the_topic(
    include, prompt, coherence, fraction, flags, status
):
    app = gateway({"script-scorer": GRADED, "coherence": coherence})
    request = {"text": "Hi.", "prompt": prompt, "target_level": "B1", "include": include}
    reply = send(app, json=request).json()
    assert reply["score"]["target"]["fraction"] == fraction
    assert [flag["code"] for flag in reply["flags"]] == flags
    assert status in (None, reply["status"])
    if "coherence" not in include:
        assert (reply["parts"]["coherence"], reply["coherence"]) == ("not_requested", None)

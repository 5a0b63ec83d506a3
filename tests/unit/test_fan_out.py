import asyncio
import json

import httpx
import pytest

from made_up_services import ANSWERS, answering, gateway, send

ENCODINGS = {"editor 1": {"One": "[]"}}
OTHERS = ("script-scorer", "error-detector", "coherence")


def ask(sentence_scorer=None, **request):
    """The reply, and what each service was sent."""
    sent = {}

    def recording(name):
        def handle(http):
            sent[name] = json.loads(http.content)
            more = {"encodings": ENCODINGS} if sent[name].get("wants_encodings") else {}
            return answering(ANSWERS[name] | more)(http)

        return handle

    handlers = {name: recording(name) for name in ANSWERS}
    if sentence_scorer:
        handlers["sentence-scorer"] = sentence_scorer
    return send(gateway(handlers), json={"text": "One two."} | request), sent


def test_the_sentence_scorers_encodings_go_to_the_others_and_not_to_the_caller():
    reply, sent = ask()
    assert [sent[name]["given"]["encodings"] for name in OTHERS] == [ENCODINGS] * 3
    assert reply.json()["status"] == "complete"
    assert "editor 1" not in reply.text
    assert sent["coherence"]["given"]["sender"] not in reply.text


@pytest.mark.parametrize("field", [{"wants_encodings": True}, {"given": None}])
def test_a_caller_cannot_set_the_gateways_fields(field):
    reply, sent = ask(**field)
    assert (reply.status_code, sent) == (422, {})


@pytest.mark.parametrize(
    "options",
    [
        {"text": "One two. " * 2000},
        {"deadline_seconds": 5},
        {"include": ["sentences"]},
        {"include": ["score", "errors"]},
    ],
)
def test_nobody_waits_for_encodings_when_time_is_short_or_they_are_of_no_use(options):
    reply, sent = ask(**options)
    assert reply.json()["status"] == "complete"
    assert not any({"given", "wants_encodings"} & body.keys() for body in sent.values())


async def hung(_):
    await asyncio.sleep(60)


@pytest.mark.parametrize(
    ("fault", "reason"), [(hung, "timeout"), (lambda _: httpx.Response(503), "busy")]
)
def test_without_the_sentence_scorer_the_others_work_alone(fault, reason, monkeypatch):
    monkeypatch.setattr("draftmark_gateway.fan_out._RESERVED_SECONDS", 0.9)
    reply, sent = ask(fault, deadline_seconds=2)
    assert reply.json()["unavailable"] == [{"service": "sentence-scorer", "reason": reason}]
    assert sorted(sent) == sorted(OTHERS)
    assert not any("given" in body for body in sent.values())

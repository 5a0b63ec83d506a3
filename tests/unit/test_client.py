import asyncio
import json
import time

import httpx
import pytest

from draftmark_client import AsyncClient, Client, IncompleteBatchError, Options, RefusedError
from draftmark_contract.api import FeedbackOptions
from made_up_services import ANSWERS, answering, gateway, send


@pytest.fixture(params=["sync", "async"])
def scripted(request, monkeypatch):
    """Calls a method of a client that gets the given responses. Gives its result and its pauses."""
    pauses = []

    async def pause(seconds):
        pauses.append(seconds)

    def call(responses, method, *arguments, **limits):
        monkeypatch.setattr(time, "sleep", pauses.append)
        monkeypatch.setattr(asyncio, "sleep", pause)

        def answer(_):
            if isinstance(response := responses.pop(0), Exception):
                raise response
            return response

        transport = httpx.MockTransport(answer)

        async def run():
            async with AsyncClient(transport=transport, **limits) as client:
                called = getattr(client, method)(*arguments)
                return [line async for line in called] if method == "batch" else await called

        if request.param == "async":
            return asyncio.run(run()), pauses
        with Client(transport=transport, **limits) as client:
            called = getattr(client, method)(*arguments)
            return list(called) if method == "batch" else called, pauses

    return call


def told_to_wait(status, seconds):
    return httpx.Response(status, headers={"Retry-After": str(seconds)})


def test_it_waits_as_long_as_it_is_told(scripted):
    reply = httpx.Response(200, content=send(gateway(), json={"text": "Hi."}).content)
    responses = [told_to_wait(429, 7), told_to_wait(503, 2), httpx.ConnectError("refused"), reply]
    feedback, pauses = scripted(responses, "feedback", "Hi.")
    assert feedback.sentences[0].band == "acceptable"
    assert 7 <= pauses[0] < 9 and 2 <= pauses[1] < 3 and len(pauses) == 3


@pytest.mark.parametrize(("status", "seconds", "tries"), [(429, 600, 1), (503, 0, 3), (422, 0, 1)])
def test_it_gives_up_at_its_limits_and_on_a_callers_mistakes(scripted, status, seconds, tries):
    responses = [told_to_wait(status, seconds) for _ in range(tries)]
    with pytest.raises(RefusedError) as raised:
        scripted(responses, "feedback", "Hi.", retries=2)
    assert not responses and raised.value.problem.status == status


def test_a_batch_is_read_whole_or_said_to_be_cut(scripted):
    essays = [{"id": "a", "text": "Hi.\u2028Bye."}]
    body = send(gateway(), "/v1/feedback/batch", json={"essays": essays}).content
    (line,), _ = scripted([httpx.Response(200, content=body)], "batch", essays)
    assert (line.id, line.result.text) == ("a", "Hi.\u2028Bye.")
    with pytest.raises(IncompleteBatchError):
        scripted([httpx.Response(200, content=body[:-9])], "batch", essays)


@pytest.mark.parametrize("way", ["text", "file", "batch"])
@pytest.mark.parametrize(
    "options",
    [
        {"points": ["say when", "say where"], "word_range": [20, 40], "first_language": "es"},
        {"points": ["say when"], "word_range": [None, 40]},
        {"points": [], "word_range": [20, None]},
        {"known_words": [f"word{number}" for number in range(5000)]},
    ],
)
def test_options_reach_the_services_by_every_way_in(way, options):
    received = []

    def coherence(request):
        received.append(json.loads(request.content))
        return answering(ANSWERS["coherence"])(request)

    async def run():
        transport = httpx.ASGITransport(gateway({"coherence": coherence}))
        async with AsyncClient(transport=transport) as client:
            if way == "text":
                return await client.feedback("Hi.", language="pt-BR", **options)
            if way == "file":
                return await client.feedback_on_file(b"Hi.", "a.txt", language="pt-BR", **options)
            essays = [{"id": 1, "text": "Hi.", "language": "pt-BR", **options}]
            return [line async for line in client.batch(essays)]

    asyncio.run(run())
    (request,) = received
    assert request == {"text": "Hi.", "deadline_seconds": request["deadline_seconds"], **options}


def test_the_client_has_every_option_of_the_api():
    assert {*Options.__annotations__, "id"} == set(FeedbackOptions.model_fields)

"""HTML, files, batches and LanguageTool's protocol, through a real server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from draftmark_benchmarks.documents import FORMS, as_docx
from draftmark_client import Client
from draftmark_contract.api import Feedback
from samples import ADVANCED, INTERMEDIATE, LETTER, mended


@pytest.fixture
def client(server):
    with Client(str(server.base_url)) as client:
        yield client


@pytest.mark.parametrize("suffix", FORMS)
def test_the_same_essay_gets_the_same_feedback_in_every_form(client, suffix):
    options = {"target_level": "B1", "known_words": ["buyed", "x"], "prompt": "My town"}

    def essence(reply):
        # Line ends differ between the forms, so evidence is compared by its words.
        score = reply.score.model_dump()
        for reason in score["reasons"]:
            reason["evidence"] = [reply.text[at["start"] : at["end"]] for at in reason["evidence"]]
        return score, reply.coherence.score, [one.suggestions for one in reply.errors]

    for text in (LETTER, INTERMEDIATE, ADVANCED):
        reply = client.feedback_on_file(FORMS[suffix](text), f"essay.{suffix}", **options)
        assert essence(reply) == essence(client.feedback(text, **options))


@pytest.mark.parametrize(
    ("unit", "encoding", "width"),
    [("codepoint", "utf-32-le", 4), ("utf16", "utf-16-le", 2), ("utf8", "utf-8", 1)],
)
def test_the_source_map_leads_from_a_finding_to_the_html(feedback, unit, encoding, width):
    source = '<p title="🐕">Zoë 🐕 &amp; I walk.</p><p>My <b>sis</b>ter&nbsp;work in a bank.</p>'
    reply = feedback(source, format="html", offsets=unit, prompt=f"<p {'a' * 20_000}>Work</p>")
    (error,) = reply["errors"]
    (run,) = [one for one in reply["source_map"] if one["start"] <= error["start"] < one["end"]]
    start, end = (
        (error[at] - run["start"] + run["source_start"]) * width for at in ("start", "end")
    )
    assert source.encode(encoding)[start:end].decode(encoding) == "work"
    if unit == "codepoint":
        assert (
            mended(reply["text"], [error]) == "Zoë 🐕 & I walk.\n\nMy sister\u00a0works in a bank."
        )


@pytest.mark.parametrize(
    ("request_", "status", "code"),
    [
        ({"files": {"file": ("a.docx", as_docx(LETTER)[:9000])}}, 422, "broken_file"),
        ({"files": {"file": ("a.pdf", b"%PDF-1.7 secret")}}, 422, "broken_file"),
        ({"files": {"file": ("a.txt", b"")}}, 422, "empty_text"),
        ({"files": {"essay": ("a.txt", b"Hi.")}}, 422, "invalid_field"),
        ({"files": {"file": ("a.txt", b"Hi.")}, "data": {"colour": "1"}}, 422, "unknown_field"),
        ({"json": {"text": "Hi."}}, 415, "unsupported_media_type"),
    ],
)
def test_upload_refusals(server, request_, status, code):
    response = server.post("/v1/feedback/file", **request_)
    assert (response.status_code, response.json()["code"]) == (status, code)


def test_markup_that_takes_for_ever_is_stopped_and_holds_up_nobody(server, feedback):
    endless = {"text": "<b>" * 3_000_000, "format": "html", "deadline_seconds": 2}
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(server.post, "/v1/feedback", json=endless)
        assert feedback("<p>Hello.</p>", format="html")["text"] == "Hello."
        assert slow.result().json()["code"] == "deadline"
    assert feedback("<p>Hello.</p>", format="html")["text"] == "Hello."


def test_a_batch_gives_each_essay_its_reply(client):
    essays = [{"id": n, "text": text} for n, text in enumerate((LETTER, ADVANCED))]
    results = {line.id: line.result for line in client.batch(essays)}
    assert results == {essay["id"]: client.feedback(**essay) for essay in essays}


def test_the_example_in_the_reference_is_a_reply_to_its_request(server, feedback):
    schemas = server.get("/openapi.json").json()["components"]["schemas"]
    shown = Feedback.model_validate(schemas["Feedback"]["examples"][0])
    real = Feedback.model_validate(feedback(**schemas["FeedbackRequest"]["examples"][0]))
    assert (shown.text, shown.errors[0].message) == (real.text, real.errors[0].message)


TEXT = "🐕 My sister work in a bank. My favorite flat is beautifull."


def check(server, **form):
    matches = server.post("/v2/check", data=form).raise_for_status().json()["matches"]
    return {match["rule"]["id"]: match for match in matches}


def picked(text, span):
    units = text.encode("utf-16-le")
    return units[2 * span["offset"] : 2 * (span["offset"] + span["length"])].decode("utf-16-le")


def test_language_tool_matches(server):
    found = check(server, text=TEXT, language="en-GB", motherTongue="de")
    assert [picked(TEXT, match) for match in found.values()] == ["work", "favorite", "beautifull"]
    match = found["VERB_AGREEMENT"]
    assert picked(match["context"]["text"], match["context"]) == "work"
    assert (match["replacements"][0], match["sentence"]) == ({"value": "works"}, TEXT[:27])
    assert found["MORFOLOGIK_RULE_EN_GB"]["rule"]["category"]["id"] == "TYPOS"


@pytest.mark.parametrize(
    ("form", "rules"),
    [
        ({"language": "auto"}, "VERB_AGREEMENT MORFOLOGIK_RULE_EN"),
        (
            {"language": "auto", "preferredVariants": "de-DE,en-GB"},
            "VERB_AGREEMENT VARIETY MORFOLOGIK_RULE_EN_GB",
        ),
        ({"language": "en-US", "disabledRules": "VERB_AGREEMENT,OTHER"}, "MORFOLOGIK_RULE_EN_US"),
        ({"language": "en-US", "disabledRules": "SPELLING"}, "VERB_AGREEMENT"),
        ({"language": "en-GB", "disabledRules": "MORFOLOGIK_RULE_EN_GB"}, "VERB_AGREEMENT"),
        ({"language": "en-GB", "disabledCategories": "TYPOS"}, "VERB_AGREEMENT"),
        ({"language": "en-GB", "enabledOnly": "true", "enabledRules": "VARIETY"}, "VARIETY"),
        ({"language": "en", "text": ""}, ""),
    ],
)
def test_language_tool_options(server, form, rules):
    assert list(check(server, **{"text": TEXT} | form)) == rules.split()


def test_language_tool_offsets_count_the_markup(server):
    pieces = [
        {"markup": "<h1 🐕>"},
        {"text": "My family"},
        {"markup": "</h1><p>", "interpretAs": "\n\n"},
        {"text": "My sister "},
        {"markup": "<b>"},
        {"text": "work"},
        {"markup": "</b>"},
        {"text": " in a bank."},
    ]
    found = check(server, data=json.dumps({"annotation": pieces}), language="en-US")
    source = "".join(piece.get("text") or piece["markup"] for piece in pieces)
    assert [picked(source, match) for match in found.values()] == ["work"]
    assert server.post("/v2/check", data={"text": "Hallo", "language": "de-DE"}).status_code == 400

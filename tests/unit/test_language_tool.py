"""What LTeX, Obsidian and LibreOffice send, with a made-up error detector."""

import json
from urllib.parse import urlencode

import pytest

from made_up_services import answering, gateway, send


def finding(text, wrong, right):
    start = text.index(wrong)
    span = {"start": start, "end": start + len(wrong), "text": wrong, "suggestions": [right]}
    words = dict.fromkeys(("message", "message_id", "hint", "hint_id", "source"), "")
    error = span | words | {"category": "spelling", "confidence": 1, "priority": 1}
    return {"error-detector": answering({"errors": [error]})}


@pytest.mark.parametrize("path", ["/v2/check", "/v2/v2/check"])
@pytest.mark.parametrize("media_type", ["application/x-www-form-urlencoded", "application/json"])
def test_a_client_may_add_v2_mislabel_its_form_and_send_any_username(path, media_type):
    app = gateway(finding("A frend.", "frend", "friend"), api_keys="key")

    def check(**fields):
        form = urlencode({"language": "en-US", "username": "ana", "apiKey": "key", **fields})
        return send(app, path, content=form, headers={"Content-Type": media_type})

    (match,) = check(text="A frend.", mode="allButTextLevelOnly").json()["matches"]
    assert match["rule"]["id"] == "MORFOLOGIK_RULE_EN_US"
    assert check(text="A frend.", mode="textLevelOnly").json()["matches"] == []
    assert (check().status_code, check(text="A", apiKey="").status_code) == (400, 401)


@pytest.mark.parametrize(
    ("source", "wrong", "right", "underlined", "replacements"),
    [
        ("I **has** moved", "has", "have", "has", ["have"]),
        ("I **have** moved", "have moved", "moved", "have", []),
        ("I **have** moved", "I have", "I", "have", []),
        ("I **have** move", "have move", "have moved", " move", [" moved"]),
        ("I **has** moved", "has moved", "have moved", "has", ["have"]),
        ("I **has** move", "has move", "have moved", "has", []),
        ("**beauti**full", "beautifull", "beautiful", "full", ["ful"]),
    ],
)
def test_a_fix_leaves_the_markup_whole(source, wrong, right, underlined, replacements):
    pieces = [one for text in source.split("**") for one in ({"markup": "**"}, {"text": text})][1:]
    app = gateway(finding(source.replace("**", ""), wrong, right))
    reply = send(app, "/v2/check", data={"data": json.dumps({"annotation": pieces})})
    (match,) = reply.json()["matches"]
    assert source[match["offset"] :][: match["length"]] == underlined
    assert [one["value"] for one in match["replacements"]] == replacements


@pytest.mark.parametrize(
    ("pieces", "code"),
    [
        ([{"markup": "x" * 2_000_000}, {"text": "Hi."}], None),
        ([{"text": "x" * 2_000_000}], "text_too_long"),
        ([{}] * 160_000, "too_many_fields"),
    ],
)
def test_data_has_the_documented_limits(pieces, code):
    reply = send(gateway(), "/v2/check", data={"data": json.dumps({"annotation": pieces})})
    assert reply.json().get("code") == code

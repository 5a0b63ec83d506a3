"""Lessons and languages at the gateway."""

import pytest

from draftmark_contract.messages import CATALOGUE, say
from draftmark_teaching.languages import LANGUAGES
from draftmark_teaching.lessons import lessons
from made_up_services import answering, gateway, send


def get(path, **params):
    return send(gateway(api_keys=["k" * 32]), path, "GET", params=params)


def test_lessons_are_listed_with_no_key():
    listed = get("/v1/lessons").json()
    assert len(listed) >= 60
    assert {"id": "a-or-an", "title": "A or an?", "level": "A1", "category": "article"} in listed


def test_a_lesson_has_a_note_for_some_first_languages():
    lesson = get("/v1/lessons/be-or-have", first_language="fr-CA", language="tlh").json()
    assert (lesson["language"], lesson["rule"]) == ("en", lessons()["be-or-have"].rule)
    assert "“have” for age" in lesson["first_language_note"]
    assert lesson["exercises"][0].keys() == {"text", "choices", "answer", "why"}
    assert get("/v1/lessons/be-or-have", first_language="de").json()["first_language_note"] is None


def test_an_unknown_lesson_or_a_malformed_language_is_refused():
    assert get("/v1/lessons/nothing").json()["code"] == "not_found"
    assert get("/v1/lessons", language="not a tag").status_code == 422


@pytest.mark.parametrize(("tag", "language"), [("pt-BR", "pt"), ("zh-Hans-CN", "zh"), ("x", "en")])
def test_the_reply_says_which_language_was_used(tag, language):
    assert send(gateway(), json={"text": "Hi.", "language": tag}).json()["language"] == language


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_message_is_its_published_template_filled_in(language):
    flag = say("flag.too_short", words="20") | {"code": "too_short", "blocks_score": True}
    app = gateway({"script-scorer": answering({"score": None, "flags": [flag]})})
    reply = send(app, json={"text": "Hi.", "language": language}).json()
    templates = get("/v1/messages", language=language).json()
    assert templates.keys() == CATALOGUE.keys()
    assert reply["flags"] == [flag | {"message": templates["flag.too_short"].format(words=20)}]

"""The catalogues, and feedback in the learner's language."""

import copy

import pytest
from babel.messages import Message

from draftmark_contract.api import Feedback
from draftmark_contract.messages import CATALOGUE, say
from draftmark_teaching import catalogues
from draftmark_teaching.catalogues import catalogue_file, fault, read_catalogue
from draftmark_teaching.extraction import TEMPLATE, extract, update, write_catalogue
from draftmark_teaching.languages import (
    LANGUAGES,
    accepted_language,
    choose_language,
    isolate_english,
    language_name,
    text_direction,
)
from draftmark_teaching.localisation import localise, render, templates

SAID = say("spelling.other", word="wich", fix="which")
SPAN = {"start": 0, "end": 4}
REPLY = {
    "status": "complete",
    "parts": {},
    "unavailable": [],
    "text": "wich",
    "offsets": "codepoint",
    "word_count": 1,
    "models": {},
    "flags": [SAID | {"code": "too_short", "blocks_score": False}],
    "notes": [SAID | SPAN | {"kind": "register", "text": "wich"}],
    "coherence": {"score": 0.5, "transitions": [SAID | SPAN | {"score": 0}, SPAN | {"score": 1}]},
    "score": {"value": 9, "cefr": "A1", "cefr_range": ["A1", "A2"], "fce_mark": 3}
    | {"reasons": [SAID | {"kind": "work_on"}]},
    "errors": [
        SAID
        | SPAN
        | {"text": "wich", "suggestions": ["which"], "category": "spelling", "source": "speller"}
        | {"hint": "Look.", "hint_id": "hint.spelling", "confidence": 0.9, "priority": 1}
    ],
}


def forget_catalogues():
    for name in ("_usable", "translations", "page_strings", "translate"):
        getattr(catalogues, name).cache_clear()


@pytest.fixture
def translate(tmp_path, monkeypatch):
    """Writes a catalogue as a teacher would, in place of the shipped one."""
    monkeypatch.setattr(catalogues, "LOCALES", tmp_path)
    assets = tmp_path / "web/draftmark_web"
    assets.mkdir(parents=True)
    (assets / "page.js").write_text('const label = `${_("Check")}:`;')
    (assets / "page.html").write_text(
        "{% trans n=n %}{{ n }} word{% pluralize %}{{ n }} words{% endtrans %}"
    )

    def write(language, strings):
        catalogue = update(language, extract(tmp_path))
        for entry in catalogue:
            entry.string = strings.get(entry.context or entry.id, entry.string)
        write_catalogue(catalogue, catalogue_file(language))

    forget_catalogues()
    yield write
    forget_catalogues()


@pytest.mark.parametrize(
    ("tag", "language"),
    [("pt-BR", "pt"), ("PT_br", "pt"), ("zh-Hans-CN", "zh"), ("tlh", "en"), ("est", "en")],
)
def test_a_tag_falls_back(tag, language):
    assert choose_language(tag) == language


@pytest.mark.parametrize(
    ("header", "language"),
    [("nl, fr;q=0.5, de-AT;q=0.8", "de"), ("en-GB,es", "en"), ("es;q=0", "en"), (";q=,*", "en")],
)
def test_the_browsers_best_language_is_taken(header, language):
    assert accepted_language(header) == language


def test_a_language_has_a_name_and_a_direction():
    assert language_name("es") == "Español"
    assert [language for language in LANGUAGES if text_direction(language) == "rtl"] == ["ar"]


@pytest.mark.parametrize("shape", [copy.deepcopy, Feedback.model_validate])
def test_every_kind_of_message_is_rendered_and_nothing_else_changes(translate, shape):
    translate("es", {"spelling.other": "«{fix}», no «{word}».", "hint.spelling": "Mira."})
    reply = shape(REPLY)
    localise(reply, "es-MX")
    expected = (
        Feedback.model_validate(REPLY | {"language": "es"})
        .model_dump_json()
        .replace(SAID["message"], "«which», no «wich».")
        .replace("Look.", "Mira.")
    )
    assert Feedback.model_validate(reply).model_dump_json() == expected


@pytest.mark.parametrize("stored", [{"message_id": "gone"}, {"args": {"old_name": "wich"}}])
def test_a_message_of_another_version_keeps_its_words(stored):
    reply = {"flags": [SAID | stored | {"message": "As stored."}]}
    localise(reply, "es")
    assert reply["flags"][0]["message"] == "As stored."


@pytest.mark.parametrize(
    "broken", ["", "{fix}", "{fix} {wort}", "{fix} {word} {", "{fix.x} {word}"]
)
def test_a_broken_translation_gives_way_to_english(translate, broken):
    translate("de", {"spelling.other": broken})
    assert render("spelling.other", SAID["args"], "de") == SAID["message"]


def test_pages_get_their_strings_and_plural_forms(translate):
    words = ("%(n)s word", "%(n)s words")
    translate("ru", {"Check": "Проверить", words: ("слово", "%(n)s слова", "%(n)s слов")})
    assert catalogues.page_strings("ru") == {"Check": "Проверить"}
    assert catalogues.translations("ru").ngettext(*words, 23) == "%(n)s слова"
    translate("ja", {})
    assert catalogues.translations("ja").ngettext(*words, 23) == "%(n)s words"


def test_a_stray_per_cent_sign_is_a_fault():
    assert fault(Message("%(n)s done", "%(n)s % hecho"))
    assert not fault(Message("%(n)s%% done", "%(n)s %% hecho"))


@pytest.mark.parametrize(
    "isolated", ["أضف <-ing> هنا.", "قل <«Is it {fix}?»> أو <{word}>.", "بعد <he, she> و«هو»"]
)
def test_english_is_isolated_in_right_to_left_text(isolated):
    plain = isolated.replace("<", "").replace(">", "")
    assert isolate_english(plain) == isolated.replace("<", "\u2066").replace(">", "\u2069")


def test_an_arabic_message_is_its_template_filled_in(translate):
    translate("ar", {"spelling.other": "«{word}» خطأ: {fix}"})
    message = render("spelling.other", SAID["args"], "ar")
    assert message == "\u200f\u2066«wich»\u2069 خطأ: \u2066which\u2069"
    assert message == templates("ar-EG")["spelling.other"].format(**SAID["args"])
    assert templates("en") == CATALOGUE


@pytest.fixture(scope="module")
def english():
    return {(entry.context, entry.id) for entry in extract() if entry.id}


def entries_of(file):
    return {(entry.context, entry.id): entry for entry in read_catalogue(file) if entry.id}


def test_the_template_is_up_to_date(english):
    assert entries_of(TEMPLATE).keys() == english


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_catalogue_has_the_english_ids_and_placeholders(language, english):
    entries = entries_of(catalogue_file(language))
    assert entries.keys() == english
    assert {key: fault(entry) for key, entry in entries.items() if fault(entry)} == {}

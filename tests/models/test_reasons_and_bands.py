"""What the scorers say is true when each is asked for alone, and beside the findings."""

import pytest

from samples import ADVANCED, BEGINNER, CLEAN_PROSE, INTERMEDIATE, LETTER, essay

MISSPELT = (
    "Last weekend I visited my freind in the city. We went to a resturant near the station and "
    "had a wonderfull dinner. I came home late becuase the train was slow."
)


@pytest.fixture(scope="module")
def reasons(feedback):
    def ask(text, **options):
        """Each reason's evidence, as text."""
        given = feedback(text, **options)["score"]["reasons"]
        return {
            one["message_id"]: [text[span["start"] : span["end"]] for span in one["evidence"]]
            for one in given
        }

    return ask


@pytest.mark.parametrize("include", [["score"], ["score", "errors"]])
def test_spelling_is_blamed_with_the_misspelt_words(reasons, include):
    given = reasons(MISSPELT, include=include)
    assert given["work_on.spelling"] == ["freind", "resturant", "wonderfull", "becuase"]
    assert not {"strength.spelling", "strength.accuracy"} & set(given)


def test_known_words_are_not_blamed(reasons):
    known = ["freind", "resturant", "wonderfull", "becuase"]
    assert "work_on.spelling" not in reasons(MISSPELT, include=["score"], known_words=known)


@pytest.mark.parametrize("include", [["score"], ["score", "errors", "coherence"]])
@pytest.mark.parametrize("text", [CLEAN_PROSE, essay("short_advanced")])
def test_flawless_prose_is_praised_and_not_blamed(reasons, text, include):
    assert {name.split(".")[0] for name in reasons(text, include=include)} == {"strength"}


def test_repetition_is_blamed_only_with_the_repeated_word(reasons):
    text = (
        "My town is nice. The people are nice and the park is nice too. We have a nice market "
        "where my mother buys fruit every week, and there is a cinema near the river."
    )
    assert reasons(text, include=["score"])["work_on.vocabulary"] == ["nice"] * 4
    assert not {"work_on.vocabulary", "work_on.variety"} & set(reasons(essay("short_elementary")))


def test_write_more_follows_the_task(reasons):
    text = essay("short_elementary")
    assert "work_on.development" not in reasons(text)
    assert "work_on.development" not in reasons(text, word_range=[35, 50])
    assert "work_on.development" in reasons(text, word_range=[100, None], include=["score"])


@pytest.mark.parametrize("text", [BEGINNER, INTERMEDIATE, ADVANCED, f"🙂 {LETTER}"])
def test_a_reason_quotes_its_evidence_in_the_requests_offsets(feedback, text):
    given = feedback(text, offsets="utf8")["score"]["reasons"]
    assert given
    for reason in given:
        shown = [text.encode()[one["start"] : one["end"]].decode() for one in reason["evidence"]]
        assert shown and set(reason["args"].values()) <= {one.rstrip(".") for one in shown}


def test_vocabulary_counts_each_rightly_used_word_once(feedback):
    def profile(text):
        return feedback(text, include=["score"])["score"]["vocabulary"]

    mended = MISSPELT.replace("resturant", "restaurant")
    assert list(profile(MISSPELT)) == ["A1", "A2", "B1", "B2", "C1", "C2"]
    assert sum(profile(mended).values()) == sum(profile(MISSPELT).values()) + 1
    assert profile(f"{mended} We went to the city.") == profile(mended)
    assert profile(ADVANCED)["B2"] > profile(BEGINNER)["B2"] == 0


@pytest.mark.parametrize("include", [["sentences"], ["sentences", "errors"]])
def test_a_textbook_error_is_not_praised_and_its_correction_is(feedback, include):
    text = "Does your brother likes football? Does your brother like football?"
    wrong, right = feedback(text, include=include)["sentences"]
    assert wrong["score"] < 0.6 <= right["score"]


def test_a_greeting_or_a_heading_is_neither_praised_nor_blamed(feedback):
    for text in (essay("short_elementary"), f"The open-plan office\n\n{essay('short_advanced')}"):
        assert feedback(text, include=["sentences"])["sentences"][0]["band"] == "acceptable"


@pytest.mark.parametrize(
    ("greeting", "sign_off"),
    [("Hi Lena!", "bye"), ("Hello.", "See you soon!"), ("Good morning, Mr Hale.", "Take care.")],
)
def test_a_greeting_inside_a_paragraph_is_not_praised(feedback, greeting, sign_off):
    text = f"{greeting} We went to the lake on Sunday. {sign_off}"
    first, body, last = feedback(text, include=["sentences"])["sentences"]
    assert max(first["score"], last["score"]) < 0.6 <= body["score"]


@pytest.mark.parametrize(
    "text",
    [
        "Hello, my name is Ana. I live in a small town by the sea.",
        # Alone on its line, the whole sentence is taken for a letter's greeting.
        pytest.param("Hello, my name is Ana.", marks=pytest.mark.xfail(strict=True)),
    ],
)
def test_a_sentence_that_starts_with_a_greeting_can_be_praised(feedback, text):
    assert feedback(text, include=["sentences"])["sentences"][0]["score"] >= 0.6


def test_a_list_item_needs_no_full_stop(feedback):
    text = "Here are our rules.\n\n- We speak English in class\n- We help each other with homework"
    assert min(one["score"] for one in feedback(text, include=["sentences"])["sentences"]) >= 0.6

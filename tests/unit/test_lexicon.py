"""The dictionary's supplement, and the case in which the editor reads a sentence."""

import pytest

from draftmark_analysis.encoders.edit_tags import editor_view
from draftmark_analysis.registry import ModelRegistry

IN_SCOWL = pytest.param(
    "equipments", marks=pytest.mark.xfail(strict=True, reason="SCOWL lists it as a word")
)


@pytest.fixture(scope="module")
def lexicon():
    return ModelRegistry().lexicon


@pytest.mark.parametrize("word", ["cafe", "jalapeno", "chatbots", "vlogging", "influencer"])
def test_todays_words_are_known(lexicon, word):
    assert word in lexicon


@pytest.mark.parametrize("word", ["definately", "everytime", "catched", IN_SCOWL, "theyre"])
def test_common_misspellings_are_not(lexicon, word):
    assert word not in lexicon


@pytest.mark.parametrize(("word", "past"), [("ring", "rang"), ("teared", "tore"), ("bit", "bit")])
def test_an_irregular_verb_has_its_everyday_past(lexicon, word, past):
    assert lexicon.inflect(word, "past") == past


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("SHE BUYED A KNIVE IN LONDON", "She buyed a knive in London"),
        ("I SAW OLUWASEUN", "I saw Oluwaseun"),
        ("I SAW MR CATT", "I saw Mr Catt"),
        ("My Dog Like The Cat .", "My dog like the cat ."),
        ("Home Information People", "Home Information People"),
        ("i like london", "i like london"),
    ],
)
def test_the_editor_reads_ordinary_capitals(lexicon, typed, read):
    assert " ".join(editor_view(typed.split(), lexicon)) == read

import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from draftmark_analysis.text.segmentation import segment
from draftmark_analysis.text.tokens import tokenise
from samples import ADVANCED


def sentences(text):
    return [text[sentence.start : sentence.end] for sentence in segment(text).sentences]


@pytest.mark.parametrize(
    "parts",
    [
        ["I met Mr. Lee at 9 a.m. on Friday.", " ", "He was late."],
        ["We sell pens, ink, etc.", " ", "Come and see."],
        ["Bring fruit, e.g. Spanish oranges.", " ", "It costs 3.50 a kilo."],
        ["Write to ana.k@example.org.", " ", "Or see https://example.org/a.b?c=1."],
        ["J. K. Brown lives at No. 4 Hill St. in Leeds."],
        ['"Stop!" she said.', " ", '"Why?"', " ", "Nobody knew."],
        ["i like it.", " ", "it is good.", "", "It is cheap."],
        ["I waited... and waited."],
        ["Dear Sam,", "\n", "thank you for the book.", "\n", "Best wishes,", "\n", "Ana"],
        ["Dear Sam,", "\r\n\r\n", "I am fine.", "\r\n", "She has a cat."],
        ["We saw neither the castle\nnor the museum."],
        ["We took the train to\nLondon."],
        ["12 Hill Road", "\n", "Leeds", "\n", "4 May 2020"],
        ["Buy milk.", "\n2. ", "Go home."],
        ["My holiday", "\n", "It was fun."],
    ],
)
def test_sentences(parts):
    assert sentences("".join(parts)) == parts[::2]


@pytest.mark.parametrize("width", [45, 60, 72, 80, 100])
def test_hard_wrapping_changes_nothing(width):
    def shape(text):
        return [(sentence.words, sentence.paragraph) for sentence in segment(text).sentences]

    wrapped = "\n\n".join(textwrap.fill(part, width) for part in ADVANCED.split("\n\n"))
    assert shape(wrapped) == shape(ADVANCED)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("“I don’t”", '"I don\'t"'),
        ("don´t", "don't"),
        ("neigh\u00adbour", "neighbour"),
        ("well\u2011known", "well-known"),
        ("ﬁne\u00a0day", "fine day"),
        ("cafe\u0301", "café"),
        ("\ufeffgood 🐕 dog ❤️", "good dog"),
        ("yes，no", "yes, no"),
    ],
)
def test_models_see_plain_text(typed, plain):
    assert [token.text for token in tokenise(typed)] == [token.text for token in tokenise(plain)]


@given(st.text() | st.text("aI .,!?\"'\n-’\u0301\u00ad🐕@/"))
def test_tokens_are_ordered_spans_of_the_text(text):
    tokens = [token for sentence in segment(text).sentences for token in sentence.tokens]
    assert all(token.text and 0 <= token.start < token.end <= len(text) for token in tokens)
    assert all(first.end <= second.start for first, second in pairwise(tokens))


def test_only_an_endless_sentence_is_cut_and_then_before_a_conjunction():
    assert len(sentences("we ran and " * 100)) == 1
    assert [sentence[:6] for sentence in sentences("we ran and " * 200)] == ["we ran", "and we"]

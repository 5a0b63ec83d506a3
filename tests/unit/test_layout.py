"""A text's layout changes neither its sentences nor what is scored."""

import textwrap

import pytest

from draftmark_analysis.text.segmentation import segment
from draftmark_analysis.text.tokens import is_address, tokenise

PARAGRAPHS = [
    "Many students take a job while they study. They say that the money helps, and that they "
    "learn how to plan their time. Others find that work leaves them too tired for class.",
    "In my view, a few hours a week do no harm. London shops, for example, often need help on "
    "Saturdays, when there are no lessons. Anything more than that is a risk.",
]
ESSAY = "\n\n".join(PARAGRAPHS)


def blocks(text):
    return [(one.block, text[one.start : one.end]) for one in segment(text).sentences]


@pytest.mark.parametrize("width", [40, 55, 70, 90])
@pytest.mark.parametrize("line_end", ["\n", "\n\n", "\r\n\r\n"])
def test_wrapped_lines_give_the_same_sentences(width, line_end):
    wrapped = (line_end.join(textwrap.wrap(one, width)) for one in PARAGRAPHS)
    assert segment((line_end * 2).join(wrapped)).words == segment(ESSAY).words


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        ("Name: Ana Silva\nClass: 9B\n\n", "", "header"),
        ("Ana Silva\nEnglish 101\n4 May 2026\n\n", "", "header"),
        ("", "\n\n(64 words)", "word_count"),
        ("", "\nWord count: 64", "word_count"),
        ("", " (64 words)", "word_count"),
        ("", "\n\nPage 1 of 1", "page_number"),
        ("", "\n\nReferences\nOkoro, T. (2019). Work and study. Leeds: Hill Press.", "references"),
        ("", "\n\n[1] T. Okoro, Work and study, 2019, pp. 4-9.", "references"),
    ],
)
def test_what_is_no_part_of_the_answer_is_left_out(before, after, kind):
    essay = segment(before + ESSAY + after)
    assert essay.words == segment(ESSAY).words
    assert {span.kind for span in essay.left_out} == {kind}


def test_a_text_with_only_a_header_keeps_it():
    assert segment("Name: Ana Silva").word_count == 3


def test_the_frame_of_a_letter():
    letter = "4 May 2026\n\nDear Sam,\n\nThank you for the book.\n\nBest wishes,\nAna"
    assert [kind for kind, _ in blocks(letter)] == [
        "letter_head", "greeting", "prose", "sign_off", "signature",
    ]  # fmt: skip


@pytest.mark.parametrize("markers", [("1.", "2."), ("a)", "b)"), ("-", "-"), ("•", "•")])
def test_list_markers_are_no_words(markers):
    text = "Do two things first.\n{} Buy some milk.\n{} Feed the cat.".format(*markers)
    assert blocks(text)[1:] == [("list_item", "Buy some milk."), ("list_item", "Feed the cat.")]


def test_a_heading_and_verse():
    assert blocks(f"Work and study\n\n{ESSAY}")[0] == ("heading", "Work and study")
    poem = "The sun is low,\nThe river slow,\nAnd all the birds are gone\nUntil the break of dawn."
    assert [kind for kind, _ in blocks(poem)] == ["verse"] * 4


def test_a_beginners_sentence_on_each_line_is_prose():
    text = "I like my school\nMy teacher is kind\nWe play football\nI have many friends"
    assert [kind for kind, _ in blocks(text)] == ["prose"] * 4


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Sleep helps us to learn (Okoro, 2018, p. 31).", 1),
        ("Okoro et al. found the same in older pupils.", 1),
        ("The room is forty euros excl. tax and breakfast.", 1),
        ("I sent report.pdf and a page in ASP.NET to J. K. Okoro.", 1),
        ("Carrots are rich in vitamin A. We eat them daily.", 2),
        ("We chose plan B. It was cheaper.", 2),
    ],
)
def test_citations_abbreviations_and_initials(text, count):
    assert len(segment(text).sentences) == count


@pytest.mark.parametrize(
    ("typed", "word"),
    [("wasn 't", "wasn't"), ("can' t", "can't"), ("I ' ve", "I've"), ("staƟon", "station")],
)
def test_a_word_is_read_as_it_was_meant(typed, word):
    assert tokenise(f"{typed} here")[0] == (word, 0, len(typed))


@pytest.mark.parametrize("name", ["notes.pdf", "Node.js", "@ana", "#monday", "Example.org"])
def test_a_file_name_or_a_handle_is_one_protected_token(name):
    assert [token.text for token in tokenise(name)] == [name] and is_address(name)


@pytest.mark.parametrize("header", ["Name: Ana Silva\nClass: 9B", "Ana Silva\nEnglish 101"])
def test_a_header_goes_and_the_letters_date_stays(header):
    letter = f"4 May 2026\n\nDear Sam,\n\n{ESSAY}"
    assert segment(f"{header}\n\n{letter}").words == segment(letter).words

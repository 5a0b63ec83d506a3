"""Half a fix is not shown, and a tense follows its paragraph."""

import pytest

from draftmark_error_detector.edits import Edit, difference
from draftmark_error_detector.selecting.tense_in_context import times_around
from draftmark_error_detector.selecting.wholeness import broken_by


@pytest.mark.parametrize(
    ("written", "mended", "is_broken"),
    [
        ("I wonder weather he knows", "I wonder whether whether he knows", True),
        ("I wonder weather he knows", "I wonder whether he knows", False),
        ("It was too much loud", "It was too very loud", True),
        ("who you are bringing", "who are you are bringing", True),
        ("who you are bringing", "who are you bringing", False),
        ("They want that I go", "They want I go", True),
        ("It looks good , isn't it ?", "It looks good , don't it ?", True),
        ("the childrens ' park", "the children ' park", True),
        ("I have 12 years .", "I am 12 years .", True),
        ("I have 12 years old .", "I am 12 years old .", False),
        ("I saw the owl", "I saw a owl", True),
        ("He have had a cold", "He had had a cold", False),
        ("the the cat sit", "the the cat sits", False),
    ],
)
def test_a_fix_that_leaves_a_new_fault_is_blamed(written, mended, is_broken):
    edit = difference(written.split(), mended.split())
    assert broken_by(written.split(), [edit]) == ({edit} if is_broken else set())


def test_only_the_edits_at_the_fault_are_blamed():
    spelling, half = Edit(1, 2, ("music",)), Edit(4, 5, ("very",))
    assert broken_by(["The", "musik", "was", "too", "much", "loud"], [spelling, half]) == {half}


@pytest.mark.parametrize(
    ("times", "paragraphs", "around_the_second"),
    [
        (["past", "unmarked"], [0, 0], "past"),
        (["past", "unmarked"], [0, 1], "unmarked"),
        (["not past", "unmarked", "unmarked"], [0, 0, 0], "not past"),
        (["not past", "unmarked", "past"], [0, 0, 0], "unmarked"),
        (["unmarked", "unmarked"], [0, 0], "no past"),
    ],
)
def test_the_time_around_a_sentence(times, paragraphs, around_the_second):
    assert list(times_around(times, paragraphs))[1] == around_the_second

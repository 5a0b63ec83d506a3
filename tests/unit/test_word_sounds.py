"""Spellings by ear, and "a" or "an"."""

import pytest

from draftmark_error_detector.proposing.pronunciation import (
    clear_differences,
    sound_of_letters,
    sound_of_phonemes,
)
from draftmark_error_detector.proposing.sounds import article_before


@pytest.mark.parametrize(
    ("typed", "phonemes", "differences"),
    [
        ("elefant", "EH1 L AH0 F AH0 N T", 0),
        ("elefant", "EH1 L AH0 G AH0 N T", 1),
        ("enuff", "IH0 N AH1 F", 0),
        ("nolej", "N AA1 L IH0 JH", 0),
        ("dawter", "D AO1 T ER0", 0),
        ("nise", "N AY1 S", 0),
        ("nise", "N OY1 Z", 1),
    ],
)
def test_a_spelling_by_ear_sounds_like_its_word(typed, phonemes, differences):
    meant = sound_of_phonemes(phonemes.split())
    assert clear_differences(sound_of_letters(typed), meant) == differences


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("an", "apple hour 8 11 18 80 800 11,000 1800s 18th MBA FBI SMS MP3 EU F Italian"),
        ("a", "user euro 1 7 110 180 1,800 2020 USB UN BBC U U.S. European Ukrainian"),
        (None, "herb NASA SIM STEM FAQ"),
    ],
)
def test_the_article_follows_the_sound(article, words):
    assert [word for word in words.split() if article_before(word) != article] == []

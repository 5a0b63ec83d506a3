"""The lessons, their schema and their routes."""

import re
from pathlib import Path

import pytest
from pydantic import ValidationError

from draftmark_teaching.lessons import Exercise, LessonFile, lessons

WRITTEN = Path(__file__).parents[2] / "training/draftmark_training/written"
EXERCISE = {"text": "An ___.", "choices": ["egg", "hen"], "answer": "egg", "why": "A vowel."}


def words_of(text):
    return " ".join(re.findall(r"\w+", text.lower()))


@pytest.mark.parametrize(
    "change",
    [
        {"text": "No gap."},
        {"text": "___ and ___."},
        {"text": "An ____."},
        {"answer": "owl"},
        {"choices": ["egg", "egg"]},
        {"choices": ["egg", ""]},
        {"why": ""},
        {"anwser": "egg"},
    ],
)
def test_the_schema_refuses_a_faulty_exercise(change):
    assert Exercise(**EXERCISE).filled("egg") == "An egg."
    with pytest.raises(ValidationError):
        Exercise(**EXERCISE | change)


@pytest.mark.parametrize("change", [{"exercises": [EXERCISE] * 5}, {"category": "x"}, {"level": 1}])
def test_the_schema_refuses_a_faulty_lesson(change):
    with pytest.raises(ValidationError):
        LessonFile(**dict(lessons()["a-or-an"]) | change)


def test_a_rule_is_two_or_three_short_sentences():
    for lesson in lessons().values():
        sentences = re.split(r"(?<=\.) ", re.sub("“[^”]*”", "X", lesson.rule.replace("?” ", "”. ")))
        assert len(sentences) in (2, 3), lesson.id
        assert max(len(sentence.split()) for sentence in sentences) <= 27, lesson.id


def test_a_first_language_has_one_note_at_most():
    for lesson in lessons().values():
        languages = [code for note in lesson.first_language_notes for code in note.languages]
        assert len(languages) == len(set(languages)), lesson.id


def test_the_answer_has_no_favourite_place():
    exercises = [exercise for lesson in lessons().values() for exercise in lesson.exercises]
    first = sum(exercise.choices[0] == exercise.answer for exercise in exercises)
    assert 0.3 < first / len(exercises) < 0.5


def test_no_sentence_of_a_lesson_is_in_the_training_data():
    text = "\n".join(file.read_text("utf-8") for file in WRITTEN.rglob("*") if file.is_file())
    # A textbook line marks its error as [wrong|right].
    versions = [re.sub(r"\[([^]|]*)\|([^]|]*)[^]]*\]", side, text) for side in (r"\1", r"\2")]
    sentences = {words_of(one) for some in versions for one in re.split(r'[.?!\n"]', some)}
    assert len(sentences) > 1000
    taught = [
        sentence
        for lesson in lessons().values()
        for sentence in (*lesson.right_sentences(), *(one.wrong for one in lesson.examples))
    ]
    assert [sentence for sentence in taught if words_of(sentence) in sentences] == []

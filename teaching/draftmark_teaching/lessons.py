"""The lessons: one TOML file each, named after its id, and the schema that they must meet."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from draftmark_contract.categories import CATEGORIES
from draftmark_contract.levels import Level
from draftmark_teaching.catalogues import translate
from draftmark_teaching.languages import choose_language

GAP = "___"
LESSON_FILES = Path(__file__).parent / "lesson_files"

Text = Annotated[str, Field(min_length=1)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Example(_Strict):
    wrong: Text = Field(description="A sentence that breaks the rule.")
    right: Text = Field(description="The same sentence, corrected.")


class Exercise(_Strict):
    text: Text = Field(description="It has one gap, written `___`.")
    choices: list[Text] = Field(min_length=2, description="Exactly one is right in the gap.")
    answer: Text = Field(description="The right choice.")
    why: Text = Field(description="The reason, in English.")

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if re.findall("_+", self.text) != [GAP]:
            raise ValueError(f"the text must have one {GAP}")
        if self.answer not in self.choices or len(set(self.choices)) < len(self.choices):
            raise ValueError("the choices must all differ, and include the answer")
        return self

    def filled(self, choice: str) -> str:
        return self.text.replace(GAP, choice)


class LessonSummary(_Strict):
    id: str = Field(description="What a finding's `lesson` names.")
    title: Text = Field(description="In the language asked for.")
    level: Level = Field(description="The CEFR level at which the rule is usually taught.")
    category: str = Field(description="The error category that it belongs to.")


class _Content(LessonSummary):
    rule: Text = Field(description="Two or three sentences, in `language`.")
    examples: list[Example] = Field(min_length=2, description="Wrong and right sentences.")
    exercises: list[Exercise] = Field(min_length=6, description="Gaps to fill.")


class Lesson(_Content):
    """A lesson as one learner reads it."""

    language: str = Field(description="The language of the title, the rule and the note.")
    first_language_note: str | None = Field(
        description="Why speakers of `first_language` find this hard, if the lesson says."
    )


class FirstLanguageNote(_Strict):
    languages: list[Annotated[str, Field(pattern="^[a-z]{2,3}$")]] = Field(min_length=1)
    text: Text


class LessonFile(_Content):
    first_language_notes: list[FirstLanguageNote] = []

    @model_validator(mode="after")
    def _has_a_known_category(self) -> Self:
        if self.category not in CATEGORIES:
            raise ValueError(f"the category must be one of: {', '.join(CATEGORIES)}")
        return self

    def right_sentences(self) -> list[str]:
        answered = (exercise.filled(exercise.answer) for exercise in self.exercises)
        return [*(example.right for example in self.examples), *answered]


@cache
def lessons() -> dict[str, LessonFile]:
    """By id, in English, from the lowest level to the highest."""
    found = (
        LessonFile(id=file.stem, **tomllib.loads(file.read_text("utf-8")))
        for file in LESSON_FILES.glob("*.toml")
    )
    return {lesson.id: lesson for lesson in sorted(found, key=lambda x: (x.level, x.id))}


def lesson_context(lesson_id: str) -> str:
    """The msgctxt of a lesson's entries in the catalogues."""
    return f"lesson.{lesson_id}"


def lesson_in(lesson_id: str, tag: str, first_language: str | None = None) -> Lesson:
    lesson, language, context = (
        lessons()[lesson_id],
        choose_language(tag),
        lesson_context(lesson_id),
    )
    spoken = re.split("[-_]", (first_language or "").lower())[0]
    note = next((n.text for n in lesson.first_language_notes if spoken in n.languages), None)
    return Lesson(
        id=lesson.id,
        title=translate(context, lesson.title, language),
        level=lesson.level,
        category=lesson.category,
        rule=translate(context, lesson.rule, language),
        examples=lesson.examples,
        exercises=lesson.exercises,
        language=language,
        first_language_note=note and translate(context, note, language),
    )

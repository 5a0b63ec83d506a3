"""The first languages that a learner can give: those that a catalogue or a lesson has."""

from functools import cache

from draftmark_teaching.languages import ENGLISH, LANGUAGES, language_name
from draftmark_teaching.lessons import lessons


@cache
def first_languages() -> dict[str, str]:
    """What its speakers call each, by its code."""
    notes = (note for lesson in lessons().values() for note in lesson.first_language_notes)
    codes = {*LANGUAGES, *(code for note in notes for code in note.languages)} - {ENGLISH}
    return {code: language_name(code) for code in sorted(codes, key=language_name)}

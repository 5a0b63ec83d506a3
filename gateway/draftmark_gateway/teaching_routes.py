"""The lessons and the message templates, by language. None of these routes needs a key."""

from typing import Annotated

from fastapi import APIRouter, Query

from draftmark_contract.api import LanguageTag
from draftmark_server.base_app import refusals
from draftmark_server.problems import RefusalError
from draftmark_teaching.lessons import Lesson, LessonSummary, lesson_in, lessons
from draftmark_teaching.localisation import templates

_Language = Annotated[LanguageTag, Query(description="BCP 47. An unknown one gives English.")]
_FirstLanguage = Annotated[LanguageTag | None, Query(description="The learner's (BCP 47).")]


def teaching_routes() -> APIRouter:
    router = APIRouter(prefix="/v1")
    known = lessons()

    @router.get("/messages")
    async def messages(language: _Language = "en") -> dict[str, str]:
        """Every message by its id, with `{name}` where its `args` go."""
        return templates(language)

    @router.get("/lessons", response_model=list[LessonSummary])
    async def list_lessons(language: _Language = "en") -> list[Lesson]:
        """Every lesson, from the lowest level to the highest."""
        return [lesson_in(lesson_id, language) for lesson_id in known]

    @router.get("/lessons/{lesson_id}", responses=refusals(404))
    async def lesson(
        lesson_id: str, language: _Language = "en", first_language: _FirstLanguage = None
    ) -> Lesson:
        """A rule, with examples and exercises."""
        if lesson_id not in known:
            raise RefusalError(404, "not_found", "No lesson has this id. /v1/lessons lists them.")
        return lesson_in(lesson_id, language, first_language)

    return router

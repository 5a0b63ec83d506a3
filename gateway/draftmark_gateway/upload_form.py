"""A request's fields as a form, which has neither null nor an empty list."""

from fastapi import UploadFile
from pydantic import Field, field_validator

from draftmark_contract.api import FeedbackOptions


class Upload(FeedbackOptions):
    file: UploadFile = Field(description="A .txt, .html, .docx, .odt or text PDF file.")

    @field_validator("points", mode="before")
    @classmethod
    def _without_blanks(cls, points: list[str] | None) -> list[str] | None:
        return points and [point for point in points if point]

    @field_validator("word_range", mode="before")
    @classmethod
    def _blanks_as_null(cls, limits: list[str] | None) -> list[str | None] | None:
        given = [None if limit in ("", "null") else limit for limit in limits or []]
        return None if given in ([], [None]) else given

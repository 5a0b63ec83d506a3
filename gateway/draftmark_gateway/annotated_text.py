"""LanguageTool's `data`: text among markup, and fixes that leave the markup whole."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from os.path import commonprefix
from typing import NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError

from draftmark_contract.api import MOST_CHARACTERS, Finding
from draftmark_server.body_shape import JsonShape
from draftmark_server.problems import RefusalError, check_text

_MOST_FIELDS = 3 * MOST_CHARACTERS
_CHUNK_BYTES = 65_536


class _Piece(BaseModel):
    text: str = ""
    markup: str = ""
    interpret_as: str = Field("", alias="interpretAs")


class _Data(BaseModel):
    text: str = ""
    annotation: list[_Piece] = Field([], fail_fast=True)


class Fix(NamedTuple):
    """A span of the source, with no markup in it."""

    start: int
    end: int
    replacements: list[str]


class AnnotatedText:
    def __init__(self, pieces: Sequence[_Piece]) -> None:
        self.text = "".join(piece.text + piece.interpret_as for piece in pieces)
        if len(self.text) > MOST_CHARACTERS:
            check_text(self.text)
        self.source = "".join(piece.text + piece.markup for piece in pieces)
        # Where each character of the text is in the source, unless markup only stands for it.
        self._places: list[int | None] = []
        at = 0
        for piece in pieces:
            self._places += range(at, at + len(piece.text))
            self._places += [None] * len(piece.interpret_as)
            at += len(piece.text) + len(piece.markup)

    @classmethod
    def of_text(cls, text: str) -> Self:
        return cls([_Piece(text=text)])

    @classmethod
    def of_data(cls, data: str) -> Self:
        encoded, shape = data.encode(), JsonShape(_MOST_FIELDS)
        for start in range(0, len(encoded), _CHUNK_BYTES):
            shape.feed(encoded[start : start + _CHUNK_BYTES])
        try:
            parsed = _Data.model_validate_json(encoded)
        except ValidationError:
            detail = "'data' must be JSON with 'text' or 'annotation'."
            raise RefusalError(400, "invalid_field", detail) from None
        return cls(parsed.annotation or [_Piece(text=parsed.text)])

    def fix(self, finding: Finding) -> Fix | None:
        """A finding that crosses markup narrows to the stretch that changes.

        If no one stretch will do, as in deleting all of a bold word, it offers no replacement.
        """
        # What markup only stands for is not the writer's to correct.
        if None in (self._places[finding.start], self._places[finding.end - 1]):
            return None
        runs = list(self._runs(finding.start, finding.end))
        for start, end, place in runs:
            before, after = self.text[finding.start : start], self.text[end : finding.end]
            replacements = [_between(before, one, after) for one in finding.suggestions]
            if replacements[0] or len(runs) == 1:
                kept = [one for one in replacements if one or len(runs) == 1]
                return Fix(place, place + end - start, kept)
        same = commonprefix([finding.text, finding.suggestions[0]])
        changed = finding.end - len(finding.text[len(same) :].lstrip())
        start, end, place = next((run for run in runs if run[1] > changed), runs[-1])
        return Fix(place, place + end - start, [])

    def _runs(self, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """The start and end of each stretch with no markup, and its place in the source."""
        cuts = [
            at
            for at, (before, place) in enumerate(pairwise(self._places[start:end]), start + 1)
            if before is None or place != before + 1
        ]
        for first, last in pairwise([start, *cuts, end]):
            if (place := self._places[first]) is not None:
                yield first, last, place


def _between(before: str, whole: str, after: str) -> str:
    fits = whole.startswith(before) and whole[len(before) :].endswith(after)
    return whole[len(before) : len(whole) - len(after)] if fits else ""

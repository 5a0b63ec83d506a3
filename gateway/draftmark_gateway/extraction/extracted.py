"""What every reader gives, or raises."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from draftmark_contract.api import MOST_CHARACTERS

# Start and end in the text, then in the source.
Run = tuple[int, int, int, int]


class Extracted(NamedTuple):
    text: str
    source: str | None = None
    runs: Sequence[Run] = ()


class UnreadableError(Exception):
    """Takes a refusal's status, code and detail. Unlike a refusal, it can leave a worker."""


def encrypted() -> UnreadableError:
    detail = "The file is encrypted with a password. Save a copy without one."
    return UnreadableError(422, "encrypted_file", detail)


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        detail = f"The text is over the limit of {MOST_CHARACTERS:,} characters."
        raise UnreadableError(413, "text_too_long", detail)


def from_paragraphs(paragraphs: Iterable[str]) -> Extracted:
    kept, length = [], -2
    for paragraph in filter(None, map(str.strip, paragraphs)):
        kept.append(paragraph)
        length += len(paragraph) + 2
        check_length(length)
    return Extracted("\n\n".join(kept))

"""What every reader gives, or raises."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from draftmark_contract.api import MOST_CHARACTERS
from draftmark_contract.ligatures import without_ligatures

PARAGRAPH_END = "\u2029"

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
    for paragraph in filter(None, (without_ligatures(one).strip() for one in paragraphs)):
        kept.append(paragraph)
        length += len(paragraph) + 2
        check_length(length)
    return Extracted("\n\n".join(kept))


def from_flow_or_boxes(flow: str, with_boxes: str) -> Extracted:
    """Text boxes are captions and asides, unless they hold most of the text."""
    text = with_boxes if len(with_boxes.split()) > 2 * len(flow.split()) else flow
    return from_paragraphs(text.split(PARAGRAPH_END))

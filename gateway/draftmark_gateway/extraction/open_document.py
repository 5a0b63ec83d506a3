"""The body of an .odt file, with its tracked changes accepted."""

import io
import re
from collections.abc import Iterator

from odfdo import Document, Element

from draftmark_gateway.extraction.extracted import Extracted, from_paragraphs

_SIGNS = {"text:line-break": "\n", "text:tab": " ", "text:s": " "}
_PARAGRAPHS = ("text:p", "text:h")
_LEFT_OUT = (
    "text:tracked-changes",
    "office:annotation",
    "text:note",
    "text:number",
    "draw:",
    "svg:",
)
_PARAGRAPH_END = "\u2029"


def read_odt(content: bytes) -> Extracted:
    body = Document(io.BytesIO(content)).body
    return from_paragraphs("".join(_pieces(body)).split(_PARAGRAPH_END))


def _pieces(element: Element) -> Iterator[str]:
    if element.tag in _SIGNS:
        yield _SIGNS[element.tag]
    elif not element.tag.startswith(_LEFT_OUT):
        yield _collapsed(element.text)
        for child in element.children:
            yield from _pieces(child)
            yield _collapsed(child.tail)
        if element.tag in _PARAGRAPHS:
            yield _PARAGRAPH_END


def _collapsed(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text or "")

"""The body of an .odt file, with its tracked changes accepted."""

import io
import re
from collections.abc import Iterator

from odfdo import Document, Element

from draftmark_gateway.extraction.extracted import PARAGRAPH_END, Extracted, from_flow_or_boxes

_SIGNS = {"text:line-break": "\n", "text:tab": " ", "text:s": " "}
_PARAGRAPHS = ("text:p", "text:h")
_LEFT_OUT = (
    "text:tracked-changes",
    "office:annotation",
    "text:note",
    "text:number",
    "text:placeholder",
    "svg:",
)


def read_odt(content: bytes) -> Extracted:
    body = Document(io.BytesIO(content)).body
    return from_flow_or_boxes(
        "".join(_pieces(body, (*_LEFT_OUT, "draw:"))),
        "".join(_pieces(body, (*_LEFT_OUT, "office:binary-data"))),
    )


def _pieces(element: Element, left_out: tuple[str, ...]) -> Iterator[str]:
    if element.tag in _SIGNS:
        yield _SIGNS[element.tag]
    elif not element.tag.startswith(left_out):
        yield _collapsed(element.text)
        for child in element.children:
            yield from _pieces(child, left_out)
            yield _collapsed(child.tail)
        if element.tag in _PARAGRAPHS:
            yield PARAGRAPH_END


def _collapsed(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text or "")

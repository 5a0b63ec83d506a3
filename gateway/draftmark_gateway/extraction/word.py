"""The body of a .docx file, with its tracked changes accepted."""

import io
from collections.abc import Iterator
from typing import Any

import docx

from draftmark_gateway.extraction.extracted import Extracted, from_paragraphs

_SIGNS = {"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
# Removed text, settings, and drawings, whose text boxes stand outside the flow of the essay.
_LEFT_OUT = frozenset({"del", "moveFrom", "pPr", "rPr", "rt", "drawing", "pict", "Fallback"})
_REMOVED_END = "w:pPr/w:rPr/w:del | w:pPr/w:rPr/w:moveFrom"
_HIDDEN = "w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]"
_PARAGRAPH_END = "\u2029"


def read_docx(content: bytes) -> Extracted:
    body = docx.Document(io.BytesIO(content)).element.body
    return from_paragraphs("".join(_pieces(body)).split(_PARAGRAPH_END))


def _pieces(parent: Any) -> Iterator[str]:
    for element in parent.iterchildren("*"):
        name = element.tag.rpartition("}")[2]
        is_word = element.prefix == "w"
        if name in _LEFT_OUT or (name == "r" and is_word and element.xpath(_HIDDEN)):
            continue
        yield (element.text or "") if name == "t" else _SIGNS.get(name, "")
        yield from _pieces(element)
        if name == "p" and is_word and not element.xpath(_REMOVED_END):
            yield _PARAGRAPH_END

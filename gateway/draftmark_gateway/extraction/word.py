"""The body of a .docx file, with its tracked changes accepted.

Only the main part is read, and elements go by their local names. So Strict OOXML opens, and so
does a file with a dangling relationship.
"""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from draftmark_gateway.extraction.extracted import PARAGRAPH_END, Extracted, from_flow_or_boxes

_SIGNS = {"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
# Removed text, settings, and the second copy of a drawing.
_LEFT_OUT = frozenset({"del", "moveFrom", "pPr", "rPr", "rt", "Fallback"})
_DRAWINGS = frozenset({"drawing", "pict"})
_SWITCHED_OFF = ("0", "false", "off", "none")


def read_docx(content: bytes) -> Extracted:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        part = next(
            relationship.attrib["Target"]
            for relationship in fromstring(archive.read("_rels/.rels"))
            if relationship.attrib["Type"].endswith("/officeDocument")
        )
        (body,) = fromstring(archive.read(part.lstrip("/"))).findall("{*}body")
    return from_flow_or_boxes(
        "".join(_pieces(body, _LEFT_OUT | _DRAWINGS)), "".join(_pieces(body, _LEFT_OUT))
    )


def _pieces(parent: Element, left_out: frozenset[str]) -> Iterator[str]:
    for element in parent:
        name = element.tag.rpartition("}")[2]
        is_hidden = name == "r" and _is_on(element, "{*}rPr/{*}vanish")
        is_placeholder = name == "sdt" and _is_on(element, "{*}sdtPr/{*}showingPlcHdr")
        if name in left_out or is_hidden or is_placeholder:
            continue
        yield (element.text or "") if name == "t" else _SIGNS.get(name, "")
        yield from _pieces(element, left_out)
        if name == "p" and not _runs_on(element):
            yield PARAGRAPH_END


def _runs_on(paragraph: Element) -> bool:
    """Whether its end was deleted, or it holds only the large first letter of the next."""
    frame = paragraph.find("{*}pPr/{*}framePr")
    return (frame is not None and _attribute(frame, "dropCap") in ("drop", "margin")) or any(
        _is_on(paragraph, "{*}pPr/{*}rPr/{*}" + change) for change in ("del", "moveFrom")
    )


def _is_on(element: Element, path: str) -> bool:
    setting = element.find(path)
    return setting is not None and _attribute(setting, "val") not in _SWITCHED_OFF


def _attribute(element: Element, name: str) -> str | None:
    return next((value for key, value in element.items() if key.endswith("}" + name)), None)

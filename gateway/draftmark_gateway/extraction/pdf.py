"""The paragraphs of a PDF, which itself knows only where each letter stands."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from draftmark_gateway.extraction.extracted import (
    Extracted,
    UnreadableError,
    check_length,
    encrypted,
    from_paragraphs,
)

_MOST_PAGES, _MOST_HEADER_LINES = 200, 3
# PDFium's mark for a hyphen at the end of a line.
_LINE_END_HYPHEN = "\x02"
_PAGE_NUMBER = re.compile(r"(?i)[-– ]*(page )?\d{1,3}( ?(of|/) ?\d{1,3})?[-– ]*")
# The share of a page's height, at the top and the bottom, where headers and footers stand.
_MARGIN = 0.1
# A word processor starts the body an inch down, so a line nearer the edge than this is not in it.
_OUTER_MARGIN = 0.08


class _Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    baseline: float
    height: float
    first_word: float  # its width
    in_margin: bool


def read_pdf(content: bytes) -> Extracted:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise encrypted() from None
        raise
    lines: list[_Line] = []
    with document:
        if len(document) > _MOST_PAGES:
            raise UnreadableError(413, "text_too_long", f"The PDF has over {_MOST_PAGES} pages.")
        for number, page in enumerate(document):
            on_page = list(_lines(page, number))
            if sum(not line.in_margin for line in on_page) < 2 and _is_picture(page):
                detail = f"Page {number + 1} is a scan or a picture, with no text. Type the essay."
                raise UnreadableError(422, "scanned_file", detail)
            lines += _without_page_furniture(on_page, page.get_height())
            check_length(sum(len(line.text) for line in lines if not line.in_margin))
        width = document[0].get_width()
    if not (lines := _without_running_text(lines)):
        detail = "The PDF holds no text. If it is a scan or a picture, type the essay."
        raise UnreadableError(422, "scanned_file", detail)
    return from_paragraphs(_rejoined("".join(_flowed(lines, width))).split("\n\n"))


def _is_picture(page: Any) -> bool:
    pictures = (one.get_bounds() for one in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    return bool(covered > page.get_width() * page.get_height() / 2)


def _lines(page: Any, number: int) -> Iterator[_Line]:
    letters = page.get_textpage()
    check_length(letters.count_chars())
    text = "".join(chr(raw.FPDFText_GetUnicode(letters, i)) for i in range(letters.count_chars()))
    for line in re.finditer(r"([^\s\x02]+)(?:[^\r\n\x02]*[^\s\x02])?\x02?", text):
        left, bottom, _, top = letters.get_charbox(line.start(), loose=True)
        right, word_end = (letters.get_charbox(line.end(g) - 1, loose=True)[2] for g in (0, 1))
        # In some fonts a letter's box follows its shape, so only its origin gives the line.
        across, baseline = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(letters, line.start(), across, baseline)
        in_margin = not _MARGIN < (bottom + top) / 2 / page.get_height() < 1 - _MARGIN
        # Some platforms give a character beyond the basic plane as two halves.
        whole = line[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield _Line(
            whole, number, left, right, baseline.value, top - bottom, word_end - left, in_margin
        )


def _without_page_furniture(lines: list[_Line], page_height: float) -> list[_Line]:
    """Without the page number, header and footer that one page alone shows to be such."""
    if len(lines) < 3:
        return lines
    downwards = sorted(lines, key=lambda line: -line.baseline)
    usual_step = _usual_step(downwards)
    furniture: list[_Line] = []
    for inwards in (downwards, downwards[::-1]):
        outer = list(
            takewhile(
                lambda line: not _OUTER_MARGIN < line.baseline / page_height < 1 - _OUTER_MARGIN,
                inwards[:-1],
            )
        )
        body = inwards[len(outer)]
        if (
            0 < len(outer) <= _MOST_HEADER_LINES
            and abs(outer[-1].baseline - body.baseline) > 1.3 * usual_step
            and not any(line.text[-1] in ".,!?" for line in outer)
        ):
            furniture += outer
        # LaTeX sets its page numbers well inside the margin.
        edge, inner = inwards[:2]
        if (
            _PAGE_NUMBER.fullmatch(edge.text)
            and abs(edge.baseline - inner.baseline) > 1.3 * usual_step
        ):
            furniture.append(edge)
    return [line for line in lines if line not in furniture]


def _usual_step(lines: Sequence[_Line]) -> float:
    """From one baseline to the next, inside a paragraph."""
    steps = sorted(
        a.baseline - b.baseline for a, b in pairwise(lines) if a.baseline > b.baseline + 1
    )
    return steps[len(steps) // 4] if steps else 0


def _without_running_text(lines: Sequence[_Line]) -> list[_Line]:
    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.baseline)

    uses = Counter(shape(line) for line in lines if line.in_margin)
    return [
        line
        for line in lines
        if not (line.in_margin and (uses[shape(line)] > 1 or _PAGE_NUMBER.fullmatch(line.text)))
    ]


def _flowed(lines: Sequence[_Line], page_width: float) -> Iterator[str]:
    """A line was ended on purpose if the next one's first word would have fitted on it."""
    left = min(line.left for line in lines)
    right = max(line.right for line in lines)
    if right < 0.75 * (page_width - left):
        right = page_width - left  # no line is full
    usual_step = _usual_step(lines)
    for line, following in pairwise(lines):
        step = line.baseline - following.baseline
        spaced = line.page == following.page and step > usual_step + line.height / 4
        short = line.right + line.height / 2 + following.first_word < right
        indented = following.left > line.left + line.height and line.text[-1] in '.!?"”'
        yield line.text
        if line.text.endswith(_LINE_END_HYPHEN):
            continue
        runs_on = following.text[0].islower() and line.text[-1] not in ".!?,"
        yield "\n\n" if (spaced or indented or short) and not runs_on else " "
    yield lines[-1].text


def _rejoined(text: str) -> str:
    """A hyphen at a line's end is the writer's, unless the document shows that it splits words."""
    words = set(re.findall(r"[\w-]+", text.lower()))
    splits_words = text.count(_LINE_END_HYPHEN) > max(1, text.count("-") / 2)

    def joined(split: re.Match[str]) -> str:
        solid, hyphenated = split[1] + split[2], f"{split[1]}-{split[2]}"
        is_solid = solid.lower() in words or (splits_words and hyphenated.lower() not in words)
        return solid if is_solid else hyphenated

    return re.sub(r"(?<!\w)(\w+)\x02(\w*)", joined, text).replace(_LINE_END_HYPHEN, "-")

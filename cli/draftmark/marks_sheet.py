"""Essays and marks from a CSV file, as any spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from draftmark.failure import CommandError

_TEXT_HEADINGS = ("text", "essay", "full_text", "answer", "response")
_MARK_HEADINGS = ("mark", "score", "grade", "marks", "points")
_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 20
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")


class MarkedRow(NamedTuple):
    row: int
    text: str
    mark: float


class MarksSheet(NamedTuple):
    heading: str
    rows: list[MarkedRow]
    # The rows that have an essay or a mark, but not both.
    incomplete: list[int]


def read_marks(content: str, text_column: str | None, mark_column: str | None) -> MarksSheet:
    csv.field_size_limit(max(len(content), csv.field_size_limit()))
    wanted = [
        (_plain(given),) if given else usual
        for given, usual in ((text_column, _TEXT_HEADINGS), (mark_column, _MARK_HEADINGS))
    ]
    for delimiter in _DELIMITERS:
        rows = list(
            csv.reader(io.StringIO(content, newline=""), delimiter=delimiter, skipinitialspace=True)
        )
        for number, row in enumerate(rows[:_MOST_TITLE_ROWS], 1):
            texts, marks = (
                [i for i, cell in enumerate(row) if _plain(cell) in names] for names in wanted
            )
            if texts and marks:
                if len(texts) > 1 or len(marks) > 1:
                    clash = " and ".join(repr(row[i]) for i in max(texts, marks, key=len))
                    raise CommandError(
                        f"Choose between {clash} with --text-column or --mark-column."
                    )
                return _sheet(rows, number, texts[0], marks[0])
    headings = " and one headed ".join(" or ".join(map(repr, names[:3])) for names in wanted)
    raise CommandError(
        f"The sheet needs a column headed {headings}. Or give --text-column and --mark-column."
    )


def _plain(heading: str) -> str:
    return "_".join(heading.lower().split())


def _sheet(rows: Sequence[list[str]], header: int, text_at: int, mark_at: int) -> MarksSheet:
    headings = rows[header - 1]
    sheet = MarksSheet(headings[mark_at].strip(), [], [])
    for number, row in enumerate(rows[header:], header + 1):
        if any(cell.strip() for cell in row[len(headings) :]):
            raise CommandError(
                f"Row {number} has more cells than there are headings. Is a quotation mark missing?"
            )
        text, mark = (row[at].strip() if at < len(row) else "" for at in (text_at, mark_at))
        if text and mark and row != headings:
            sheet.rows.append(MarkedRow(number, text, _mark(mark, number)))
        elif bool(text) != bool(mark):
            sheet.incomplete.append(number)
    return sheet


def _mark(cell: str, row: int) -> float:
    number = cell.removeprefix("'").removesuffix("%").strip().replace("−", "-")
    if not _NUMBER.fullmatch(number):
        raise CommandError(
            f"Row {row}: the mark {cell[:20]!r} is not a number. Write it like 14 or 14.5."
        )
    return float(number.replace(",", "."))

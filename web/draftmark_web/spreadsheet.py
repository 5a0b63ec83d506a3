"""CSV and .xlsx that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import xlsxwriter

Cell = str | float | datetime | None

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# A cell that a spreadsheet would run, or would turn into another number or a date.
_MISREAD = re.compile(r"""[\s"]*[=+\-@＝＋－＠]|[\t\r]|(0\d+|\d{12,}|\d+[eE/-][\d/-]+)\Z""")
# A spreadsheet that splits at semicolons or tabs also starts a cell after one, or after a line
# end. There, only what could call a function or a program is guarded, so an essay's lists stay.
_HIDDEN_FORMULA = re.compile(
    r"""(?<=[;\t\r\n])(?=[ "]{0,99}(?:[=＝]|[+\-@＋－＠][^;\t\r\n]{0,999}?(?:\w\(|\|)))"""
)
_LONGEST_XLSX_CELL = 32_767
_WIDEST_COLUMN = 60


class Sheet(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def to_csv(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    content = io.StringIO()
    csv.writer(content).writerows(map(_for_csv, row) for row in (headings, *rows))
    # Without the mark, Excel misreads every name that has an accent.
    return content.getvalue().encode("utf-8-sig")


def _for_csv(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    return "'" * bool(_MISREAD.match(cell)) + _HIDDEN_FORMULA.sub("'", cell)


def to_xlsx(sheets: Mapping[str, Sheet]) -> bytes:
    """Text stays text, as typed. What a cell cannot hold runs on after the row's last column."""
    content = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}
    with xlsxwriter.Workbook(content, options) as book:
        for name, (headings, rows) in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.add_write_handler(str, type(sheet).write_string)
            sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
            for number, row in enumerate(rows, 1):
                sheet.write_row(number, 0, _fitted(row))
            sheet.freeze_panes(1, 1)
            for column, cells in enumerate(zip(headings, *rows, strict=True)):
                width = max(len(str(cell or "")) for cell in cells) + 2
                sheet.set_column(column, column, min(width, _WIDEST_COLUMN))
    return content.getvalue()


def _fitted(row: Sequence[Cell]) -> list[Cell]:
    # Excel counts in UTF-16, where a character may take two.
    most = _LONGEST_XLSX_CELL // 2
    rest = [
        cell[at : at + most]
        for cell in row
        if isinstance(cell, str)
        for at in range(most, len(cell), most)
    ]
    return [*((cell[:most] or None) if isinstance(cell, str) else cell for cell in row), *rest]

"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | float | None

# Where a cell starts, also for a spreadsheet that splits at semicolons, tabs or line ends.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[ "]{0,99}[=+\-@＝＋－＠]|\A\s)""")


def to_csv(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    content = io.StringIO()
    csv.writer(content).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in (headings, *rows)
    )
    # Without the mark, Excel misreads every name that has an accent.
    return content.getvalue().encode("utf-8-sig")

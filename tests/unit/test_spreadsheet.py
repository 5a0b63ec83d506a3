import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from draftmark_web.spreadsheet import to_csv


@given(st.text('=+-@a ;,\t\r\n"'), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_however_the_sheet_is_split(text, delimiter):
    content = to_csv(["a", "b"], [[text, text]]).decode("utf-8-sig")
    rows = csv.reader(io.StringIO(content, newline=""), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_ordinary_cells_are_unchanged():
    content = to_csv(["name", "change"], [["Zoë Smith-Jones", -1.5]])
    assert content.decode() == "\ufeffname,change\r\nZoë Smith-Jones,-1.5\r\n"

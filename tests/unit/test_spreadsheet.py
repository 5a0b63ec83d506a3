import csv
import io
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from draftmark_web.spreadsheet import Sheet, to_csv, to_xlsx

TEXTS = st.lists(st.sampled_from([*'=+-@a ;,\t\r\n"|', "f("])).map("".join)


def cells_of(text, delimiter=","):
    content = to_csv(["a", "b"], [[text, text]]).decode("utf-8-sig")
    rows = csv.reader(io.StringIO(content, newline=""), delimiter=delimiter)
    return [cell for row in list(rows)[1:] for cell in row]


@given(TEXTS)
def test_no_cell_is_a_formula(text):
    assert not [cell for cell in cells_of(text) if cell.lstrip().startswith(tuple("=+-@"))]


@given(TEXTS, st.sampled_from(";\t"))
def test_no_cell_can_call_anything_however_the_sheet_is_split(text, delimiter):
    calling = re.compile(r" *(=|[-+@][^\r\n]*(\w\(|\|))")
    assert not list(filter(calling.match, cells_of(text, delimiter)))


@pytest.mark.parametrize(
    "text", ["Zoë Smith-Jones", "12", "I need:\n- eggs (six)\n- milk; +3 more\n@sam"]
)
def test_ordinary_text_is_unchanged(text):
    assert cells_of(text) == [text, text]


@pytest.mark.parametrize("text", ["007", "1e5", "3-4", "123456789012345678"])
def test_text_that_would_open_as_another_number_is_guarded(text):
    assert cells_of(text)[0] == f"'{text}"


def test_numbers_are_unchanged():
    assert to_csv(["change"], [[-1.5]]).decode() == "\ufeffchange\r\n-1.5\r\n"


def test_a_workbook_keeps_text_as_text_and_loses_none_of_a_long_essay():
    essay = "🐕 word " * 7000
    content = to_xlsx({"Essays": Sheet(list("abcd"), [["{=1+1}", essay, "007", 1.5]])})
    formula, first, code, number, *rest = openpyxl.load_workbook(io.BytesIO(content))["Essays"][2]
    assert (formula.data_type, code.value, number.value) == ("s", "007", 1.5)
    assert "".join(cell.value for cell in (first, *rest)) == essay

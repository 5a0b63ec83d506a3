import pytest

from draftmark.failure import CommandError
from draftmark.marks_sheet import read_marks


@pytest.mark.parametrize(
    "content",
    [
        'text,mark\n"One, two.\nThree.",14.5\nFour.,9\n',
        'Name;Essay;Score\r\nA;"One, two.\nThree.";14,5\r\nB;Four.;9\r\n',
        'sep=;\nYear 9;;\n;;\n Mark ;TEXT;\n14,50;"One, two.\nThree.";\n;;\n9;Four.;\n',
        'text\tgrade\n"One, two.\nThree."\t1.45E+01\ntext\tgrade\nFour.\t 9 \n',
    ],
)
def test_spreadsheets_agree(content):
    rows = read_marks(content, None, None).rows
    assert [(row.text, row.mark) for row in rows] == [("One, two.\nThree.", 14.5), ("Four.", 9)]


def test_rows_with_no_mark_are_reported():
    assert read_marks("text,mark\nOne.,\nTwo.,3\n,4\n", None, None).incomplete == [2, 4]


def test_other_headings_can_be_named():
    assert read_marks("Aufsatz,Note\nOne.,2\n", "aufsatz", "Note").rows[0].mark == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,mark\nOne.,B+\n", "Row 2: the mark 'B\\+' is not a number"),
        ("text,mark\nOne, two.,3\n", "Row 2 has more cells"),
        ("text,mark,grade\nOne.,3,4\n", "Choose between 'mark' and 'grade'"),
        ("a,b\nOne.,3\n", "needs a column headed 'text'"),
    ],
)
def test_doubt_is_named(content, message):
    with pytest.raises(CommandError, match=message):
        read_marks(content, None, None)

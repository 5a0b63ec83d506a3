"""Model-written texts that each deserve a note of one kind, or only look as if they did."""

from pathlib import Path
from typing import NamedTuple

_FILE = Path(__file__).parents[1] / "written" / "notes.txt"
_LINKERS = {"contrast": "However", "result": "Therefore", "addition": "Moreover"}


class NoteCase(NamedTuple):
    kind: str
    prompt: str
    text: str
    span: tuple[int, int] | None  # None for a look-alike


def read_note_cases(held_out: bool = False) -> list[NoteCase]:
    """Those that the rules were developed on, or those written afterwards."""
    cases, file = [], _FILE.with_name("notes_test.txt") if held_out else _FILE
    for line in file.read_text("utf-8").splitlines()[2:]:
        kind, prompt, marked = line.replace("¶", "\n\n").split(" | ")
        span = (marked.index("["), marked.index("]") - 1) if "[" in marked else None
        cases.append(NoteCase(kind, prompt, marked.replace("[", "").replace("]", ""), span))
    return cases


def read_swapped_linkers() -> list[NoteCase]:
    """Each pair of sentences with a linker that fits, and with one that does not."""
    cases = []
    lines = _FILE.with_name("relations.txt").read_text("utf-8").splitlines()[1:]
    for number, (first, relation, second) in enumerate(line.split(" | ") for line in lines):
        wrong = ("result", "addition")[number % 2] if relation == "contrast" else "contrast"
        rest = second if second.startswith("I ") else second[0].lower() + second[1:]
        span = len(first) + 1, len(first) + 1 + len(_LINKERS[wrong])
        cases.append(NoteCase("linker", "", f"{first} {_LINKERS[wrong]}, {rest}", span))
        cases.append(NoteCase("linker", "", f"{first} {_LINKERS[relation]}, {rest}", None))
    return cases

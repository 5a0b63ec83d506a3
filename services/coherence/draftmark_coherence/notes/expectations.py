"""Whether one everyday event is what usually follows from another."""

import re
from collections.abc import Sequence
from importlib.resources import files

from draftmark_coherence.notes.sentiment import NEGATIONS

_EXPECTATIONS = [
    [re.compile(rf"\b(?:{part.strip()})\b") for part in re.split("=>|!=", line)]
    for line in files(__package__).joinpath("expectations.txt").read_text("utf-8").splitlines()[2:]
]


def expectation(first: Sequence[str], second: Sequence[str]) -> int:
    """Of two clauses' lemmas: 1 if the second is the usual result, -1 if it surprises, or 0."""
    for cause, *results in _EXPECTATIONS:
        if (given := cause.search(" ".join(first))) and not _is_denied(given):
            for sign, pattern in zip((1, -1), results, strict=True):
                if result := pattern.search(" ".join(second)):
                    return -sign if _is_denied(result) else sign
    return 0


def _is_denied(match: re.Match[str]) -> bool:
    return not NEGATIONS.isdisjoint(match.string[: match.start()].split())

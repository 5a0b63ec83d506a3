"""The CEFR-J and Octanove vocabulary profiles."""

import csv
from pathlib import Path

from draftmark_contract.levels import LEVELS


def read_vocabulary_levels(data: Path) -> dict[str, int]:
    """Each headword, as it is written, with the lowest level that has it: 0 for A1 to 5 for C2."""
    levels: dict[str, int] = {}
    for path in sorted((data / "lexicons" / "cefrj").glob("*vocabulary-profile*.csv")):
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                level = list(map(str, LEVELS)).index(row["CEFR"].strip())
                for word in row["headword"].split("/"):
                    levels[word] = min(level, levels.get(word, level))
    return levels

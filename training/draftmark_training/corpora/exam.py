"""The rest of the FCE release: prompts, four examiners' marks and the outliers."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree


class Outlier(NamedTuple):
    text: str
    mark: float
    kind: int  # 1 to 3: shuffled n-grams; 4: swapped words; 5: shuffled sentences
    original: "Original"


class Original(NamedTuple):
    answers: tuple[str, ...]
    mark: float


def read_prompts(data: Path) -> dict[tuple[str, str], str]:
    """The instructions for each paper and question."""
    return {
        (path.stem, question.attrib["n"]): "".join(question.itertext()).strip()
        for path in sorted((data / "fce" / "prompts").glob("*.xml"))
        for question in ElementTree.parse(path).iter("q")
    }


def read_examiners_marks(data: Path) -> dict[str, list[float]]:
    rows = map(str.split, (data / "fce" / "FCE_examiners_scores.txt").read_text().splitlines())
    return {row[1]: [float(mark) for mark in row[2:]] for row in rows if row}


def read_outliers(data: Path) -> list[Outlier]:
    outliers = []
    for path in sorted((data / "fce" / "outliers").glob("*/*.xml")):
        root = ElementTree.parse(path)
        lines = [_untokenised("".join(line.itertext())) for line in root.iter("p")]
        kind, _, name = path.name.partition("_")
        original = _original(data / "fce" / "dataset" / path.parent.name / name)
        outliers.append(
            Outlier(" ".join(lines), float(root.findtext(".//score", "")), int(kind), original)
        )
    return outliers


def _original(path: Path) -> Original:
    root = ElementTree.parse(path)
    for correction in root.iter("c"):
        tail = correction.tail
        correction.clear()
        correction.tail = tail
    answers = (
        "\n\n".join("".join(paragraph.itertext()) for paragraph in answer.iter("p"))
        for answer in root.iter("coded_answer")
    )
    return Original(tuple(answers), float(root.findtext(".//score", "")))


def _untokenised(line: str) -> str:
    """The outliers come tokenised, which alone would give them away."""
    return re.sub(r" (?=n't\b|'(?:s|m|re|ve|ll|d)\b|[.,;:!?)])|(?<=\() ", "", line.strip())

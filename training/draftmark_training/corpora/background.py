"""Edited English from seven sources, segmented once and kept beside the checkpoints."""

import re
from collections.abc import Iterator
from pathlib import Path

from draftmark_analysis.text.segmentation import segment
from draftmark_training.workspace import Workspace

# MASC's tweets, spam and transcripts are not edited prose. OneStopEnglish's intermediate texts have
# lost their apostrophes.
_FILES = {
    "wikipedia": ["wikipedia-2018/*/wiki_*"],
    "oanc": ["oanc/**/*.txt"],
    "masc": [
        f"masc/written/{genre}/**/*.txt"
        for genre in ("blog", "essays", "fiction", "journal", "letters", "newspaper", "non-fiction")
    ],
    "onestop": ["onestopenglish/Ele-Txt/*.txt", "onestopenglish/Adv-Txt/*.txt"],
    "speeches": ["sotu/data/*.txt"],
    "stories": ["pratham-books/en/*.md"],
    "tatoeba": ["tatoeba/spa.txt"],
}
SOURCES = tuple(_FILES)

Document = list[list[str]]


def read_background(workspace: Workspace, *sources: str) -> Iterator[Document]:
    """Each document as the tokens of its sentences."""
    for source in sources or SOURCES:
        cache = workspace.checkpoints / "background" / f"{source}.txt"
        if not cache.exists():
            _segment_source(workspace.data / "background", source, cache)
        with cache.open(encoding="utf-8", newline="\n") as lines:
            for line in lines:
                yield [sentence.split() for sentence in line.split("\t")]


def _segment_source(folder: Path, source: str, cache: Path) -> None:
    cache.parent.mkdir(parents=True, exist_ok=True)
    partial = cache.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as out:
        for path in sorted(path for pattern in _FILES[source] for path in folder.glob(pattern)):
            for text in _documents(source, path.read_text(encoding="utf-8", errors="replace")):
                if sentences := segment(text).sentences:
                    out.write("\t".join(" ".join(sentence.words) for sentence in sentences) + "\n")
    partial.replace(cache)


def _documents(source: str, text: str) -> list[str]:
    if source == "wikipedia":
        return re.split(r"</?doc[^>]*>", text)
    if source == "tatoeba":
        return list(dict.fromkeys(line.split("\t")[0] for line in text.splitlines()))
    if source == "stories":
        return [re.sub(r"(?m)^[#*].*$", "", text)]
    if source in ("oanc", "masc"):
        return [re.sub(r"(?<=\S) *\n *(?=\S)", " ", text)]
    return [text]

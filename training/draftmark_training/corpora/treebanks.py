"""Universal Dependencies treebanks: EWT, GUM and ESLSpok."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from draftmark_analysis.text.tokens import tokenise


class Tree(NamedTuple):
    words: tuple[str, ...]
    classes: tuple[str, ...]
    tags: tuple[str, ...]
    heads: tuple[int, ...]  # 0 is the root; words count from 1
    relations: tuple[str, ...]


def treebank_files(data: Path, name: str, split: str) -> list[Path]:
    folder = data / "treebanks" / f"ud-{name}"
    if name == "eslspok":
        return [folder / f"en_eslspok-ud-{split}.conllu"]
    listed = (folder / "file-lists" / f"files.{split}").read_text().split()
    # GUM lists its Reddit documents but may not distribute their text.
    names = (file.removesuffix(".conllu") for file in listed if "_reddit_" not in file)
    return [folder / "sources" / f"{name}.conllu" for name in names]


def read_rows(path: Path) -> Iterator[list[list[str]]]:
    """The columns of each word, a sentence at a time."""
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines()]
        if rows := [row for row in rows if row[0].isdigit()]:
            yield rows


def read_trees(data: Path, name: str, split: str) -> list[Tree]:
    return [
        Tree(
            words=tuple(_normalised(row[1]) for row in rows),
            classes=tuple(row[3] for row in rows),
            tags=tuple(row[4] for row in rows),
            heads=tuple(int(row[6]) for row in rows),
            relations=tuple(row[7] for row in rows),
        )
        for path in treebank_files(data, name, split)
        for rows in read_rows(path)
    ]


def _normalised(word: str) -> str:
    return word if word.isascii() else "".join(token.text for token in tokenise(word)) or word

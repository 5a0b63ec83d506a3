"""The reader: how a sentence is built, and a vector for what it says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.lexicon import Lexicon
from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.pieces import WINDOW, Pieces, letter_cases
from draftmark_analysis.sentence_cache import SentenceCache

ROOT = -1
_CLITIC = re.compile(r"(?i)(.+?)(n't|'s|'m|'re|'ve|'ll|'d|(?<=^can)not)")


class Node(NamedTuple):
    """A word in the Universal Dependencies sense: the token "don't" is two of them."""

    word: str
    token: int
    word_class: str  # universal: NOUN, VERB
    tag: str  # Penn: NNS, VBZ
    head: int  # an index into the nodes, or ROOT
    relation: str


@dataclass(frozen=True)
class Parse:
    nodes: tuple[Node, ...]
    vector: NDArray[np.float32]

    def node_of(self, token: int) -> int:
        """The index of a token's first node."""
        return next(i for i in range(token, len(self.nodes)) if self.nodes[i].token == token)

    def dependants(self, head: int) -> list[Node]:
        return [node for node in self.nodes if node.head == head]


class Reader:
    def __init__(self, folder: ModelFolder, lexicon: Lexicon, cache_characters: int) -> None:
        self._session = folder.session("reader.onnx")
        self._pieces = Pieces(folder.path / "tokenizer.json")
        self._labels: dict[str, list[str]] = folder.json("labels.json")
        self._lexicon = lexicon
        self.parse = SentenceCache(
            "reader", lambda run: list(map(self._parse, run)), cache_characters
        )

    def _parse(self, tokens: Sequence[str]) -> Parse:
        words: list[str] = []
        owners: list[int] = []
        for index, token in enumerate(tokens):
            split = _CLITIC.fullmatch(token) if len(token) < 30 else None
            words += split.groups() if split else (token,)
            owners += [index] * (len(words) - len(owners))
        return self.parse_split(words, owners)

    def parse_split(self, words: Sequence[str], owners: Sequence[int]) -> Parse:
        """Parse words that are already split as the treebanks split them."""
        nodes: list[Node] = []
        vectors = []
        # A sentence too long for one run is read as several, of even length.
        runs = -(-len(words) // WINDOW)
        width = -(-len(words) // runs)
        for start in range(0, len(words), width):
            window = words[start : start + width]
            ids, firsts = self._pieces.encode(list(map(self._lexicon.in_one_variety, window)))
            feed = {"ids": ids, "capitals": letter_cases(window, firsts), "firsts": firsts[:-1]}
            *labels, vector = self._session.run(None, {k: np.array(v) for k, v in feed.items()})
            vectors.append(vector)
            rows = zip(window, *(column.tolist() for column in labels), strict=True)
            nodes += (
                Node(
                    word,
                    owners[start + offset],
                    self._labels["classes"][word_class],
                    self._labels["tags"][tag],
                    start + head - 1 if head else ROOT,
                    self._labels["relations"][relation],
                )
                for offset, (word, word_class, tag, head, relation) in enumerate(rows)
            )
        total = sum(vectors[1:], vectors[0])
        return Parse(tuple(nodes), total / np.linalg.norm(total))

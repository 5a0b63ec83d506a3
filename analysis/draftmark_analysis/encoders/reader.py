"""The reader: how a sentence is built, and a vector for what it says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.encoders.pieces import WINDOW, Pieces, letter_cases
from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.sentence_cache import CacheFactory

ROOT = -1
INPUTS = ("ids", "positions", "lengths", "capitals", "firsts", "counts", "roots")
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
    def __init__(self, folder: ModelFolder, lexicon: Lexicon, cache: CacheFactory) -> None:
        self._session = folder.session("reader.onnx")
        self._pieces = Pieces(folder.path / "tokenizer.json")
        self._labels: dict[str, list[str]] = folder.json("labels.json")
        self._lexicon = lexicon
        self.parse = cache("reader", lambda run: self.parse_split(list(map(_split, run))))

    def parse_split(self, sentences: Sequence[Sequence[tuple[str, int]]]) -> list[Parse]:
        """Each sentence is its words, split as the treebanks split them, with their tokens."""
        windows = [
            (number, start, sentence[start:end])
            for number, sentence in enumerate(sentences)
            for start, end in _windows(len(sentence))
        ]
        *labels, vectors = self._run([[word for word, _ in window] for _, _, window in windows])
        rows = zip(*(column.tolist() for column in labels), strict=True)
        classes, tags, relations = (self._labels[k] for k in ("classes", "tags", "relations"))
        nodes: list[list[Node]] = [[] for _ in sentences]
        totals = np.zeros((len(sentences), vectors.shape[1]), dtype=np.float32)
        for (number, start, window), vector in zip(windows, vectors, strict=True):
            next(rows)  # the root's
            for (word, token), (kind, tag, head, relation) in zip(window, rows, strict=False):
                head = start + head - 1 if head else ROOT
                nodes[number].append(
                    Node(word, token, classes[kind], tags[tag], head, relations[relation])
                )
            totals[number] += vector
        return [
            Parse(tuple(parsed), total / np.linalg.norm(total))
            for parsed, total in zip(nodes, totals, strict=True)
        ]

    def _run(self, windows: Sequence[Sequence[str]]) -> Sequence[NDArray[Any]]:
        """The windows go through as one row of pieces. None of them affects another's result."""
        feed: dict[str, list[int]] = {name: [] for name in INPUTS}
        for words in windows:
            ids, firsts = self._pieces.encode(list(map(self._lexicon.in_one_variety, words)))
            feed["roots"] += [len(feed["firsts"])] * (len(words) + 1)
            feed["firsts"] += (len(feed["ids"]) + first for first in firsts[:-1])
            feed["counts"].append(len(words) + 1)
            feed["ids"] += ids
            feed["positions"] += range(len(ids))
            feed["lengths"].append(len(ids))
            feed["capitals"] += letter_cases(words, firsts)
        return list(self._session.run(None, {name: np.array(row) for name, row in feed.items()}))


def _split(tokens: Sequence[str]) -> list[tuple[str, int]]:
    words: list[tuple[str, int]] = []
    for index, token in enumerate(tokens):
        may_split = len(token) < 30 and ("'" in token or token.lower() == "cannot")
        if may_split and (split := _CLITIC.fullmatch(token)):
            words += ((word, index) for word in split.groups())
        else:
            words.append((token, index))
    return words


def _windows(count: int) -> list[tuple[int, int]]:
    """A sentence too long for one window is read as several, of even length."""
    width = -(-count // -(-count // WINDOW))
    return [(start, start + width) for start in range(0, count, width)]

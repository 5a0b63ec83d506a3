"""Find what is no part of the answer: asides about the exam, and stretches that stand out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.sentence_facts import MISSPELT, NAME, SentenceFacts

_PERSONAL = frozenset({"i", "me", "my", "we", "our", "i'm"})
_LEAST_REST, _LEAST_BLOCK, _LEAST_ASIDE = 25, 8, 4  # words
_MOST_PARAGRAPHS = 3
_MOST_WIDENED = 2  # sentences

_ASIDES_TRIED, _BLOCKS_TRIED = 3, 2

Block = tuple[int, int]


def log_odds(odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.log((odds + 1e-6) / (1 - odds + 1e-6))


class PaddingFinder:
    def __init__(self, folder: ModelFolder, levels: Mapping[str, int]) -> None:
        self._asides = Predictor(folder, "asides.onnx")
        self._blocks = Predictor(folder, "padding.onnx")
        self._ramps: dict[str, list[float]] = folder.settings["doubt_between"]
        self._levels = levels

    def doubted(
        self, facts: list[SentenceFacts], paragraphs: Sequence[int]
    ) -> Iterator[tuple[list[SentenceFacts], float]]:
        """The essay without each stretch that may be padding, and the doubt, from 0 to 1."""
        asides = self._doubts("asides", self._asides.odds([one.parse.vector for one in facts]))
        # A greeting or a signature is mostly a name, and no name may move a score.
        asides *= [one.word_count >= _LEAST_ASIDE for one in facts]
        for doubt in np.unique(asides[asides > 0])[-_ASIDES_TRIED:].tolist():
            rest = [one for one, own in zip(facts, asides, strict=True) if own < doubt]
            if sum(one.word_count for one in rest) >= _LEAST_REST:
                yield rest, doubt
        if blocks := blocks_of(facts, paragraphs):
            odds = self._blocks.odds(block_features(facts, blocks, self._levels))
            doubts = self._doubts("blocks", odds)
            # More than one, since the likeliest may be a sentence out.
            tried: dict[Block, float] = {}
            for index in filter(doubts.__getitem__, np.argsort(-odds)[:_BLOCKS_TRIED]):
                for block in (blocks[index], _to_paragraphs(blocks[index], paragraphs)):
                    if block in blocks:
                        tried.setdefault(block, float(doubts[index]))
            for (start, end), doubt in tried.items():
                yield facts[:start] + facts[end:], doubt

    def _doubts(self, kind: str, odds: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(np.interp(log_odds(odds), self._ramps[kind], (0, 1)))


def _to_paragraphs(block: Block, paragraphs: Sequence[int]) -> Block:
    """Widened at each edge that falls just inside a paragraph."""
    start, end = block
    first, last = (
        bisect_left(paragraphs, paragraphs[start]),
        bisect_right(paragraphs, paragraphs[end - 1]),
    )
    return (
        first if start - first <= _MOST_WIDENED else start,
        last if last - end <= _MOST_WIDENED else end,
    )


def blocks_of(facts: Sequence[SentenceFacts], paragraphs: Sequence[int]) -> list[Block]:
    """Where padding may lie: any opening or closing stretch, or a few whole paragraphs."""
    count = len(facts)
    before = np.cumsum([0, *(one.word_count for one in facts)])
    breaks = [at for at in range(1, count) if paragraphs[at] != paragraphs[at - 1]]
    blocks = [block for at in range(1, count) for block in ((0, at), (at, count))]
    blocks += [
        (at, end) for i, at in enumerate(breaks) for end in breaks[i + 1 : i + 1 + _MOST_PARAGRAPHS]
    ]
    return [
        (start, end)
        for start, end in blocks
        if _LEAST_BLOCK <= before[end] - before[start] <= before[-1] - _LEAST_REST
    ]


def block_features(
    facts: Sequence[SentenceFacts], blocks: Sequence[Block], levels: Mapping[str, int]
) -> NDArray[np.float64]:
    """A row for each block: its style, the style of the rest, and how near their subjects are."""
    starts, ends = np.array(blocks).T

    def totals(rows: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        running = np.vstack([np.zeros(rows.shape[1]), np.cumsum(rows, axis=0)])
        inside = running[ends] - running[starts]
        return inside, running[-1] - inside

    def unit(rows: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9))

    vectors = np.array([one.parse.vector for one in facts], dtype=np.float64)
    counts = totals(np.array([_style(one, levels) for one in facts], dtype=np.float64))
    own, rest = (np.sqrt(side[:, 2:] / side[:, :1]) for side in counts)
    inside, outside = totals(vectors)
    subject, other = unit(inside), unit(outside)

    def leaning(places: NDArray[np.int64]) -> list[NDArray[np.float64]]:
        edge = vectors[np.clip(places, 0, len(facts) - 1)]
        return [((edge * side).sum(1)) for side in (subject, other)]

    # The sentences on either side of the block's inner edge show whether it is cut rightly.
    opens = starts == 0
    return np.column_stack(
        [
            (subject * other).sum(1),
            *leaning(np.where(opens, ends - 1, starts)),
            *leaning(np.where(opens, ends, starts - 1)),
            np.linalg.norm(inside, axis=1) / counts[0][:, 1],
            np.linalg.norm(outside, axis=1) / counts[1][:, 1],
            *(np.log(side[:, :2]) for side in counts),
            opens,
            ends == len(facts),
            own,
            rest,
            own - rest,
        ]
    )


def _style(facts: SentenceFacts, levels: Mapping[str, int]) -> list[float]:
    plain, nodes = facts.plain, facts.parse.nodes
    words = [word for word in plain if word.isalpha()]
    return [
        len(plain),
        1,
        float(facts.wrong.sum()),
        float((facts.wrong > 0.5).sum()),
        plain.count(MISSPELT),
        plain.count(NAME),
        plain.count("0"),
        plain.count(","),
        plain.count("you") + plain.count("your"),
        sum(word in _PERSONAL for word in plain),
        sum(len(word) > 7 for word in words),
        sum(len(word) > 4 and levels.get(word, 3) >= 3 for word in words),
        sum(node.word_class in ("VERB", "AUX") for node in nodes),
        sum(node.tag == "VBD" for node in nodes),
        sum(node.word_class == "ADV" for node in nodes),
        int((~facts.triples_seen).sum()),
    ]

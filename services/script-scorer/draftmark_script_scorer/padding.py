"""Find what is no part of the answer: meta-comments (pleas, instructions) and odd stretches."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.predictor import Predictor
from draftmark_script_scorer.sentence_statistics import COUNTS, SentenceStatistics

_LEAST_REST, _LEAST_BLOCK = 25, 8  # words
_MOST_PARAGRAPHS = 3
_MOST_WIDENED = 2  # sentences
_META_COMMENTS_TRIED = _BLOCKS_TRIED = 3
# An exam's task ends by telling the candidate what to write, and perhaps what to leave out.
_SETS_THE_TASK = re.compile(
    r"(?:now |then )?write (?:your|an?) (?:\w+ )?"
    r"(?:answer|article|composition|e ?mail|essay|letter|report|review|story)"
    r"(?:$| (?:of|in) (?:about |between )?0\b.* words)"
)
_STYLE = (
    "tokens", "sentences", "wrong", "clean", "misspelt", "names", "numbers", "commas", "you",
    "personal", "long", "advanced", "verbs", "past", "adverbs", "unseen_triples",
)  # fmt: skip
_STYLE_COLUMNS = [COUNTS.index(name) for name in _STYLE]
_SIDES = ("block", "rest")
META_COMMENT_FEATURES = ("sentence_vector",)
BLOCK_FEATURES = (
    "cosine",
    *(f"{edge}_edge_to_{side}" for edge in ("inner", "outer") for side in _SIDES),
    *(f"{side}.focus" for side in _SIDES),
    "last_is_meta_comment",
    "outer_edge_is_meta_comment",
    *(f"{side}.meta_comment_count" for side in _SIDES),
    *(f"{side}.{name}" for side in _SIDES for name in _STYLE[:2]),
    "opens",
    "closes",
    *(f"{side}.{name}" for side in (*_SIDES, "gap") for name in (*_STYLE[2:], "meta_comments")),
)

Block = tuple[int, int]
Array = NDArray[np.floating[Any]]


def log_odds(probs: Array) -> Array:
    return np.log((probs + 1e-6) / (1 - probs + 1e-6))


def meta_comment_probabilities(
    predict: Callable[[Array], Array], sentences: Sequence[SentenceStatistics]
) -> Array:
    """A line that is little more than a name is never one."""
    return predict(np.array([one.vector for one in sentences])) * [
        bool(one.tags) for one in sentences
    ]


class PaddingFinder:
    def __init__(self, folder: ModelFolder) -> None:
        self._meta_comments = Predictor(folder, "meta_comments.onnx", META_COMMENT_FEATURES)
        self._blocks = Predictor(folder, "padding.onnx", BLOCK_FEATURES)
        self._ramps: dict[str, list[float]] = folder.settings["doubt_between"]

    def doubted(
        self, sentences: Sequence[SentenceStatistics], paragraphs: Sequence[int]
    ) -> Iterator[tuple[list[int], float]]:
        """The sentences left without each stretch that may be padding, and a doubt from 0 to 1."""
        meta_comments = meta_comment_probabilities(self._meta_comments.probabilities, sentences)
        meta_doubts = self._doubts("meta_comments", meta_comments)
        for doubt in sorted(set(meta_doubts.tolist()) - {0})[-_META_COMMENTS_TRIED:]:
            rest = np.flatnonzero(meta_doubts < doubt).tolist()
            if sum(len(sentences[place].words) for place in rest) >= _LEAST_REST:
                yield rest, doubt
        if rest := _after_the_task(sentences):
            yield rest, 1
        if blocks := blocks_of(sentences, paragraphs):
            probs = self._blocks.probabilities(block_features(sentences, meta_comments, blocks))
            doubts = self._doubts("blocks", probs)
            # More than one, since the likeliest may be a sentence out.
            tried: dict[Block, float] = {}
            for index in filter(doubts.__getitem__, np.argsort(-probs)[:_BLOCKS_TRIED]):
                for block in (blocks[index], _to_paragraphs(blocks[index], paragraphs)):
                    if block in blocks:
                        tried.setdefault(block, float(doubts[index]))
            for (start, end), doubt in tried.items():
                yield [*range(start), *range(end, len(sentences))], doubt

    def _doubts(self, kind: str, probs: Array) -> Array:
        return np.asarray(np.interp(log_odds(probs), self._ramps[kind], (0, 1)))


def _after_the_task(sentences: Sequence[SentenceStatistics]) -> list[int]:
    """The answer that follows a pasted task, if there is one."""
    for place in reversed(range(len(sentences) - 1)):
        if _SETS_THE_TASK.match(" ".join(sentences[place].words)):
            start = place + 1 + (sentences[place + 1].words[:3] == ["do", "not", "write"])
            if sum(len(one.words) for one in sentences[start:]) >= _LEAST_REST:
                return list(range(start, len(sentences)))
    return []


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


def blocks_of(sentences: Sequence[SentenceStatistics], paragraphs: Sequence[int]) -> list[Block]:
    """Where padding may lie: any opening or closing stretch, or a few whole paragraphs."""
    count = len(sentences)
    before = list(accumulate((len(one.words) for one in sentences), initial=0))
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
    sentences: Sequence[SentenceStatistics], meta_comments: Array, blocks: Sequence[Block]
) -> Array:
    """A row for each block: its style, the style of the rest, and how near their subjects are.

    `meta_comments` has the probability that each sentence is one.
    """
    starts, ends = np.array(blocks).T

    def totals(rows: Array) -> tuple[Array, Array]:
        running = np.zeros((len(rows) + 1, rows.shape[1]), rows.dtype)
        rows.cumsum(axis=0, out=running[1:])
        inside = running[ends] - running[starts]
        return inside, running[-1] - inside

    def dot(left: Array, right: Array) -> Array:
        return np.asarray(np.einsum("ij,ij->i", left, right))

    styles = np.array([one.counts for one in sentences])[:, _STYLE_COLUMNS]
    counts = totals(np.column_stack([styles, meta_comments]))
    style, rest = (np.sqrt(np.abs(side[:, 2:]) / side[:, :1] + 0.002) for side in counts)
    vectors = np.array([one.vector for one in sentences])
    inside, outside = totals(vectors)
    sizes = [np.sqrt(dot(side, side)) + 0.01 for side in (inside, outside)]
    # The sentences on either side of the block's inner edge show whether it is cut rightly.
    opens = starts == 0
    edges = np.where(opens, ends - 1, starts), np.where(opens, ends, starts - 1)
    return np.column_stack(
        [
            dot(inside, outside) / (sizes[0] * sizes[1]),
            *(
                dot(vectors[edge], side) / size
                for edge in edges
                for side, size in zip((inside, outside), sizes, strict=True)
            ),
            *(size / side[:, 1] for size, side in zip(sizes, counts, strict=True)),
            # A task ends with its instructions.
            meta_comments[ends - 1],
            meta_comments[edges[1]],
            *(np.log1p(np.abs(side[:, -1])) for side in counts),
            *(np.log(side[:, :2]) for side in counts),
            opens,
            ends == len(sentences),
            style,
            rest,
            style - rest,
        ]
    )

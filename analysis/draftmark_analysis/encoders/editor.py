"""The editor: what is wrong with a sentence, and what might mend it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.encoders.edit_tags import KEEP, REPLACE, UNLISTED, editor_view
from draftmark_analysis.encoders.pieces import WINDOW, Pieces
from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.sentence_cache import CacheFactory, Words

INSERT = "insert"
# Options less likely than this are not worth keeping.
MIN_PROBABILITY = 0.03
# Words read on each side of a window only as context, so that a cut is never taken for an error.
_MARGIN = 8
# This bounds the memory that an endless sentence takes.
_WINDOWS_A_RUN = 32
INPUTS = ("ids", "positions", "lengths", "befores", "words")


class Option(NamedTuple):
    """A tag for the word at `place`, or a phrase to put in its stead or before it."""

    place: int
    tag: str
    phrase: str
    probability: float


@dataclass(frozen=True)
class Review:
    """`wrong` has a probability for each word, then one for something missing at the end."""

    words: tuple[str, ...]
    wrong: NDArray[np.float32]
    options: tuple[Option, ...]
    # The mean of the last layer over the same places. The level is read from it.
    state: NDArray[np.float16] = field(default_factory=lambda: np.zeros(0, np.float16))


class _Output(NamedTuple):
    """For one window."""

    wrong: NDArray[np.float32]
    options: list[Option]
    states: NDArray[np.float32]


class _Window(NamedTuple):
    sentence: int
    first: int
    last: int
    kept: range


class Editor:
    def __init__(self, folder: ModelFolder, lexicon: Lexicon, cache: CacheFactory) -> None:
        self._session = folder.session("editor.onnx")
        self._pieces = Pieces(folder.path / "tokenizer.json")
        labels = folder.json("labels.json")
        self._tags: list[str] = labels["tags"]
        self._phrases: list[str] = labels["phrases"]
        self._lexicon = lexicon
        self.review = cache("editor", self._review)

    def _review(self, sentences: Sequence[Words]) -> list[Review]:
        views = [editor_view(words, self._lexicon) for words in sentences]
        windows = [
            _Window(number, *limits)
            for number, view in enumerate(views)
            for limits in _windows(len(view))
        ]
        wrong: list[list[NDArray[np.float32]]] = [[] for _ in views]
        options: list[list[Option]] = [[] for _ in views]
        sums: list[list[NDArray[np.float32]]] = [[] for _ in views]
        for start in range(0, len(windows), _WINDOWS_A_RUN):
            run = windows[start : start + _WINDOWS_A_RUN]
            outputs = self._run([views[w.sentence][w.first : w.last] for w in run])
            for (number, first, _, kept), output in zip(run, outputs, strict=True):
                rows = slice(kept.start - first, kept.stop - first)
                wrong[number].append(output.wrong[rows])
                sums[number].append(output.states[rows].sum(0))
                moved = (option._replace(place=first + option.place) for option in output.options)
                options[number] += (option for option in moved if option.place in kept)
        return [
            Review(
                view,
                np.concatenate(probs),
                tuple(found),
                (np.sum(states, 0) / (len(view) + 1)).astype(np.float16),
            )
            for view, probs, found, states in zip(views, wrong, options, sums, strict=True)
        ]

    def _run(self, windows: Sequence[Sequence[str]]) -> list[_Output]:
        """The windows go through as one row of pieces. None of them affects another's result."""
        feed: dict[str, list[int]] = {name: [] for name in INPUTS}
        # For each row of the output: its window, and its place there.
        rows: list[tuple[int, int]] = []
        for number, words in enumerate(windows):
            ids, firsts = self._pieces.encode(list(map(self._lexicon.in_one_variety, words)))
            feed["befores"] += (len(feed["ids"]) + first for first in firsts[:-1])
            feed["words"] += (len(feed["ids"]) + first for first in firsts[1:])
            feed["ids"] += ids
            feed["positions"] += range(len(ids))
            feed["lengths"].append(len(ids))
            rows += ((number, place) for place in range(len(words) + 1))
        arrays = {name: np.array(row) for name, row in feed.items()}
        wrong, tags, *heads, states = self._session.run(None, arrays)
        found = [
            (row, self._tags[tag], "", float(tags[row, tag]))
            for row, tag in np.argwhere(tags >= MIN_PROBABILITY).tolist()
            if self._tags[tag] not in (KEEP, REPLACE)
        ]
        for tag, (places, phrases, probs) in ((REPLACE, heads[:3]), (INSERT, heads[3:])):
            found += (
                (places[row], tag, phrase, float(probs[row, rank]))
                for row, rank in np.argwhere(probs >= MIN_PROBABILITY).tolist()
                if (phrase := self._phrases[phrases[row, rank]]) != UNLISTED
            )
        options: list[list[Option]] = [[] for _ in windows]
        for row, tag, phrase, probs in found:
            number, place = rows[row]
            if place < len(windows[number]) or tag == INSERT:
                options[number].append(Option(place, tag, phrase, probs))
        ends = np.cumsum([len(words) + 1 for words in windows])[:-1]
        return list(map(_Output, np.split(wrong, ends), options, np.split(states, ends)))


def _windows(count: int) -> Iterator[tuple[int, int, range]]:
    """The first and last word that each window reads, and the places that it answers for."""
    stride = WINDOW + 1 if count <= WINDOW else WINDOW - 2 * _MARGIN
    for start in range(0, count + 1, stride):
        yield max(0, start - _MARGIN), start + stride + _MARGIN, range(start, start + stride)

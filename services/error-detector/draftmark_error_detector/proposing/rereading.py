"""The editor's error probabilities for a sentence once some edits are made."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.encoders.editor import Review
from draftmark_analysis.encoders.pieces import WINDOW
from draftmark_analysis.sentence_cache import Words
from draftmark_error_detector.edits import Edit, applied

# Words read on each side of an edit. The outermost are only context: a cut looks like an error.
_MARGIN, _CONTEXT = 16, 8


class Rereading:
    """A sentence that fits the editor's window is read whole. A run-on is read round its edits."""

    def __init__(self, first: Review, edits: Sequence[Edit]) -> None:
        self._first, self._edits = first, sorted(edits)
        self._words = applied(first.words, edits)
        margin = _MARGIN if len(self._words) > WINDOW else WINDOW
        self._spans: list[tuple[int, int]] = []
        shift = 0
        for edit in self._edits:
            start = max(0, edit.start + shift - margin)
            shift += edit.growth
            if self._spans and start <= self._spans[-1][1]:
                start, _ = self._spans.pop()
            self._spans.append((start, edit.end + shift + margin))

    @property
    def stretches(self) -> list[Words]:
        """What the editor must read."""
        return [self._words[start:end] for start, end in self._spans]

    def wrong(self, reviews: Mapping[Words, Review]) -> NDArray[np.float32]:
        """For each word of the mended sentence, and for its end."""
        wrong = self._first.wrong.tolist()
        for edit in reversed(self._edits):
            wrong[edit.start : edit.end] = [0] * len(edit.words)
        for start, end in self._spans:
            first = start + _CONTEXT if start else 0
            last = end - _CONTEXT if end < len(self._words) else len(wrong)
            wrong[first:last] = reviews[self._words[start:end]].wrong[first - start : last - start]
        return np.array(wrong, dtype=np.float32)

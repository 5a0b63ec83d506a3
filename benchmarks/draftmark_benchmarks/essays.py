"""Texts of any size that no server has seen."""

import itertools
import random
from collections.abc import Iterator

from draftmark_analysis.text.segmentation import segment
from draftmark_training.corpora.learners import read_learners
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.workspace import SEED, Workspace


class Essays:
    """Learners' essays in random order, cut or joined to the size wanted."""

    def __init__(self, workspace: Workspace) -> None:
        self._texts = [essay.text for essay in read_learners(workspace.data, "train")]
        random.Random(SEED).shuffle(self._texts)
        self._longer = [essay.text for essay in read_ellipse(workspace.data, "train")]
        self._next = itertools.cycle(self._texts)

    def __next__(self) -> str:
        return next(self._next)

    def of_characters(self, count: int) -> str:
        text = ""
        while len(text) < count:
            text += next(self) + "\n\n"
        return text[:count]

    def of_words(self, count: int) -> str:
        return " ".join(self.of_characters(7 * count).split(" ")[:count])

    def short_ones(self, words: int) -> Iterator[str]:
        """Whole sentences from every essay in turn, at least so many words at a time."""
        for text in itertools.cycle(self._texts + self._longer):
            start = count = 0
            for sentence in segment(text).sentences:
                count += sentence.word_count
                if count >= words:
                    yield text[start : sentence.end]
                    start, count = sentence.end, 0

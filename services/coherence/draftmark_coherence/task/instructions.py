"""What a request asks of the writer, in its options or in its prompt."""

from typing import NamedTuple

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.sentence_cache import Words
from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.task.coverage import words_of
from draftmark_coherence.task.points import points_in
from draftmark_coherence.task.register import Genre, genre_of, register_of
from draftmark_coherence.task.word_range import Limits, word_range_in
from draftmark_contract.api import Options, Register

# A prompt with no points and no more words than this names a topic, and asks for nothing.
_LONGEST_TITLE = 16
# Each is compared with each of the essay's.
_MOST_SENTENCES = 150


class Instructions(NamedTuple):
    prompt: list[Words]
    points: list[str]
    word_range: Limits | None
    register: Register | None
    genre: Genre | None

    @property
    def queries(self) -> list[Words]:
        """What the answer's sentences are matched with: the points, or else the whole prompt."""
        whole = tuple(word for words in self.prompt for word in words)
        return list(map(words_of, self.points)) or ([whole] if len(whole) > _LONGEST_TITLE else [])


def instructions_of(options: Options, lexicon: Lexicon) -> Instructions:
    prompt = options.prompt or ""
    points = points_in(prompt, lexicon) if options.points is None else options.points
    limits = options.word_range or word_range_in(prompt)
    return Instructions(
        prompt=segment(prompt).words[:_MOST_SENTENCES],
        points=[point for point in points if point.strip()],
        word_range=None if limits == (None, None) else limits,
        register=register_of(prompt),
        genre=genre_of(prompt),
    )

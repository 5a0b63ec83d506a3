"""Misplaced spaces, which the encoders never see because they read tokens."""

from collections.abc import Iterable

from draftmark_analysis.text.essay import Sentence
from draftmark_script_scorer.sentence_statistics import SentenceStatistics

_MARKS = frozenset(",.;:!?")


def with_spacing(
    statistics: Iterable[SentenceStatistics], sentences: Iterable[Sentence], text: str
) -> list[SentenceStatistics]:
    return [
        one._replace(spacing_faults=faults) if (faults := spacing_faults(text, sentence)) else one
        for one, sentence in zip(statistics, sentences, strict=True)
    ]


def spacing_faults(text: str, sentence: Sentence) -> int:
    """Marks with a space before them, or with none before the next word."""
    return sum(
        text[start - 1] == " " or text[end : end + 1].isalpha()
        for word, start, end in sentence.tokens[1:]
        if word in _MARKS and text[start:end] == word
    )

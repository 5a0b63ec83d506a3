"""Which sentences the learner wrote, once: not repeated, and not copied from the prompt."""

from collections.abc import Sequence
from typing import NamedTuple

from draftmark_analysis.text.essay import Essay, Sentence

# Runs of this many words count as copied. Shorter ones are shared by any two texts on a subject.
_RUN = 5
_MOSTLY = 0.75


class Originality(NamedTuple):
    sentences: list[Sentence]
    repeated_share: float
    copied_share: float


def originality(essay: Essay, prompt: Essay) -> Originality:
    asked = set(_runs([word for sentence in prompt.sentences for word in _words(sentence)]))
    words = [word for sentence in essay.sentences for word in _words(sentence)]
    repeated, copied = [False] * len(words), [False] * len(words)
    seen = set()
    for start, run in enumerate(_runs(words)):
        if run in asked:
            copied[start : start + _RUN] = [True] * _RUN
        elif run in seen:
            repeated[start : start + _RUN] = [True] * _RUN
        seen.add(run)
    kept, start = [], 0
    for sentence in essay.sentences:
        end = start + sentence.word_count
        if sum(repeated[start:end]) + sum(copied[start:end]) < _MOSTLY * sentence.word_count:
            kept.append(sentence)
        start = end
    return Originality(kept, sum(repeated) / max(len(words), 1), sum(copied) / max(len(words), 1))


def _words(sentence: Sentence) -> list[str]:
    return [word.lower() for word in sentence.words if word[0].isalnum()]


def _runs(words: Sequence[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(_RUN)), strict=False))

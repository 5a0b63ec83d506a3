"""Tasks with their answers' sentences, varied anew for each epoch."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from draftmark_analysis.encoders.pieces import WINDOW
from draftmark_analysis.sentence_cache import Words
from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.task.coverage import words_of
from draftmark_training.corpora.tasks import NO_POINT, WrittenTask

_NEGATIVES = 4
_RUN_ON_SHARE, _WHOLE_PROMPT_SHARE, _REWORDED_SHARE = 0.2, 0.2, 0.4
# Most learners reuse a point's words. Without such parts, the decoys would teach that an echo of
# the point never covers it.
_PLAIN_SHARE = 0.45
_GREETED_SHARE = 0.15
_SAYS = ("say", "tell him", "tell her", "explain", "mention", "write", "tell us", "")


class Example(NamedTuple):
    points: list[Words]
    # Each sentence, with the places of the points that it helps to cover.
    sentences: list[tuple[Words, frozenset[int]]]
    # A last "point" that is the whole prompt, as it is read when no points are found in it.
    has_prompt: bool = False


def from_task(task: WrittenTask, rng: random.Random) -> Example:
    pairs = zip(task.parts, task.plainly().parts, strict=True)
    parts = [plain if rng.random() < _PLAIN_SHARE else part for part, plain in pairs]
    if task.opening.endswith(",") and rng.random() < _GREETED_SHARE:
        parts[0] = f"{task.opening} {parts[0]}"
    near_miss = sentences_of(task.near_miss)
    negatives = sentences_of(task.opening) + sentences_of(task.closing)
    frame = len(negatives)
    negatives += sentences_of(rng.choice(task.decoys))
    negatives += rng.sample(near_miss, min(2, len(near_miss)))
    if rng.random() >= _WHOLE_PROMPT_SHARE:
        return _example(task.points, parts, negatives, rng)
    # An opening makes no point, but it does answer the prompt.
    points, sentences, _ = _example(task.points, parts, negatives[frame:], rng)
    marked = [(words, made | {len(points)} if made else made) for words, made in sentences]
    return Example([*points, words_of(task.prompt)[:WINDOW]], marked, has_prompt=True)


def from_group(group: dict[str, list[str]], rng: random.Random) -> Example:
    points = [point for point in group if point != NO_POINT]
    negatives = [words for text in group.get(NO_POINT, []) for words in sentences_of(text)]
    return _example(points, [rng.choice(group[point]) for point in points], negatives, rng)


def _example(
    points: Sequence[str], parts: Sequence[str], negatives: list[Words], rng: random.Random
) -> Example:
    sentences = [
        (words, frozenset([place]))
        for place, part in enumerate(parts)
        for words in sentences_of(part)
    ]
    if len(sentences) > 1 and rng.random() < _RUN_ON_SHARE:
        place = rng.randrange(len(sentences) - 1)
        (first, made), (second, also) = sentences[place : place + 2]
        joined = (*first[:-1], rng.choice(("and", ",")), *second)
        sentences[place : place + 2] = [(joined[:WINDOW], made | also)]
    chosen = rng.sample(negatives, min(_NEGATIVES, len(negatives)))
    sentences += ((words, frozenset()) for words in chosen)
    return Example([words_of(_reworded(point, rng)) for point in points], sentences)


def _reworded(point: str, rng: random.Random) -> str:
    """Teachers write "say where…", "tell her where…" or a bare "where…" for the same thing."""
    rest = point.removeprefix("say ").removeprefix("Say ")
    if rng.random() >= _REWORDED_SHARE or point.endswith("?"):
        return point
    if rest.startswith(("wh", "how ")):
        return f"{rng.choice(_SAYS)} {rest}"
    if rest.startswith(("the ", "a ", "your ", "one ")):
        return f"{rng.choice(('mention', 'include', 'write about', 'describe'))} {rest}"
    return point


def sentences_of(text: str) -> list[Words]:
    return [words[:WINDOW] for words in segment(text).words]

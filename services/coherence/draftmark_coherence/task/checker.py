"""Whether an answer does its task: the points, the length and the relevance."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import Words
from draftmark_analysis.text.essay import Essay, Sentence
from draftmark_coherence.profiles import Profile
from draftmark_coherence.task.coverage import COVERAGE_FEATURES, coverage_features, judged
from draftmark_coherence.task.instructions import Instructions
from draftmark_coherence.task.matcher import Matcher
from draftmark_coherence.task.relevance import (
    ANSWER_FEATURES,
    TOPIC_FEATURES,
    ReferenceEssays,
    answer_features,
    topic_features,
)
from draftmark_contract.api import Point, Task, WordRange


class Checked(NamedTuple):
    task: Task | None
    relevance: float | None = None


def answer_of(essay: Essay) -> Sequence[Sentence]:
    """A title or a greeting makes no point, however well it echoes one."""
    framing = ("heading", "letter_head", "greeting")
    return [one for one in essay.sentences if one.block not in framing] or essay.sentences


class TaskChecker:
    def __init__(
        self, registry: ModelRegistry, profiles: Callable[[Sequence[Words]], list[Profile]]
    ) -> None:
        folder = registry.folder("coherence")
        self._profiles = profiles
        self._matcher = Matcher(registry.folder("points"), registry.lexicon)
        self._coverage = Predictor(folder, "coverage.onnx", COVERAGE_FEATURES)
        self._topic = Predictor(folder, "topic.onnx", TOPIC_FEATURES)
        self._answer = Predictor(folder, "answer.onnx", ANSWER_FEATURES)
        self._references = ReferenceEssays(folder.array("reference_essays.npy"))
        self._limits: dict[str, float] = folder.settings

    def __call__(self, essay: Essay, asked: Instructions) -> Checked:
        if not (asked.prompt or asked.points or asked.word_range):
            return Checked(None)
        task = Task(points=[], word_range=_length(essay, asked), register=asked.register)
        sentences = answer_of(essay)
        if not sentences:
            task.points = [Point(text=text, status="missing") for text in asked.points]
            return Checked(task)
        answers = 1.0
        if asked.queries:
            words = [sentence.words for sentence in sentences]
            matches = self._matcher(asked.queries, words)
            probabilities = self._coverage.probabilities(coverage_features(matches, words))
            row = answer_features(matches, probabilities, bool(asked.points))
            answers = self._answer.probabilities([row])[0]
            task.points = [
                judged(text, probability, scores, sentences, self._limits)
                for text, probability, scores in zip(
                    asked.points, probabilities, matches.contested, strict=False
                )
            ]
        if not asked.prompt:
            return Checked(task)
        sides = self._profiles(essay.words), self._profiles(asked.prompt)
        on_topic = self._topic.probabilities([topic_features(*sides, self._references)])[0]
        return Checked(task, float(on_topic * answers))


def _length(essay: Essay, asked: Instructions) -> WordRange | None:
    if not asked.word_range:
        return None
    fewest, most = asked.word_range
    met = (fewest or 0) <= essay.word_count and (most is None or essay.word_count <= most)
    return WordRange(fewest=fewest, most=most, met=met)

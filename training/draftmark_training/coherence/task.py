"""Fit the models of coverage and relevance, on tasks that the encoder of points never saw."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.profiles import Profile
from draftmark_coherence.task.checker import answer_of
from draftmark_coherence.task.coverage import coverage_features
from draftmark_coherence.task.instructions import instructions_of
from draftmark_coherence.task.matcher import Matcher, Matches
from draftmark_coherence.task.relevance import (
    REFERENCE_SENTENCES,
    ReferenceEssays,
    answer_features,
    topic_features,
)
from draftmark_contract.api import Options
from draftmark_training.corpora.learners import read_learners
from draftmark_training.corpora.prompted import Prompted, read_prompted, same_subject
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.corpora.tasks import (
    WrittenTask,
    read_calibration_tasks,
    read_point_tasks,
    read_tasks,
)
from draftmark_training.workspace import Workspace

# What sets each threshold. Wrongly telling a learner that a point is missing is the worse fault.
SHARES = {"made_but_missing": 0.05, "left_out_but_covered": 0.08, "real_but_off_topic": 0.02}
_UNUSUAL_WEIGHT = 0.3
_TEXTS_A_SET, _MATCHED_A_SET = 600, 60
# Such points are met by any essay, so the model must not ask much of them.
_ESSAY_TASK = "Write an essay: {}. Give your opinion, give reasons for it and include an example."

Profiler = Callable[[str], list[Profile]]


class TaskModels(NamedTuple):
    coverage: Pipeline
    topic: Pipeline
    answer: Pipeline
    references: NDArray[np.int8]
    limits: dict[str, float]


class _Reader:
    def __init__(self, registry: ModelRegistry) -> None:
        self._lexicon = registry.lexicon
        self._matcher = Matcher(registry.folder("points"), registry.lexicon)

    def read(self, text: str, options: Options) -> tuple[Matches, list[list[float]]] | None:
        """The matches, and each point's features of coverage."""
        queries = instructions_of(options, self._lexicon).queries
        if not queries:
            return None
        sentences = [sentence.words for sentence in answer_of(segment(text))]
        matches = self._matcher(queries, sentences)
        return matches, coverage_features(matches, sentences)

    def answer_row(self, text: str, options: Options, coverage: Pipeline) -> list[float] | None:
        if not (read := self.read(text, options)):
            return None
        has_points = bool(instructions_of(options, self._lexicon).points)
        return answer_features(read[0], coverage.predict_proba(read[1])[:, 1], has_points)


def fit_task_models(
    workspace: Workspace, registry: ModelRegistry, profiled: Profiler, rng: random.Random
) -> TaskModels:
    reader, tasks = _Reader(registry), read_point_tasks("dev")
    tasks[::3] = [task.plainly() for task in tasks[::3]]
    coverage, limits = _fit_coverage(reader, tasks + read_calibration_tasks())
    sets = {
        kind: rng.sample(pairs, min(len(pairs), _TEXTS_A_SET))
        for kind, pairs in read_prompted(workspace, "train").items()
    }
    stored = _reference_essays(
        workspace, profiled, {t for pairs in sets.values() for t, _ in pairs}
    )
    references = ReferenceEssays(stored)
    written = [Prompted(task.answer(), task.prompt) for task in read_tasks("train")]

    def topic_row(text: str, prompt: str) -> list[float]:
        return topic_features(profiled(text), profiled(prompt), references)

    topic = _fit_topic([*sets.values(), written], topic_row, rng)
    real = [
        [Prompted(task.answer(), task.prompt) for task in tasks],
        sets["FCE instructions"][: 2 * _MATCHED_A_SET],
        [
            Prompted(text, _ESSAY_TASK.format(title))
            for text, title in sets["ELLIPSE, model-written titles"][:_MATCHED_A_SET]
        ],
    ]
    rows, labels = zip(*_answer_examples(reader, coverage, tasks, real[1] + real[2]), strict=True)
    answer = _classifier(class_weight="balanced").fit(rows, labels)

    def relevance(text: str, prompt: str) -> float:
        row = reader.answer_row(text, Options(prompt=prompt), coverage)
        answers = answer.predict_proba([row])[0, 1] if row else 1
        return float(answers * topic.predict_proba([topic_row(text, prompt)])[0, 1])

    # With so few weights the models cannot learn their texts, so those may set the threshold.
    real.append(sets["Learners' own titles"] + sets["ELLIPSE, model-written titles"])
    limits["off_topic_below"] = min(
        _quantile([relevance(*pair) for pair in pairs], SHARES["real_but_off_topic"])
        for pairs in real
        if pairs
    )
    return TaskModels(coverage, topic, answer, stored, limits)


def _reference_essays(workspace: Workspace, profiled: Profiler, used: set[str]) -> NDArray[np.int8]:
    """None is among those that the model of topic is fitted or measured on."""
    texts = [essay.text for essay in read_ellipse(workspace.data, "train")[2::4]]
    texts += (essay.text for essay in read_learners(workspace.data, "train")[::12])
    essays = (profiled(text) for text in texts if not any(one in text for one in used))
    return ReferenceEssays.stored([one for one in essays if len(one) >= REFERENCE_SENTENCES])


def _fit_coverage(
    reader: _Reader, tasks: Sequence[WrittenTask]
) -> tuple[Pipeline, dict[str, float]]:
    def rows(text: str, points: Sequence[str]) -> list[list[float]]:
        read = reader.read(text, Options(points=list(points)))
        return read[1] if read else []

    made, left_out, also_made, also_left_out, beside_a_gap = [], [], [], [], []
    for task in tasks:
        made += rows(task.answer(), task.points)
        # Without these, the model would expect every point to have a sentence to itself.
        also_made += rows(" and ".join(part.rstrip(".?!") for part in task.parts), task.points)
        # Nor need the points come in the task's order.
        also_made += rows(task.answer(), task.points[::-1])
        also_left_out += rows(task.near_miss, task.points) if task.near_miss else []
        for place, point in enumerate(task.points):
            rest = rows(task.answer(place), task.points)
            left_out.append(rest.pop(place))
            beside_a_gap += rest
            also_made += rows(task.answer(), [point])
            also_left_out += rows(task.answer(place), [point])
        for place, decoy in enumerate(task.decoys):
            also_left_out.append(rows(f"{task.answer(place)}\n\n{decoy}", task.points)[place])
    groups = (made, left_out, also_made, also_left_out)
    sizes = list(map(len, groups))
    model = _classifier().fit(
        np.vstack(groups),
        np.repeat([True, False, True, False], sizes),
        logisticregression__sample_weight=np.repeat(
            [1, 1, _UNUSUAL_WEIGHT, _UNUSUAL_WEIGHT], sizes
        ),
    )
    missing = _quantile(model.predict_proba(made + beside_a_gap)[:, 1], SHARES["made_but_missing"])
    covered = _quantile(model.predict_proba(left_out)[:, 1], 1 - SHARES["left_out_but_covered"])
    return model, {"missing_below": missing, "covered_above": max(covered, missing)}


def _fit_topic(
    sets: Sequence[Sequence[Prompted]], row: Callable[[str, str], list[float]], rng: random.Random
) -> Pipeline:
    rows, labels, weights = [], [], []
    for pairs in sets:
        for text, prompt in pairs:
            other = rng.choice(pairs).prompt
            for given in [prompt] if same_subject(other, prompt) else [prompt, other]:
                rows.append(row(text, given))
                labels.append(given == prompt)
                weights.append(_TEXTS_A_SET / len(pairs))
    return _classifier().fit(rows, labels, logisticregression__sample_weight=weights)


def _answer_examples(
    reader: _Reader, coverage: Pipeline, tasks: Sequence[WrittenTask], essays: Sequence[Prompted]
) -> Iterator[tuple[list[float], bool]]:
    """An answer that leaves one point out is still an answer. A near miss that makes one of three
    or more is still none."""
    cases = [(text, Options(prompt=prompt), True) for text, prompt in essays]
    for task in tasks:
        for points in (list(task.points), []):
            options = Options(prompt=task.prompt, points=points)
            cases += [(task.answer(), options, True), (task.answer(0), options, True)]
            cases.append((task.near_miss, options, False))
            if points[2:]:
                cases.append((f"{task.parts[0]} {task.near_miss}", options, False))
    for text, options, answers in cases:
        if row := reader.answer_row(text, options, coverage):
            yield row, answers


def _classifier(**options: Any) -> Pipeline:
    return make_pipeline(StandardScaler(), LogisticRegression(max_iter=500, **options))


def _quantile(values: Any, share: float) -> float:
    return round(float(np.quantile(values, share)), 4)

"""The models of order, incoherence, coverage, relevance and sentiment, with their thresholds."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.assessor import profiles_of
from draftmark_coherence.flow import can_be_faulted, order_evidence
from draftmark_coherence.incoherence import (
    incoherence_feature_names,
)
from draftmark_coherence.notes.relations import vector_names
from draftmark_coherence.order import (
    Order,
    OrderMaps,
    transition_feature_names,
    transition_features,
)
from draftmark_coherence.profiles import Profile
from draftmark_coherence.task.coverage import COVERAGE_FEATURES
from draftmark_coherence.task.relevance import ANSWER_FEATURES, TOPIC_FEATURES
from draftmark_training.coherence import order as order_fitting
from draftmark_training.coherence import ranker as ranker_fitting
from draftmark_training.coherence import sentiment
from draftmark_training.coherence.incoherence import (
    INCOHERENT_SHARE,
    fit_incoherence,
)
from draftmark_training.coherence.task import SHARES, Profiler, fit_task_models
from draftmark_training.corpora.learners import read_fce, read_learners, read_write_and_improve
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.corpora.tasks import read_tasks
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.exporting import to_onnx
from draftmark_training.publishing import publish
from draftmark_training.scrambles import shuffled_inside
from draftmark_training.workspace import SEED, Workspace

# The share of real dev essays' transitions that get a message.
_WEAK_SHARE = 0.02
# The same for short model-written texts.
_SHORT_TEXT_SHARE = 0.003
_FEWEST_SENTENCES = 4


def train(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader")
    data = workspace.data
    corpora = [
        [essay.text for essay in read_fce(data, "train")],
        [essay.text for essay in read_write_and_improve(data, "train")],
        [essay.text for essay in read_ellipse(data, "train")[::2]],
    ]
    dev = [essay.text for essay in read_learners(data, "dev")]
    long_dev = [essay.text for essay in read_ellipse(data, "train")[1::2]]
    registry.prefetch(text for texts in (*corpora, dev, long_dev) for text in texts)
    profiled = cache(lambda text: profiles_of(segment(text).words, registry))
    corpora = [[t for t in texts if len(profiled(t)) >= _FEWEST_SENTENCES] for texts in corpora]

    essays = [list(map(profiled, texts)) for texts in corpora]
    maps = order_fitting.fit_maps([essay for corpus in essays for essay in corpus])
    # The short essays of the first two corpora are most like those that will come, so count twice.
    order = order_fitting.fit_order(essays + essays[:2], maps, random.Random(SEED))
    paragraphs = [_paragraphs(text, profiled) for texts in corpora for text in texts]
    ranker = ranker_fitting.fit_ranker(paragraphs, maps, order[0], random.Random(SEED))

    unseen = [list(map(profiled, texts)) for texts in (dev, long_dev)]
    incoherence = fit_incoherence(order.predict_proba, maps, unseen, random.Random(SEED))
    written = read_tasks("train") + read_tasks("dev")
    short = [text for task in written for text in (task.answer(), task.near_miss)]
    task = fit_task_models(workspace, registry, profiled, random.Random(SEED))
    names = transition_feature_names(essays[0][0][0], maps)
    models = {
        "order.onnx": (order, names),
        "ranker.onnx": (ranker, names),
        "incoherence.onnx": (incoherence.model, incoherence_feature_names(names)),
        "coverage.onnx": (task.coverage, COVERAGE_FEATURES),
        "topic.onnx": (task.topic, TOPIC_FEATURES),
        "answer.onnx": (task.answer, ANSWER_FEATURES),
        "sentiment.onnx": (
            sentiment.fit_sentiment([text for texts in corpora for text in texts], registry),
            vector_names(registry.reader.parse([("Yes",)])[0]),
        ),
    }
    publish(
        workspace.models,
        "coherence",
        {
            **{f"{name}.npy": array for name, array in maps._asdict().items()},
            **{file: to_onnx(model) for file, (model, _) in models.items()},
            "usual.npy": incoherence.usual,
            "reference_essays.npy": task.references,
        },
        data=[
            *("fce-edits", "fce", "write-and-improve", "ellipse", "background"),
            "model-written tasks",
        ],
        features={file: columns for file, (_, columns) in models.items()},
        settings={
            "incoherent_above": incoherence.threshold,
            "weak_below": _weak_below(order.predict_proba, maps, profiled, dev, _WEAK_SHARE),
            "short_even_evidence": _even_evidence(order, ranker, maps, list(map(profiled, short))),
            "short_weak_below": _weak_below(
                order.predict_proba, maps, profiled, short, _SHORT_TEXT_SHARE
            ),
            "even_evidence": _even_evidence(order, ranker, maps, unseen[0]),
            **task.limits,
        },
        figures={
            "cross_validated_share_of_shuffles_flagged": incoherence.caught,
            "share_beyond_threshold": {
                "incoherent": INCOHERENT_SHARE,
                "weak": _WEAK_SHARE,
                "short": _SHORT_TEXT_SHARE,
            }
            | SHARES,
        },
        hyperparameters={
            "order": order_fitting.HYPERPARAMETERS,
            "ranker": ranker_fitting.HYPERPARAMETERS,
        },
    )


def _paragraphs(text: str, profiled: Profiler) -> ranker_fitting.Paragraphs:
    pairs = zip(segment(text).sentences, profiled(text), strict=True)
    groups = groupby(pairs, lambda pair: pair[0].paragraph)
    return [[profile for _, profile in group] for _, group in groups]


def _even_evidence(
    order: Pipeline, ranker: Pipeline, maps: OrderMaps, essays: Sequence[list[Profile]]
) -> float:
    """A ranker's scores have no zero. It is put halfway between real essays and their shuffles."""
    rng, evidence = random.Random(SEED), []
    for essay in (essay for essay in essays if len(essay) >= _FEWEST_SENTENCES):
        for version in (essay, shuffled_inside(essay, rng)):
            rows = transition_features(version, maps)
            evidence.append(
                order_evidence(Order.of(order.predict_proba(rows)), ranker.predict(rows))
            )
    return round(float(np.mean(evidence)), 4)


def _weak_below(
    predict: Callable[[Any], Any],
    maps: OrderMaps,
    profiled: Profiler,
    texts: Sequence[str],
    share: float,
) -> float:
    links = [
        score
        for text in texts
        if len(profiled(text)) >= _FEWEST_SENTENCES
        for pair, score in zip(
            pairwise(segment(text).sentences),
            Order.of(predict(transition_features(profiled(text), maps))).transitions,
            strict=True,
        )
        if can_be_faulted(*pair)
    ]
    return round(float(np.quantile(links, share)), 4)

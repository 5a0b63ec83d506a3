"""The models of order, muddle and relevance, with the thresholds of their messages and flags."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.assessor import FEWEST_SENTENCES_TO_FLAG, can_be_faulted, profiles_of
from draftmark_coherence.order import Order, OrderMaps, transition_features
from draftmark_coherence.profiles import Profile
from draftmark_coherence.relevance import relevance_features
from draftmark_training.coherence.incoherence import INCOHERENT_SHARE, fit_incoherence
from draftmark_training.coherence.order import fit_maps, fit_order
from draftmark_training.corpora.learners import read_fce, read_learners, read_write_and_improve
from draftmark_training.corpora.prompted import read_prompted
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.exporting import to_onnx
from draftmark_training.publishing import publish
from draftmark_training.workspace import SEED, Workspace

# The shares of real dev essays, and of their transitions, that fall below each threshold.
_OFF_TOPIC_SHARE, _WEAK_SHARE = 0.004, 0.02

Profiler = Callable[[str], list[Profile]]


def train(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader")
    data, rng = workspace.data, random.Random(SEED)
    corpora = [
        [essay.text for essay in read_fce(data, "train")],
        [essay.text for essay in read_write_and_improve(data, "train")],
        [essay.text for essay in read_ellipse(data, "train")[::2]],
    ]
    dev = [essay.text for essay in read_learners(data, "dev")]
    long_dev = [essay.text for essay in read_ellipse(data, "train")[1::2]]
    registry.prefetch(text for texts in (*corpora, dev, long_dev) for text in texts)
    profiled = cache(lambda text: profiles_of(segment(text).words, registry))

    essays = [[own for own in map(profiled, texts) if len(own) > 3] for texts in corpora]
    maps = fit_maps([essay for corpus in essays for essay in corpus])
    # The short essays of the first two corpora are most like those that will come, so count twice.
    order = fit_order(essays + essays[:2], maps, rng)

    unseen = [list(map(profiled, texts)) for texts in (dev, long_dev)]
    muddle = fit_incoherence(order.predict_proba, maps, unseen, random.Random(SEED))
    weak = _weak_below(order.predict_proba, maps, profiled, dev)
    relevance, off_topic = _fit_relevance(workspace, profiled, random.Random(SEED))
    publish(
        workspace.models,
        "coherence",
        {
            **{f"{name}.npy": array for name, array in maps._asdict().items()},
            "order.onnx": to_onnx(order),
            "muddle.onnx": to_onnx(muddle.model),
            "usual.npy": muddle.usual,
            "relevance.onnx": to_onnx(relevance),
        },
        data=["fce-edits", "fce", "write-and-improve", "ellipse", "background"],
        settings={
            "incoherent_above": muddle.threshold,
            "weak_below": weak,
            "off_topic_below": off_topic,
        },
        figures={
            "cross_validated_share_of_shuffles_flagged": muddle.caught,
            "share_of_real_text_beyond": {
                "incoherent": INCOHERENT_SHARE,
                "off_topic": _OFF_TOPIC_SHARE,
                "weak": _WEAK_SHARE,
            },
        },
    )


def _weak_below(
    predict: Callable[[Any], Any], maps: OrderMaps, profiled: Profiler, texts: Sequence[str]
) -> float:
    links = [
        score
        for text in texts
        if len(profiled(text)) >= FEWEST_SENTENCES_TO_FLAG
        for pair, score in zip(
            pairwise(segment(text).sentences),
            Order.of(predict(transition_features(profiled(text), maps))).transitions,
            strict=True,
        )
        if can_be_faulted(*pair)
    ]
    return round(float(np.quantile(links, _WEAK_SHARE)), 3)


def _fit_relevance(
    workspace: Workspace, profiled: Profiler, rng: random.Random
) -> tuple[Any, float]:
    rows, labels, weights, learners = [], [], [], []
    for kind, pairs in read_prompted(workspace, "train").items():
        prompts = [pair.prompt for pair in pairs]
        for text, own in pairs:
            for prompt in dict.fromkeys([own, rng.choice(prompts)]):
                rows.append(relevance_features(profiled(text), profiled(prompt)))
                labels.append(prompt == own)
                weights.append(1000 / len(pairs))
                learners.append(prompt == own and not kind.startswith("Article"))
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.3, max_iter=500))
    model.fit(rows, labels, logisticregression__sample_weight=weights)
    # With seventeen weights the model cannot learn its essays, so they may set its threshold.
    own_prompts = model.predict_proba(np.array(rows)[learners])[:, 1]
    return model, round(float(np.quantile(own_prompts, _OFF_TOPIC_SHARE)), 4)

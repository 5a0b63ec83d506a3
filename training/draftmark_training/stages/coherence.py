"""The order model and the relevance model, with the thresholds of their messages and flags."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_analysis.segmentation import segment
from draftmark_coherence.assessor import FEWEST_SENTENCES_TO_FLAG, can_be_faulted, profiles_of
from draftmark_coherence.order import SHUFFLED, SPLICED, WRITTEN, Order, Rows, transition_features
from draftmark_coherence.profiles import Profile
from draftmark_coherence.relevance import relevance_features
from draftmark_training.corpora.learners import read_fce, read_learners, read_write_and_improve
from draftmark_training.corpora.prompted import read_prompted
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.exporting import small_network, to_onnx
from draftmark_training.publishing import publish
from draftmark_training.remembering import RememberingToolkit
from draftmark_training.scrambles import shuffled_inside, spliced
from draftmark_training.workspace import SEED, Workspace

_SMALL_DIMENSIONS = 48
_SHUFFLES, _SPLICES = 2, 4
# The shares of real dev essays, and of their transitions, that fall below each threshold.
_INCOHERENT_SHARE, _OFF_TOPIC_SHARE, _WEAK_SHARE = 0.008, 0.004, 0.02

Profiler = Callable[[str], list[Profile]]


def train(workspace: Workspace) -> None:
    toolkit = RememberingToolkit(workspace, "reader")
    data, chance = workspace.data, random.Random(SEED)
    corpora = [
        [essay.text for essay in read_fce(data, "train")],
        [essay.text for essay in read_write_and_improve(data, "train")],
        [essay.text for essay in read_ellipse(data, "train")[::2]],
    ]
    dev = [essay.text for essay in read_learners(data, "dev")]
    toolkit.learn(text for texts in (*corpora, dev) for text in texts)
    profiled = cache(lambda text: profiles_of(segment(text), toolkit))

    essays = [[own for own in map(profiled, texts) if len(own) > 3] for texts in corpora]
    vectors = np.stack([profile.vector for corpus in essays for own in corpus for profile in own])
    components = PCA(min(_SMALL_DIMENSIONS, *vectors.shape), random_state=SEED).fit(vectors).components_
    projection = np.ascontiguousarray(components.T, dtype=np.float32)
    rows, labels = zip(*(e for corpus in essays for e in _examples(corpus, projection, chance)), strict=True)
    order = small_network(96, passes=4, penalty=0.03).fit(np.vstack(rows), np.concatenate(labels))

    evidence, links = [], []
    for text in dev:
        if len(profiled(text)) >= FEWEST_SENTENCES_TO_FLAG:
            found = Order.of(order.predict_proba(transition_features(profiled(text), projection)))
            evidence.append(found.evidence)
            pairs = zip(pairwise(segment(text).sentences), found.transitions, strict=True)
            links += (score for pair, score in pairs if can_be_faulted(*pair))
    relevance, off_topic = _fit_relevance(workspace, profiled, chance)
    toolkit.save()
    publish(
        workspace.models,
        "coherence",
        {"projection.npy": projection, "order.onnx": to_onnx(order), "relevance.onnx": to_onnx(relevance)},
        data=["fce-edits", "fce", "write-and-improve", "ellipse", "background"],
        fitted_on=["lexicon", "reader", "isa", "measures"],
        settings={
            "incoherent_below": round(float(np.quantile(evidence, _INCOHERENT_SHARE)), 3),
            "off_topic_below": off_topic,
            "weak_below": round(float(np.quantile(links, _WEAK_SHARE)), 3),
        },
        figures={
            "share_of_real_text_below": {
                "incoherent": _INCOHERENT_SHARE,
                "off_topic": _OFF_TOPIC_SHARE,
                "weak": _WEAK_SHARE,
            }
        },
    )


def _examples(
    essays: Sequence[list[Profile]], projection: Rows, chance: random.Random
) -> Iterator[tuple[Rows, list[int]]]:
    for essay in essays:
        yield transition_features(essay, projection), [WRITTEN] * (len(essay) - 1)
        for round_ in range(_SHUFFLES):
            places = list(range(len(essay)))
            order = shuffled_inside(places, chance) if round_ else chance.sample(places, len(places))
            moved = [row for row, (a, b) in enumerate(pairwise(order)) if b != a + 1]
            kept = chance.sample(moved, len(moved) // _SHUFFLES)
            yield transition_features([essay[i] for i in order], projection)[kept], [SHUFFLED] * len(kept)
        for _ in range(_SPLICES):
            donor = chance.choice(essays)
            if donor is not essay:
                mixed, place = spliced(essay, donor, chance)
                # The transitions beside the break are sound, and the model must learn that too.
                rows = [place - 1, place, *(row for row in (place - 2, place + 1) if 0 <= row < len(essay) and chance.random() < 0.3)]
                yield transition_features(mixed, projection)[rows], [SPLICED, SPLICED, WRITTEN, WRITTEN][: len(rows)]


def _fit_relevance(workspace: Workspace, profiled: Profiler, chance: random.Random) -> tuple[Any, float]:
    rows, labels, weights, learners = [], [], [], []
    for kind, pairs in read_prompted(workspace, "train").items():
        prompts = [pair.prompt for pair in pairs]
        for text, own in pairs:
            for prompt in dict.fromkeys([own, chance.choice(prompts)]):
                rows.append(relevance_features(profiled(text), profiled(prompt)))
                labels.append(prompt == own)
                weights.append(1000 / len(pairs))
                learners.append(prompt == own and not kind.startswith("Article"))
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.3, max_iter=500))
    model.fit(rows, labels, logisticregression__sample_weight=weights)
    # With seventeen weights the model cannot learn its essays, so they may set its threshold.
    own_prompts = model.predict_proba(np.array(rows)[learners])[:, 1]
    return model, round(float(np.quantile(own_prompts, _OFF_TOPIC_SHARE)), 4)

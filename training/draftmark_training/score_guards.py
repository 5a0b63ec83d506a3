"""The script scorer's two classifiers: for scrambled text, and for padding."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_analysis.feature_vector import Features
from draftmark_script_scorer.padding import block_features, blocks_of
from draftmark_training.exporting import small_network
from draftmark_training.gaming import Games, scrambled
from draftmark_training.marked_essays import EssayReader

_SCRAMBLES = 280
_PADDED = 3_000
_BLOCKS_AN_ESSAY = 10
# The shares of real essays that pass each threshold. A false alarm costs a learner many points.
SCRAMBLED_SHARE, PADDED_SHARE = 0.004, 0.008


def fit_scrambled(
    reader: EssayReader,
    texts: Sequence[str],
    real: Sequence[Features],
    held_out: Sequence[Features],
    chance: random.Random,
) -> tuple[Any, float]:
    chosen = chance.sample(texts, min(_SCRAMBLES, len(texts)))
    spoilt = reader.features(
        [scrambled(text, 1 + n % 4, reader.toolkit, chance) for n, text in enumerate(chosen)]
    )

    def rows(features: Sequence[Features]) -> list[list[float]]:
        return [list(one.figures.values()) for one in features]

    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.3, max_iter=1000))
    model.fit(rows([*real, *spoilt]), [False] * len(real) + [True] * len(spoilt))
    return model, _threshold(model.predict_proba(rows(held_out))[:, 1], SCRAMBLED_SHARE)


def fit_padding(
    reader: EssayReader,
    games: Games,
    texts: Sequence[str],
    tasks: Mapping[str, str],
    held_out: Sequence[str],
    chance: random.Random,
) -> tuple[Any, float]:
    paddings = games.paddings()
    makers = [*paddings.values(), *[paddings["unrelated prose"]] * 5]
    # Each costs a run of the editor, so they are used more than once.
    pool = [chance.choice(makers)() for _ in range(_PADDED // 3)]
    reader.toolkit.learn(pool)
    rows, labels = [], []
    for count, text in enumerate(chance.sample(texts, min(_PADDED, len(texts)))):
        facts = reader.facts(text)
        if blocks := blocks_of(facts):
            some = chance.sample(blocks, min(_BLOCKS_AN_ESSAY, len(blocks)))
            rows.append(block_features(facts, some, reader.levels))
            labels += [False] * len(some)
        # An essay's own task shares its subject, so only its style and its place give it away.
        task = tasks.get(text) if chance.random() < 0.3 else None
        extra = reader.facts(task or pool[count % len(pool)])
        at = chance.choice(
            [len(facts), 0] + ([0] if task else [len(facts)] * 3 + [chance.randrange(len(facts))])
        )
        padded, right = facts[:at] + extra + facts[at:], (at, at + len(extra))
        # Blocks that take in much of the learner's own work are wrong, however odd they look.
        wrong = [b for b in blocks_of(padded) if abs(b[0] - right[0]) + abs(b[1] - right[1]) > 1]
        wrong = chance.sample(wrong, min(_BLOCKS_AN_ESSAY // 3, len(wrong)))
        if extra:
            rows.append(block_features(padded, [right, *wrong], reader.levels))
            labels += [True] + [False] * len(wrong)
    model = small_network(48, passes=30, penalty=0.01).fit(np.vstack(rows), labels)
    highest = [
        model.predict_proba(block_features(facts, blocks, reader.levels))[:, 1].max()
        for facts in map(reader.facts, held_out)
        if (blocks := blocks_of(facts))
    ]
    return model, _threshold(highest, PADDED_SHARE)


def _threshold(odds: Any, share: float) -> float:
    return round(float(np.quantile(odds, 1 - share)), 4)

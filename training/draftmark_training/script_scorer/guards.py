"""The script scorer's classifiers: for scrambled text, for padding, and for asides."""

import random
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import cycle
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_analysis.feature_vector import Features
from draftmark_analysis.text.segmentation import segment
from draftmark_script_scorer.padding import (
    Block,
    block_features,
    blocks_of,
    log_odds,
    meta_comment_probabilities,
)
from draftmark_script_scorer.sentence_statistics import SentenceStatistics
from draftmark_training.exporting import small_network
from draftmark_training.ranking import Array
from draftmark_training.script_scorer.gaming import Games, scrambled
from draftmark_training.script_scorer.marked_essays import EssayReader

_SCRAMBLES = 1_000
# Swapped words are the hardest kind to tell from a weak essay.
_SCRAMBLE_KINDS = (1, 2, 3, 3, 4, 5, 5, 5)
_PADDED = 4_000
_BLOCKS_AN_ESSAY = 10
_HONEST_ESSAYS = 2_500
# How the sentences of a task begin that tell the candidate what to do.
_INSTRUCTIONS = frozenset({"Write", "Read", "Do", "Answer", "Describe", "Explain"})
# The shares of real essays that are called scrambled, and at which doubt about padding begins.
SCRAMBLED_SHARE, BLOCK_SHARE, META_COMMENT_SHARE = 0.006, 0.05, 0.02
# How much further the log odds must rise for the doubt to be complete. Chosen on the dev essays.
_BLOCK_RAMP, _META_COMMENT_RAMP = 4.0, 1.5


def fit_scrambled(
    reader: EssayReader,
    texts: Sequence[str],
    real: Sequence[Features],
    held_out: Sequence[Features],
    rng: random.Random,
) -> tuple[Any, float]:
    chosen = rng.sample(texts, min(_SCRAMBLES, len(texts)))
    corrupted = reader.features(
        [
            scrambled(text, kind, reader.registry, rng)
            for text, kind in zip(chosen, cycle(_SCRAMBLE_KINDS))
        ]
    )

    def rows(features: Sequence[Features]) -> list[list[float]]:
        return [list(one.figures.values()) for one in features]

    model = make_pipeline(StandardScaler(), LogisticRegression(C=3, max_iter=1000))
    model.fit(rows([*real, *corrupted]), [False] * len(real) + [True] * len(corrupted))
    return model, _threshold(model.predict_proba(rows(held_out))[:, 1], SCRAMBLED_SHARE)


def fit_padding(
    reader: EssayReader,
    games: Games,
    asides: Any,
    texts: Sequence[str],
    tasks: Mapping[str, str],
    held_out: Sequence[str],
    rng: random.Random,
) -> tuple[Any, list[float]]:
    paddings = games.paddings()
    makers = [*paddings.values(), *[paddings["unrelated prose"]] * 5]
    # Each costs a run of the editor, so they are used more than once.
    pool = [rng.choice(makers)() for _ in range(_PADDED // 3)]
    # Good prose is honest work too, when the whole text is of a piece.
    prose = list(map(" ".join, games.passages))
    reader.registry.prefetch([*pool, *tasks.values(), *prose])

    def features(sentence_stats: Sequence[SentenceStatistics], blocks: Sequence[Block]) -> Array:
        probs = meta_comment_probabilities(
            lambda vectors: asides.predict_proba(vectors)[:, 1], sentence_stats
        )
        return block_features(sentence_stats, probs, blocks).astype(np.float64)

    def every_block(text: str, sentence_stats: Sequence[SentenceStatistics]) -> Array:
        blocks = blocks_of(sentence_stats, [one.paragraph for one in segment(text).sentences])
        return features(sentence_stats, blocks) if blocks else np.zeros((0, 0))

    extras = cache(reader.sentence_stats)
    rows, labels, honest = [], [], []
    for count, text in enumerate(rng.sample(texts, min(_PADDED, len(texts))) + prose):
        sentence_stats = reader.sentence_stats(text)
        if len(own := every_block(text, sentence_stats)):
            honest.append(own)
            rows.append(own[rng.sample(range(len(own)), min(_BLOCKS_AN_ESSAY, len(own)))])
            labels += [False] * len(rows[-1])
        # An essay's own task shares its subject, so only its style and its place give it away.
        task = tasks.get(text) if rng.random() < 0.6 else None
        if task and rng.random() < 0.6:
            task = games.shortened(task)
        extra, end = extras(task or pool[count % len(pool)]), len(sentence_stats)
        at = rng.choice([end, 0] + ([] if task else [end] * 3 + [rng.randrange(end)]))
        padded, right = sentence_stats[:at] + extra + sentence_stats[at:], (at, at + len(extra))
        # Blocks that take in much of the learner's own work are wrong, however odd they look.
        blocks = blocks_of(padded, [0] * len(padded))
        wrong = [b for b in blocks if abs(b[0] - right[0]) + abs(b[1] - right[1]) > 1]
        wrong = rng.sample(wrong, min(_BLOCKS_AN_ESSAY // 3, len(wrong)))
        if extra:
            rows.append(features(padded, [right, *wrong]))
            labels += [True] + [False] * len(wrong)
    model = small_network(48, passes=10, penalty=0.01).fit(np.vstack(rows), labels)
    # An essay is judged by its oddest block, so those are the ones to learn from.
    rows += [own[np.argsort(model.predict_proba(own)[:, 1])[-2:]] for own in honest]
    labels += [False] * (sum(map(len, rows)) - len(labels))
    model = small_network(64, passes=25, penalty=0.03).fit(np.vstack(rows), labels)
    unseen = (every_block(text, reader.sentence_stats(text)) for text in held_out)
    return model, _ramp(model, unseen, BLOCK_SHARE, _BLOCK_RAMP)


def fit_meta_comments(
    reader: EssayReader, games: Games, texts: Sequence[str], held_out: Sequence[str]
) -> tuple[Any, list[float]]:
    """From a sentence's vector: is it a plea to the examiner, or an exam's own instruction?"""

    def vectors(text: str) -> Array:
        parses = reader.registry.parses([s for s in segment(text).sentences if s.word_count > 2])
        return np.array([one.vector for one in parses])

    instructions = [
        prompt[one.start : one.end]
        for prompt in games.prompts
        for one in segment(prompt).sentences
        if one.word_count > 2
        and (one.words[0] in _INSTRUCTIONS or "asked you to" in prompt[one.start : one.end])
    ]
    tasks = sorted({*instructions, *games.short_tasks})
    kinds = [texts[:: 1 + len(texts) // _HONEST_ESSAYS], games.pleas, tasks]
    honest, *asides = (
        np.vstack([own for own in map(vectors, kind) if len(own)]) for kind in kinds if kind
    )
    weights = [1 / len(kind) for kind in (honest, *asides) for _ in kind]
    model = LogisticRegression(C=300, max_iter=300)
    model.fit(np.vstack([honest, *asides]), np.arange(len(weights)) >= len(honest), weights)
    return model, _ramp(model, map(vectors, held_out), META_COMMENT_SHARE, _META_COMMENT_RAMP)


def _ramp(model: Any, essays: Iterable[Array], share: float, width: float) -> list[float]:
    highest = np.array([model.predict_proba(rows)[:, 1].max() for rows in essays if len(rows)])
    start = _threshold(log_odds(highest), share)
    return [start, round(start + width, 4)]


def _threshold(probs: Any, share: float) -> float:
    return round(float(np.quantile(probs, 1 - share)), 4)

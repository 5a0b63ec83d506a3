"""The script scorer's classifiers: for scrambled text, for padding, and for meta-comments."""

import random
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import cycle
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_analysis.text.segmentation import segment
from draftmark_script_scorer.language_features import all_figures
from draftmark_script_scorer.padding import (
    Block,
    block_features,
    blocks_of,
    log_odds,
    meta_comment_probabilities,
)
from draftmark_script_scorer.sentence_statistics import SentenceStatistics
from draftmark_training.corpora.exam import read_prompts
from draftmark_training.corpora.learners import read_learners
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.corpora.short_answers import read_short_answers
from draftmark_training.exporting import small_network, to_onnx
from draftmark_training.ranking import Array
from draftmark_training.script_scorer.gaming import Games, opening, scrambled
from draftmark_training.script_scorer.marked_essays import EssayReader, excerpt
from draftmark_training.workspace import SEED, Workspace

_SCRAMBLES = 500
# Swapped words are the hardest kind to tell from a weak essay.
_SCRAMBLE_KINDS = (1, 2, 3, 3, 4, 5, 5, 5)
_PADDED = 4_000
_BLOCKS_AN_ESSAY = 10
_HONEST_ESSAYS = 2_500
# How the sentences of a task begin that tell the candidate what to do.
_INSTRUCTIONS = frozenset({"Write", "Read", "Do", "Answer", "Describe", "Explain"})
# The shares of real texts that are called scrambled, and at which doubt about padding begins.
SHARES = {"scrambled": 0.004, "blocks": 0.028, "meta_comments": 0.012}
# How much further the log odds must rise for the doubt to be complete. Chosen on the dev essays.
_BLOCK_RAMP, _META_COMMENT_RAMP = 2.0, 1.5


def fit_guards(
    workspace: Workspace, reader: EssayReader, games: Games
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """Their files and their settings. Thresholds are set on texts that the editor never saw."""
    data = workspace.data
    seen, unseen = (read_learners(data, split) for split in ("train", "dev"))
    rated = [essay.text for essay in read_ellipse(data, "train")]
    short, short_held_out = ([a.text for a in read_short_answers(s)] for s in ("train", "dev"))
    learners = [essay.text for essay in seen]
    known = learners + rated[::6] + short
    held_out = [essay.text for essay in unseen] + rated[2::12] + short_held_out
    prompts = read_prompts(data)
    tasks = {essay.text: prompts[essay.question] for essay in seen if essay.question in prompts}
    scrambled, scrambled_above = fit_scrambled(reader, learners, known[::2], held_out)
    meta_comments, meta_comment_ramp = fit_meta_comments(reader, games, known, held_out)
    padding, block_ramp = fit_padding(reader, games, meta_comments, known, tasks, held_out)
    models = {"scrambled": scrambled, "padding": padding, "meta_comments": meta_comments}
    return {f"{name}.onnx": to_onnx(model) for name, model in models.items()}, {
        "scrambled_above": scrambled_above,
        "doubt_between": {"blocks": block_ramp, "meta_comments": meta_comment_ramp},
    }


def fit_scrambled(
    reader: EssayReader, learners: Sequence[str], real: Sequence[str], held_out: Sequence[str]
) -> tuple[Any, float]:
    rng = random.Random(SEED)
    chosen = rng.sample(learners, min(_SCRAMBLES, len(learners)))
    corrupted = [
        scrambled(opening(text, 200), kind, reader.registry, rng)
        for text, kind in zip(chosen, cycle(_SCRAMBLE_KINDS))
    ]

    def rows(texts: Sequence[str]) -> list[list[float]]:
        """Of each text and of its opening, so that being short is not taken for a sign."""
        reader.registry.prefetch(texts)
        parts = (part for read in map(reader.read, texts) for part in (read, excerpt(read, 0, 45)))
        return [list(all_figures([one for one, _ in part]).values()) for part in parts if part]

    negatives, positives = rows(real), rows(corrupted)
    model = make_pipeline(StandardScaler(), LogisticRegression(C=1, max_iter=1000))
    model.fit(negatives + positives, [False] * len(negatives) + [True] * len(positives))
    return model, _threshold(model.predict_proba(rows(held_out))[:, 1], SHARES["scrambled"])


def fit_padding(
    reader: EssayReader,
    games: Games,
    meta_comments: Any,
    texts: Sequence[str],
    tasks: Mapping[str, str],
    held_out: Sequence[str],
) -> tuple[Any, list[float]]:
    rng, paddings = random.Random(SEED), games.paddings()
    makers = [*paddings.values(), *[paddings["unrelated prose"]] * 5]
    # Each costs a run of the editor, so they are used more than once.
    pool = [rng.choice(makers)() for _ in range(_PADDED // 4)]
    # Good prose is honest work too, when the whole text is of a piece.
    prose = list(map(" ".join, games.passages))
    reader.registry.prefetch([*pool, *tasks.values(), *prose])

    def features(sentences: Sequence[SentenceStatistics], blocks: Sequence[Block]) -> Array:
        probs = meta_comment_probabilities(
            lambda vectors: meta_comments.predict_proba(vectors)[:, 1], sentences
        )
        return block_features(sentences, probs, blocks).astype(np.float64)

    def every_block(text: str, sentences: Sequence[SentenceStatistics]) -> Array:
        blocks = blocks_of(sentences, [one.paragraph for one in segment(text).sentences])
        return features(sentences, blocks) if blocks else np.zeros((0, 0))

    extras = cache(reader.statistics)
    rows, labels, honest = [], [], []
    for count, text in enumerate(rng.sample(texts, min(_PADDED, len(texts))) + prose):
        sentences = reader.statistics(text)
        if len(found := every_block(text, sentences)):
            honest.append(found)
            rows.append(np.array(rng.sample(list(found), min(_BLOCKS_AN_ESSAY, len(found)))))
            labels += [False] * len(rows[-1])
        # An essay's task shares its subject, so only its style and its place give it away.
        task = tasks.get(text) if rng.random() < 0.6 else None
        if task and rng.random() < 0.6:
            task = games.shortened(task)
        extra, end = extras(task or pool[count % len(pool)]), len(sentences)
        at = rng.choice([end, 0] + ([] if task else [end] * 3 + [rng.randrange(end)]))
        padded, right = sentences[:at] + extra + sentences[at:], (at, at + len(extra))
        # Blocks that take in much of the learner's work are wrong, however odd they look.
        blocks = blocks_of(padded, [0] * len(padded))
        wrong = [b for b in blocks if abs(b[0] - right[0]) + abs(b[1] - right[1]) > 1]
        wrong = rng.sample(wrong, min(_BLOCKS_AN_ESSAY // 3, len(wrong)))
        if extra:
            rows.append(features(padded, [right, *wrong]))
            labels += [True] + [False] * len(wrong)
    model = small_network(48, passes=10, penalty=0.01).fit(np.vstack(rows), labels)
    # An essay is judged by its oddest block, so those are the ones to learn from.
    rows += [one[np.argsort(model.predict_proba(one)[:, 1])[-2:]] for one in honest]
    labels += [False] * (sum(map(len, rows)) - len(labels))
    model = small_network(64, passes=25, penalty=0.03).fit(np.vstack(rows), labels)
    unseen = (every_block(text, reader.statistics(text)) for text in held_out)
    return model, _ramp(model, unseen, SHARES["blocks"], _BLOCK_RAMP)


def fit_meta_comments(
    reader: EssayReader, games: Games, texts: Sequence[str], held_out: Sequence[str]
) -> tuple[Any, list[float]]:
    """From a sentence's vector: is it a plea to the examiner, or an exam's instruction?"""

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
    honest, *meta_comments = (
        np.vstack([rows for rows in map(vectors, kind) if len(rows)]) for kind in kinds if kind
    )
    weights = [1 / len(kind) for kind in (honest, *meta_comments) for _ in kind]
    model = LogisticRegression(C=300, max_iter=300)
    model.fit(np.vstack([honest, *meta_comments]), np.arange(len(weights)) >= len(honest), weights)
    return model, _ramp(model, map(vectors, held_out), SHARES["meta_comments"], _META_COMMENT_RAMP)


def _ramp(model: Any, essays: Iterable[Array], share: float, width: float) -> list[float]:
    highest = np.array([model.predict_proba(rows)[:, 1].max() for rows in essays if len(rows)])
    start = _threshold(log_odds(highest), share)
    return [start, round(start + width, 4)]


def _threshold(probs: Any, share: float) -> float:
    return round(float(np.quantile(probs, 1 - share)), 4)

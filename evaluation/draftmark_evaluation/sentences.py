"""Sentence scores: every measure of the 2013 paper's Table 1, and GUG's ratings."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.metrics import average_precision_score

from draftmark_evaluation.report import print_table
from draftmark_evaluation.statistics import Array, mean, pearson, spearman, with_interval
from draftmark_sentence_scorer.assessor import SentenceScorer
from draftmark_training.corpora.learners import read_fce, read_write_and_improve
from draftmark_training.corpora.prose import read_grammaticality
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.sentence_scorer.marked_sentences import (
    MarkedSentence,
    as_one_sentence,
    marked_sentences,
)
from draftmark_training.workspace import Workspace


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    scorer = SentenceScorer(registry)
    marked, others = (
        marked_sentences(read(workspace.data, workspace.split), registry.lexicon)
        for read in (read_fce, read_write_and_improve)
    )
    registry.prefetch_sentences(
        [s for one in marked + others for s in (one.sentence, one.corrected) if s]
    )
    scores = scorer.scores([one.sentence for one in marked])
    gold, errors = [one.pseudo_gold for one in marked], [one.errors for one in marked]
    by_script = defaultdict(list)
    for one, score in zip(marked, scores, strict=True):
        by_script[one.script, one.mark].append(score)
    marks, means = [mark for _, mark in by_script], list(map(mean, by_script.values()))
    gains = _gains(scorer, marked)
    rows = [
        ("r with the pseudo-gold labels", 0.550, pearson(scores, gold)),
        ("ρ with the pseudo-gold labels", 0.646, spearman(scores, gold)),
        ("r of the script's mean with its mark", 0.385, pearson(means, marks)),
        ("ρ of the script's mean with its mark", 0.301, spearman(means, marks)),
        ("r with the number of errors", -0.750, pearson(scores, errors)),
        ("ρ with the number of errors", -0.702, spearman(scores, errors)),
        (
            "Average precision",
            0.747,
            float(average_precision_score([not n for n in errors], scores)),
        ),
        ("The corrected sentence is higher", 0.703, mean(gains > 0)),
        ("The corrected sentence is lower", 0.204, mean(gains < 0)),
    ]
    print_table(
        f"Sentence scores on FCE ({workspace.split})", ["Measure", "2013 paper", "Draftmark"], rows
    )

    rated = read_grammaticality(workspace.data, "dev")
    given = scorer.scores([as_one_sentence(text) for text, _ in rated])
    extra = [
        ("r with GUG's ratings (its dev set)", with_interval(pearson, given, [r for _, r in rated]))
    ]
    higher = _gains(scorer, others) > 0
    extra.append(("The corrected sentence is higher, Write & Improve", with_interval(mean, higher)))
    for name, corpus in (("FCE", marked), ("Write & Improve", others)):
        correct = [one.sentence for one in corpus if not one.errors]
        lengths = [sentence.word_count for sentence in correct]
        extra.append(
            (
                f"r with length on correct sentences, {name}",
                with_interval(pearson, scorer.scores(correct), lengths),
            )
        )
    print_table("Sentence scores elsewhere", ["Measure", "Draftmark (95% interval)"], extra)


def _gains(scorer: SentenceScorer, marked: Sequence[MarkedSentence]) -> Array:
    """How far each corrected sentence scores above its original."""
    pairs = [(one.corrected, one.sentence) for one in marked if one.corrected]
    after, before = map(scorer.scores, zip(*pairs, strict=True))
    return np.asarray(np.subtract(after, before))

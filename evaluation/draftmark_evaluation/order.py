"""Shuffles, splices and the flag `incoherent`, through the assessor, on unseen essays."""

import random
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler

from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.assessor import CoherenceAssessor
from draftmark_coherence.measures.entity_grid import entity_grid
from draftmark_contract.api import AssessRequest, Coherence
from draftmark_evaluation.report import print_table
from draftmark_evaluation.statistics import mean
from draftmark_training.corpora.learners import read_fce, read_learners, read_write_and_improve
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.scrambles import shuffled_inside, spliced
from draftmark_training.workspace import SEED, Workspace

_FEWEST_SENTENCES, _FEWEST_PARAGRAPHS = 8, 3
_TRIES = 3
_GRID_TRAINING_ESSAYS = 1_000


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader")
    assessor, rng = CoherenceAssessor(registry), random.Random(SEED)
    data, split = workspace.data, workspace.split

    def coherence(text: str) -> Coherence:
        reply = assessor(AssessRequest(text=text))
        return reply.coherence or Coherence(score=None, transitions=[])

    def grid_and_isa(sentences: Sequence[str]) -> tuple[np.ndarray, float]:
        parses = registry.parses(segment(" ".join(sentences)).sentences)
        grid = [value or 0.0 for value in entity_grid(parses, registry.lexicon).values()]
        return np.array(grid), registry.semantic_space.coherence(parses)["isa_mean"] or 0.0

    training = _long_essays([essay.text for essay in read_learners(data, "train")])
    training = rng.sample(training, min(len(training), _GRID_TRAINING_ESSAYS))
    gains = np.array(
        [grid_and_isa(e)[0] - grid_and_isa(shuffled_inside(e, rng))[0] for e in training]
    )
    grid_ranker = make_pipeline(
        MaxAbsScaler(), LogisticRegression(fit_intercept=False, max_iter=500)
    )
    grid_ranker.fit(np.vstack([gains, -gains]), [True] * len(gains) + [False] * len(gains))

    corpora = {
        "Write & Improve": [essay.text for essay in read_write_and_improve(data, split)],
        "FCE": [essay.text for essay in read_fce(data, split)],
        "ELLIPSE": [essay.text for essay in read_ellipse(data, "test")[split == "test" :: 4]],
    }
    rows = []
    for name, texts in corpora.items():
        essays, wins = _long_essays(texts), []
        for essay in essays:
            score, (grid, isa) = coherence(" ".join(essay)).score or 0, grid_and_isa(essay)
            for _ in range(_TRIES):
                other = shuffled_inside(essay, rng)
                other_grid, other_isa = grid_and_isa(other)
                mixed, place = spliced(
                    essay, rng.choice([e for e in essays if e is not essay]), rng
                )
                wins.append(
                    (
                        score > (coherence(" ".join(other)).score or 0),
                        grid_ranker.decision_function([grid - other_grid])[0] > 0,
                        isa > other_isa,
                        _weakest_touches(coherence(" ".join(mixed)), mixed, place),
                    )
                )
        rows.append((name, len(wins), *np.mean(wins, axis=0).tolist()))
    columns = ["Essays", "Pairs", "Shuffle: order model", "Entity grid", "ISA", "Splice found"]
    print_table(f"Order ({split})", columns, rows)

    rows = []
    for name, texts in corpora.items():
        flagged = [bool(assessor(AssessRequest(text=text)).flags) for text in texts]
        changes = [
            (coherence("\n\n".join(paragraphs[::-1])).score or 0) - (coherence(text).score or 0)
            for text in texts
            if len(paragraphs := _paragraphs(text)) >= _FEWEST_PARAGRAPHS
        ]
        lowered = mean([change < 0 for change in changes])
        rows.append((name, len(texts), mean(flagged), len(changes), lowered, mean(changes)))
    columns = ["Essays", "Count", "Flagged incoherent", "Reversed", "Score falls", "Mean change"]
    print_table(f"Real essays, and their paragraphs in reverse ({split})", columns, rows)


def _paragraphs(text: str) -> list[str]:
    groups = groupby(segment(text).sentences, lambda sentence: sentence.paragraph)
    return [text[one[0].start : one[-1].end] for one in (list(group) for _, group in groups)]


def _long_essays(texts: Sequence[str]) -> list[list[str]]:
    """The sentences of each essay that has enough, with no trace of its paragraphs."""
    essays = (
        [" ".join(text[s.start : s.end].split()) for s in segment(text).sentences] for text in texts
    )
    return [sentences for sentences in essays if len(sentences) >= _FEWEST_SENTENCES]


def _weakest_touches(coherence: Coherence, sentences: Sequence[str], place: int) -> bool:
    start = sum(len(sentence) + 1 for sentence in sentences[:place])
    end = start + len(sentences[place])
    weakest = min(coherence.transitions, key=lambda transition: transition.score, default=None)
    return weakest is not None and weakest.start <= end + 1 and weakest.end > start

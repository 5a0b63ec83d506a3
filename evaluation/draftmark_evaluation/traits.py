"""Whether each trait answers to its aspect: essays with only that aspect corrected."""

import numpy as np

from draftmark_contract.api import AssessRequest
from draftmark_contract.levels import TRAITS
from draftmark_evaluation.partial_corrections import ASPECTS, corrected, edits_of
from draftmark_evaluation.report import print_table
from draftmark_evaluation.statistics import mean
from draftmark_script_scorer.assessor import ScriptScorer
from draftmark_training.corpora.learners import read_learners
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.workspace import Workspace

_ESSAYS, _FEWEST_EDITS = 80, 3
_NAMES = {"grammar": "Only the grammar", "conventions": "Only the spelling and spacing"}


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    scorer, lexicon = ScriptScorer(registry), registry.lexicon
    essays, rows = read_learners(workspace.data, workspace.split), []
    for aspect in ASPECTS:
        faulty = [e for e in essays if len(edits_of(aspect, e, lexicon)) >= _FEWEST_EDITS]
        pairs = [
            (e.text, corrected(aspect, e, lexicon)) for e in faulty[:: 1 + len(faulty) // _ESSAYS]
        ]
        registry.prefetch(text for pair in pairs for text in pair)
        scores = ([scorer(AssessRequest(text=text)).score for text in pair] for pair in pairs)
        moves = np.array(
            [[b.traits[t] - a.traits[t] for t in TRAITS] for a, b in scores if a and b]
        )
        figures: list[object] = ["no data"] * (len(TRAITS) + 1)
        if len(moves):
            most = mean(moves.argmax(1) == TRAITS.index(aspect))
            figures = [*(f"{move:+.2f}" for move in moves.mean(0)), most]
        rows.append((_NAMES[aspect], len(moves), *figures))
    print_table(
        "How the traits move when one aspect is corrected",
        ["Corrected", "Essays", *map(str.capitalize, TRAITS), "Its trait moves most"],
        rows,
    )

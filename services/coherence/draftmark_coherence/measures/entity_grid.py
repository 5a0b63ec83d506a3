"""The entity grid of Barzilay & Lapata 2008 (Yannakoudakis & Briscoe 2012, section 4.3).

As in the paper, nouns that share a lemma are one entity.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np

from draftmark_analysis.encoders.reader import Node, Parse
from draftmark_analysis.resources.lemmas import lemma_of
from draftmark_analysis.resources.lexicon import Lexicon

ROLES = "-XOS"  # absent, other, object, subject; a sentence gives an entity its highest role
_LENGTHS = (2, 3, 4)
_SALIENT_MENTIONS = 2


def role_of(node: Node) -> int:
    if node.relation in ("obj", "iobj", "nsubj:pass"):
        return ROLES.index("O")
    return ROLES.index("S" if node.relation.startswith("nsubj") else "X")


def entity_grid(parses: Sequence[Parse], lexicon: Lexicon) -> dict[str, float | None]:
    """The probability of each run of roles, apart for salient entities and for the rest."""
    columns: dict[str, dict[int, int]] = {}
    mentions: Counter[str] = Counter()
    for row, parse in enumerate(parses):
        for node in parse.nodes:
            if node.word_class in ("NOUN", "PROPN"):
                entity = lemma_of(node, lexicon)
                column = columns.setdefault(entity, {})
                column[row] = max(role_of(node), column.get(row, 0))
                mentions[entity] += 1
    measures: dict[str, float | None] = {}
    for kind, salient in (("salient", True), ("minor", False)):
        chosen = [
            c for entity, c in columns.items() if (mentions[entity] >= _SALIENT_MENTIONS) == salient
        ]
        for length in _LENGTHS:
            names = (f"grid_{kind}_{''.join(run)}" for run in product(ROLES, repeat=length))
            measures.update(zip(names, _probabilities(chosen, len(parses), length), strict=True))
    return measures


def _probabilities(
    columns: Sequence[dict[int, int]], rows: int, length: int
) -> Sequence[float | None]:
    windows, kinds = rows - length + 1, len(ROLES) ** length
    if windows < 1 or not columns:
        return [None] * kinds
    # The grid is nearly empty, so only runs with a mention are visited; the rest are all absent.
    counts = np.zeros(kinds)
    for column in columns:
        runs: Counter[int] = Counter()
        for row, role in column.items():
            for start in range(max(0, row - length + 1), min(row + 1, windows)):
                runs[start] += role * len(ROLES) ** (start + length - 1 - row)
        for run in runs.values():
            counts[run] += 1
    counts[0] = windows * len(columns) - counts.sum()
    return list(counts / counts.sum())

"""The discourse-new model of Elsner & Charniak 2008 (Yannakoudakis & Briscoe 2012, section 4.5).

A classifier says from its form whether a noun phrase brings in something new. A text is coherent
where first mentions look new and later ones look old.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from draftmark_analysis.encoders.reader import Node, Parse
from draftmark_analysis.resources.lemmas import lemma_of
from draftmark_analysis.resources.lexicon import Lexicon


def noun_phrases(nodes: Sequence[Node]) -> Iterator[tuple[int, list[str]]]:
    """The head of each noun phrase, and the features of its form."""
    dependants = defaultdict(list)
    for node in nodes:
        dependants[node.head].append(node)
    for index, node in enumerate(nodes):
        if node.word_class in ("NOUN", "PROPN") and node.relation not in ("compound", "flat"):
            attached = dependants[index]
            determiner = next((d.word.lower() for d in attached if d.relation == "det"), "none")
            features = {"bias", f"{node.tag} {determiner}", f"role {node.relation}"}
            features.update(f"has {dependant.relation}" for dependant in attached)
            yield index, sorted(features)


def discourse_new(
    parses: Sequence[Parse], weights: Mapping[str, float], lexicon: Lexicon
) -> dict[str, float | None]:
    """The mean log probability of each noun phrase's label."""
    seen: set[str] = set()
    logs = []
    for parse in parses:
        for index, features in noun_phrases(parse.nodes):
            entity = lemma_of(parse.nodes[index], lexicon)
            looks_new = sum(weights.get(feature, 0.0) for feature in features)
            logs.append(-math.log1p(math.exp(looks_new if entity in seen else -looks_new)))
            seen.add(entity)
    return {"discourse_new": sum(logs) / len(logs) if logs else None}

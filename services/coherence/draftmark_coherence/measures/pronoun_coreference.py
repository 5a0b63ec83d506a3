"""A generative model of pronouns (Yannakoudakis & Briscoe 2012, section 4.4).

After Charniak & Elsner 2009: a pronoun picks an antecedent from its own sentence or the two before,
by where it stands and its role, and the antecedent then picks he, she, it or they.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypedDict

from draftmark_analysis.encoders.reader import Parse
from draftmark_coherence.measures.entity_grid import role_of

KINDS = (
    "he him his himself",
    "she her hers herself",
    "it its itself",
    "they them their themselves",
)
_KIND_OF = {word: kind for kind, words in enumerate(KINDS) for word in words.split()}
_MOST_ANTECEDENTS = 30


class Antecedent(NamedTuple):
    place: str  # how many sentences back, and in which role
    word: str
    tag: str


# Any pronoun may have no antecedent in reach.
NO_ANTECEDENT = Antecedent("none", "", "none")


class PronounTables(TypedDict):
    places: dict[str, float]
    by_word: dict[str, list[float]]
    by_tag: dict[str, list[float]]


def pronouns_of(parses: Sequence[Parse]) -> Iterator[tuple[int, list[Antecedent]]]:
    """Each third-person pronoun's kind, and what it could refer to."""
    mentions: list[tuple[int, int, str, str]] = []
    for row, parse in enumerate(parses):
        for node in parse.nodes:
            word = node.word.lower()
            if word in _KIND_OF and node.relation != "expl":
                reach = (m for m in mentions[-_MOST_ANTECEDENTS:] if row - m[0] <= 2)
                found = [
                    Antecedent(f"{row - at} {role}", noun, tag) for at, role, noun, tag in reach
                ]
                yield _KIND_OF[word], [NO_ANTECEDENT, *found]
            if word in _KIND_OF or (
                node.tag.startswith("NN") and node.relation not in ("compound", "flat")
            ):
                mentions.append((row, role_of(node), word, node.tag))


def antecedent_probabilities(
    kind: int, antecedents: Sequence[Antecedent], tables: PronounTables
) -> list[float]:
    """For each antecedent, the probability that it is picked and gives this kind of pronoun."""
    weights = [tables["places"].get(antecedent.place, 1.0) for antecedent in antecedents]
    total = sum(weights)
    return [
        weight / total * _emission(antecedent, tables["by_word"], tables["by_tag"])[kind]
        for weight, antecedent in zip(weights, antecedents, strict=True)
    ]


def pronoun_coreference(parses: Sequence[Parse], tables: PronounTables) -> dict[str, float | None]:
    """The text's log probability, divided among its pronouns so that length does not count."""
    logs = [
        math.log(sum(antecedent_probabilities(*found, tables))) for found in pronouns_of(parses)
    ]
    return {"pronoun_coreference": sum(logs) / len(logs) if logs else None}


def _emission(
    antecedent: Antecedent, by_word: Mapping[str, list[float]], by_tag: Mapping[str, list[float]]
) -> list[float]:
    return (
        by_word.get(antecedent.word) or by_tag.get(antecedent.tag) or [1 / len(KINDS)] * len(KINDS)
    )

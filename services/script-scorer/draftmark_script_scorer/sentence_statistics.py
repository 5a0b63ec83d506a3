"""What one sentence adds to its essay's features, so that a revision pays only for changes."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.encoders.reader import Node, Parse
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.resources.isa import Vectors
from draftmark_analysis.resources.lemmas import CONTENT_CLASSES, lemma_of
from draftmark_analysis.resources.ngram_rules import joined_runs
from draftmark_analysis.sentence_facts import ERROR_KINDS, MISSPELT, NAME, SentenceFacts

CONSTRUCTIONS = (
    "advcl", "acl", "acl:relcl", "ccomp", "xcomp", "csubj", "aux:pass", "aux", "amod", "advmod",
    "nmod", "conj", "parataxis", "mark", "cop", "obl", "compound",
)  # fmt: skip
COUNTS = (
    "tokens", "sentences", "words", "overlong", "distance", "wrong", "doubt", "clusters", "clean",
    "misspelt", "names", "numbers", "commas", "you", "personal", "spelt", "letters", "long",
    "advanced", "commonness", "verbs", "past", "adverbs", "pairs", "unseen_pairs", "pair_strength",
    "triples", "unseen_triples", *(f"{kind}_errors" for kind in ERROR_KINDS), *CONSTRUCTIONS,
)  # fmt: skip
UNLISTED_LEVEL = 6
_PERSONAL = ("i", "me", "my", "we", "our", "i'm")
# How a greeting or a signature is read depends on the name in it, and no name may move a score.
_FEWEST_WORDS = 3


class SentenceStatistics(NamedTuple):
    words: list[str]
    counts: NDArray[np.float64]  # as COUNTS names them
    lemmas: dict[str, tuple[int, float]]  # the level and rarity of each that seems rightly used
    histories: Vectors
    # These are empty, or zero, for a line that is little more than a name.
    vector: NDArray[np.float32]
    longest_distance: int
    relations: tuple[str, ...]
    tags: tuple[str, ...]
    rules: tuple[str, ...]


def totals(sentence_stats: Sequence[SentenceStatistics]) -> dict[str, float]:
    return dict(
        zip(COUNTS, np.sum([one.counts for one in sentence_stats], axis=0).tolist(), strict=True)
    )


def terms_of(facts: SentenceFacts) -> dict[str, list[str]]:
    """The papers' sparse features."""
    tags = [node.tag for node in _trusted_nodes(facts)]
    return {
        "words": [*facts.plain, *joined_runs(facts.plain, 2)],
        "tags": [*tags, *joined_runs(tags, 2), *joined_runs(tags, 3)],
        "rules": list(facts.rules) if tags else [],
    }


def statistics_of(
    facts: SentenceFacts, registry: ModelRegistry, levels: Mapping[str, int]
) -> SentenceStatistics:
    """`levels` gives the CEFR level of each listed word, from 0 for A1."""
    lexicon, plain, wrong = registry.lexicon, facts.plain, facts.wrong.tolist()
    nameless = tuple(node for node in facts.parse.nodes if plain[node.token] != NAME)
    nodes = _trusted_nodes(facts)
    words = [word for word in plain if word[0].isalnum() or word in (NAME, MISSPELT)]
    lemmas = [
        lemma_of(node, lexicon)
        for node in nodes
        if node.word_class in CONTENT_CLASSES
        and plain[node.token].isalpha()
        and wrong[node.token] < 0.5
    ]
    relations, tags = (tuple(node.relation for node in nodes), tuple(node.tag for node in nodes))
    distance = facts.longest_distance if nodes else 0
    spelt = [word for word in plain if word.isalpha()]
    seen, strengths = facts.triples_seen.tolist(), facts.pair_strengths.tolist()
    counts = {
        **Counter(relations),
        **{f"{kind}_errors": own for kind, own in facts.expected_errors.items()},
        "tokens": len(plain),
        "sentences": 1,
        "words": len(words),
        "overlong": max(0, len(words) - 40),
        "distance": distance,
        "wrong": sum(wrong),
        "doubt": sum(math.log(probability + 0.003) for probability in wrong),
        "clusters": float(facts.wrong[:-1] @ facts.wrong[1:]),
        "clean": len(words) * math.exp(-sum(wrong)),
        "misspelt": plain.count(MISSPELT),
        "names": plain.count(NAME),
        "numbers": plain.count("0"),
        "commas": plain.count(","),
        "you": plain.count("you") + plain.count("your"),
        "personal": sum(map(plain.count, _PERSONAL)),
        "spelt": len(spelt),
        "letters": sum(map(len, spelt)),
        "long": sum(len(word) > 7 for word in spelt),
        "advanced": sum(len(word) > 4 and levels.get(word, 3) >= 3 for word in spelt),
        "commonness": sum(math.log1p(lexicon.counts.get(word, 0)) for word in spelt),
        "verbs": sum(node.word_class in ("VERB", "AUX") for node in nodes),
        "past": tags.count("VBD"),
        "adverbs": tags.count("RB"),
        "pairs": len(strengths),
        "unseen_pairs": strengths.count(0),
        "pair_strength": sum(strengths),
        "triples": len(seen),
        "unseen_triples": seen.count(False),
    }
    return SentenceStatistics(
        words=words,
        counts=np.array([counts.get(name, 0) for name in COUNTS], dtype=np.float64),
        lemmas={
            lemma: (
                levels.get(lemma, UNLISTED_LEVEL),
                8 - math.log(lexicon.counts.get(lemma, 0) + 50),
            )
            for lemma in lemmas
        },
        histories=registry.semantic_space.of_sentence(Parse(nameless, facts.parse.vector)),
        vector=facts.parse.vector if nodes else np.zeros_like(facts.parse.vector),
        longest_distance=distance,
        relations=relations,
        tags=tags,
        rules=facts.rules if nodes else (),
    )


def _trusted_nodes(facts: SentenceFacts) -> tuple[Node, ...]:
    may_name = NAME in facts.plain or any(word[0].isupper() for word in facts.words[1:])
    enough = facts.word_count - facts.plain.count(NAME) >= _FEWEST_WORDS + may_name
    return facts.parse.nodes if enough else ()

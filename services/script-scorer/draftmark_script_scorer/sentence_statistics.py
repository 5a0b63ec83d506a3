"""What one sentence adds to its essay's features, so that a revision pays only for changes."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.encoders.reader import ROOT, Node, Parse
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.resources.isa import Vectors
from draftmark_analysis.resources.lemmas import CONTENT_CLASSES
from draftmark_analysis.resources.ngram_rules import joined_runs
from draftmark_analysis.sentence_facts import ERROR_KINDS, MISSPELT, NAME, SentenceFacts
from draftmark_script_scorer.vocabulary import WordUse, rightly_used

CONSTRUCTIONS = (
    "advcl", "acl", "acl:relcl", "ccomp", "xcomp", "csubj", "aux:pass", "aux", "amod", "advmod",
    "nmod", "conj", "parataxis", "mark", "cop", "obl", "compound",
)  # fmt: skip
WORD_CLASSES = ("VERB", "AUX", "NOUN", "DET", "ADP", "PRON")
COUNTS = (
    "tokens", "sentences", "words", "overlong", "distance", "wrong", "doubt", "clusters", "clean",
    "misspelt", "names", "numbers", "commas", "you", "personal", "spelt", "letters", "long",
    "advanced", "commonness", "verbs", "past", "adverbs", "pairs", "unseen_pairs", "pair_strength",
    "triples", "unseen_triples", *(f"{kind}_errors" for kind in ERROR_KINDS), *CONSTRUCTIONS,
    "parsed", "parsed_words", "squared_words", "relation_kinds", "depth", "sure_errors",
    "slight_doubt", "lower_case", "unstopped", *(f"{name}_errors" for name in WORD_CLASSES),
)  # fmt: skip
_PERSONAL = ("i", "me", "my", "we", "our", "i'm")
# How a greeting or a signature is read depends on the name in it, and no name may move a score.
_FEWEST_WORDS = 3
_DEEPEST = 9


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
    uses: tuple[WordUse, ...] = ()
    editor_state: NDArray[np.float16] = np.zeros(0, np.float16)
    # The same words may be spaced in many ways, so this is added after the cache.
    spacing_faults: int = 0


# For naming the features that are made from statistics.
BLANK = SentenceStatistics(
    ["a"], np.ones(len(COUNTS)), {}, np.zeros(0, np.float32), np.zeros(1, np.float32), 0, (), (), ()
)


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
    uses = rightly_used(facts, lexicon, levels)
    relations, tags = (tuple(node.relation for node in nodes), tuple(node.tag for node in nodes))
    distance = facts.longest_distance if nodes else 0
    spelt = [word for word in plain if word.isalpha()]
    seen, strengths = facts.triples_seen.tolist(), facts.pair_strengths.tolist()
    counts = {
        **Counter(relations),
        **{f"{kind}_errors": count for kind, count in facts.expected_errors.items()},
        **_grammar_errors_by_word_class(facts),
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
        "sure_errors": sum(probability > 0.7 for probability in wrong),
        "slight_doubt": sum(min(probability, 0.15) for probability in wrong),
        "lower_case": facts.words[0].islower() + facts.words.count("i"),
    }
    if nodes:
        counts |= {
            "parsed": 1,
            "parsed_words": len(words),
            "squared_words": len(words) * min(len(words), 45),
            "relation_kinds": len(set(relations)),
            "depth": _depth(nodes),
            "unstopped": facts.words[-1][0].isalnum(),
        }
    return SentenceStatistics(
        words=words,
        counts=np.array([counts.get(name, 0) for name in COUNTS], dtype=np.float64),
        lemmas={
            use.lemma: (use.level, 8 - math.log(lexicon.counts.get(use.lemma, 0) + 50))
            for use in uses
            if nodes and use.word_class in CONTENT_CLASSES
        },
        histories=registry.semantic_space.of_sentence(Parse(nameless, facts.parse.vector)),
        vector=facts.parse.vector if nodes else np.zeros_like(facts.parse.vector),
        longest_distance=distance,
        relations=relations,
        tags=tags,
        rules=facts.rules if nodes else (),
        uses=uses,
        editor_state=facts.editor_state,
    )


def _grammar_errors_by_word_class(facts: SentenceFacts) -> dict[str, float]:
    classes = {node.token: node.word_class for node in facts.parse.nodes}
    expected: dict[str, float] = defaultdict(float)
    for place, kind, probability in facts.edits:
        if kind in ("form", "extra", "replaced"):
            expected[f"{classes[place]}_errors"] += probability
    return expected


def _depth(nodes: Sequence[Node]) -> int:
    """The height of the dependency tree."""
    level, depth = {ROOT}, 0
    while depth < _DEEPEST and (level := {i for i, n in enumerate(nodes) if n.head in level}):
        depth += 1
    return depth


def _trusted_nodes(facts: SentenceFacts) -> tuple[Node, ...]:
    may_name = NAME in facts.plain or any(word[0].isupper() for word in facts.words[1:])
    enough = facts.word_count - facts.plain.count(NAME) >= _FEWEST_WORDS + may_name
    return facts.parse.nodes if enough else ()

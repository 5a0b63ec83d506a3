"""The words that a learner uses rightly, with their CEFR levels."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from draftmark_analysis.resources.lemmas import lemma_of
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.sentence_facts import SentenceFacts
from draftmark_contract.levels import LEVELS, Level

UNLISTED_LEVEL = len(LEVELS)


class WordUse(NamedTuple):
    place: int  # of its token in the sentence
    lemma: str
    word_class: str
    level: int  # from 0 for A1


def rightly_used(
    facts: SentenceFacts, lexicon: Lexicon, levels: Mapping[str, int]
) -> tuple[WordUse, ...]:
    """Without names, misspellings, and words that the editor would more likely change than keep."""
    wrong = facts.wrong.tolist()
    return tuple(
        WordUse(node.token, lemma, node.word_class, levels.get(lemma, UNLISTED_LEVEL))
        for node in facts.parse.nodes
        if facts.plain[node.token].isalpha()
        and wrong[node.token] < 0.5
        and (lemma := lemma_of(node, lexicon))
    )


def vocabulary_profile(uses: Iterable[WordUse]) -> dict[Level, int]:
    counts = Counter({use.lemma: use.level for use in uses}.values())
    return {level: counts[place] for place, level in enumerate(LEVELS)}

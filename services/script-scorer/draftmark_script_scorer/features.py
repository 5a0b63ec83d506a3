"""An essay's features. A figure's name begins with the aspect of writing that it speaks for."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from draftmark_analysis.feature_vector import Features
from draftmark_analysis.lemmas import CONTENT_CLASSES, lemma_of
from draftmark_analysis.reader import Parse
from draftmark_analysis.sentence_facts import ERROR_KINDS, MISSPELT, NAME, SentenceFacts
from draftmark_analysis.toolkit import Toolkit

ASPECTS = (
    "accuracy",
    "spelling",
    "punctuation",
    "vocabulary",
    "variety",
    "syntax",
    "phrasing",
    "development",
)
_ASPECT_OF_KIND = {"spelling": "spelling", "capital": "punctuation", "mark": "punctuation"}
_CONSTRUCTIONS = (
    "advcl", "acl", "acl:relcl", "ccomp", "xcomp", "csubj", "aux:pass", "aux", "amod", "advmod",
    "nmod", "conj", "parataxis", "mark", "cop", "obl", "compound",
)  # fmt: skip
# The corpora have too few longer essays to say what more length is worth.
_LONGEST_KNOWN = 700
_USUAL_LENGTH, _USUAL_SENTENCE, _USUAL_GRAMMAR = 150, 16, 0.28
_DIVERSITY_WINDOW = 25
_UNLISTED = 6


def essay_features(
    facts: Sequence[SentenceFacts], toolkit: Toolkit, levels: Mapping[str, int]
) -> Features:
    """`levels` gives the CEFR level of each listed word, from 0 for A1."""
    words = [
        word for one in facts for word in one.plain if word[0].isalnum() or word in (NAME, MISSPELT)
    ]
    isa = toolkit.semantic_space.coherence(list(map(_without_names, facts)))
    figures = {
        **_errors(facts, words),
        **_vocabulary(facts, words, toolkit, levels),
        **_syntax(facts, len(words)),
        **_phrasing(facts),
        "development.length": math.log(min(len(words), _LONGEST_KNOWN)),
        **{
            f"development.over_{n}": math.log(min(max(len(words), n), _LONGEST_KNOWN) / n)
            for n in (70, 140, 280)
        },
        # Without two sentences to compare, ISA is taken to be what it usually is.
        **{f"coherence.{name}": 0.95 if value is None else value for name, value in isa.items()},
    }
    # A few clean lines prove less than a clean page does.
    extent = figures["development.length"] - math.log(_USUAL_LENGTH)
    figures["accuracy.by_length"] = extent * (figures["accuracy.grammar"] - _USUAL_GRAMMAR)
    figures["syntax.by_length"] = extent * (
        figures["syntax.sentence_length"] - math.log(_USUAL_SENTENCE)
    )
    counts = {
        "words": _ngrams((one.plain for one in facts), 2),
        "tags": _ngrams(([node.tag for node in one.parse.nodes] for one in facts), 3),
        "rules": Counter(rule for one in facts for rule in one.rules),
    }
    return Features(figures, counts)


def _without_names(facts: SentenceFacts) -> Parse:
    nodes = tuple(node for node in facts.parse.nodes if facts.plain[node.token] != NAME)
    return Parse(nodes, facts.parse.vector)


def _ngrams(sentences: Iterable[Sequence[str]], longest: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for items in sentences:
        for size in range(1, longest + 1):
            counts.update(
                map(" ".join, zip(*(items[start:] for start in range(size)), strict=False))
            )
    return counts


def _errors(facts: Sequence[SentenceFacts], words: Sequence[str]) -> dict[str, float]:
    wrong = np.concatenate([one.wrong for one in facts])
    rates = {
        kind: sum(one.expected_errors[kind] for one in facts) / len(words) for kind in ERROR_KINDS
    }
    surface = sum(rates[kind] for kind in _ASPECT_OF_KIND)
    rate = float(wrong.sum()) / len(words)
    return {
        "accuracy.rate": math.sqrt(rate),
        "accuracy.log_rate": math.log(rate + 0.01),
        "accuracy.grammar": math.sqrt(max(0.0, rate - surface)),
        "accuracy.unexplained": math.sqrt(max(0.0, rate - sum(rates.values()))),
        "accuracy.doubt": float(np.log(wrong + 0.003).mean()),
        "accuracy.clusters": math.sqrt(float(wrong[:-1] @ wrong[1:]) / len(words)),
        **{
            f"{_ASPECT_OF_KIND.get(kind, 'accuracy')}.{kind}": math.sqrt(own)
            for kind, own in rates.items()
        },
        "spelling.unknown_words": math.sqrt(words.count(MISSPELT) / len(words)),
    }


def _vocabulary(
    facts: Sequence[SentenceFacts],
    words: Sequence[str],
    toolkit: Toolkit,
    levels: Mapping[str, int],
) -> dict[str, float]:
    lexicon = toolkit.lexicon
    # A word counts once, and only where it seems to be used rightly.
    lemmas = {
        lemma_of(node, lexicon)
        for one in facts
        for node in one.parse.nodes
        if node.word_class in CONTENT_CLASSES
        and one.plain[node.token].isalpha()
        and one.wrong[node.token] < 0.5
    }
    count = len(lemmas) + 5
    bands = Counter(levels.get(lemma, _UNLISTED) for lemma in lemmas)
    rarities = [-math.log(lexicon.counts.get(lemma, 0) + 50) + 8 for lemma in lemmas]
    spelt = [len(word) for word in words if word.isalpha()] or [0]
    starts = range(0, max(1, len(words) - _DIVERSITY_WINDOW + 1), 5)
    windows = [len(set(words[start : start + _DIVERSITY_WINDOW])) for start in starts]
    known = words[:_LONGEST_KNOWN]
    return {
        "vocabulary.a2": math.sqrt(bands[1] / count),
        "vocabulary.b1": math.sqrt(bands[2] / count),
        "vocabulary.b2": math.sqrt(bands[3] / count),
        "vocabulary.beyond": math.sqrt((bands[4] + bands[5] + bands[_UNLISTED]) / count),
        "vocabulary.rarity": sum(sorted(rarities)) / count,
        "vocabulary.word_length": sum(spelt) / len(spelt),
        "variety.local": sum(windows) / len(windows) / min(len(words), _DIVERSITY_WINDOW),
        "variety.overall": len(set(known)) / math.sqrt(len(known)),
        "variety.content": math.log(min(count, _LONGEST_KNOWN / 3)),
    }


def _syntax(facts: Sequence[SentenceFacts], word_count: int) -> dict[str, float]:
    nodes = [node for one in facts for node in one.parse.nodes]
    relations = Counter(node.relation for node in nodes)
    lengths = np.array([one.word_count for one in facts])
    distances = [one.longest_distance for one in facts]
    return {
        "syntax.sentence_length": math.log(min(lengths.mean(), 25)),
        "syntax.overlong": float(np.maximum(lengths - 40, 0).sum() / word_count),
        "syntax.longest_distance": math.log1p(min(max(distances), 40)),
        "syntax.mean_longest_distance": math.log1p(min(sum(distances) / len(facts), 20)),
        "syntax.relations": math.log(len(relations)),
        "syntax.tags": math.log(len({node.tag for node in nodes})),
        "syntax.rules": len({rule for one in facts for rule in one.rules})
        / (word_count + 10) ** 0.8,
        **{f"syntax.{name}": math.sqrt(relations[name] / word_count) for name in _CONSTRUCTIONS},
    }


def _phrasing(facts: Sequence[SentenceFacts]) -> dict[str, float]:
    seen = np.concatenate([one.triples_seen for one in facts])
    strengths = np.concatenate([one.pair_strengths for one in facts])
    return {
        "phrasing.unseen_trigrams": int((~seen).sum()) / (len(seen) + 1),
        "phrasing.unseen_pairs": int((strengths == 0).sum()) / (len(strengths) + 1),
        "phrasing.pair_strength": int(strengths.sum()) / (len(strengths) + 1),
    }

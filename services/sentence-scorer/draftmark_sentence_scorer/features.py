"""A sentence's features: the six groups of Andersen et al. 2013, section 2.2, and the editor's."""

import math

from draftmark_analysis.feature_vector import Features
from draftmark_analysis.resources.ngram_rules import NgramRules
from draftmark_analysis.sentence_facts import MISSPELT, SentenceFacts

_CLASSES = ("VERB", "NOUN", "ADJ", "SCONJ", "ADV")
_CLAUSES = ("csubj", "advcl", "acl")
_PREFIXES = ("un", "in", "im", "dis", "re", "over", "under", "mis", "inter")
_SUFFIXES = (
    "tion", "sion", "ment", "ness", "ity", "ance", "ence", "ful", "less", "able", "ible", "ous",
    "ive", "al", "ic", "ly", "ing", "ed", "er", "est",
)  # fmt: skip


def sentence_features(facts: SentenceFacts, rules: NgramRules) -> Features:
    length, nodes = len(facts.plain), facts.parse.nodes
    root = math.sqrt(length)
    unseen = int((~facts.triples_seen).sum())
    matched = rules.matches(facts.words)
    total = float(facts.wrong.sum())
    worst = sorted([0.0, 0.0, *facts.wrong.tolist()], reverse=True)
    classes = {node.word_class for node in nodes}
    relations = {node.relation.partition(":")[0] for node in nodes}
    figures = {
        "unseen_trigrams": math.log1p(unseen),
        "unseen_trigram_share": unseen / (len(facts.triples_seen) + 1),
        "unseen_pair_share": int((facts.pair_strengths == 0).sum()) / (length + 1),
        "frequent_error": float(bool(matched)),
        "frequent_error_words": math.log1p(sum(match.length for match in matched)),
        **{f"has_{name}": float(name in classes) for name in _CLASSES},
        **{f"has_{name}": float(name in relations) for name in _CLAUSES},
        "length": math.log(min(length, 60)),
        "misspelt": math.log1p(facts.plain.count(MISSPELT) / root),
        "errors": math.log1p(total),
        "errors_by_root_length": math.log1p(total / root),
        "error_rate": math.sqrt(total / (length + 1)),
        "no_error": math.exp(-total),
        "one_error_or_none": 1 / (1 + total),
        **{f"worst_{rank}": worst[rank] for rank in range(3)},
        **{
            f"errors_{kind}": math.log1p(count / root)
            for kind, count in facts.expected_errors.items()
        },
    }
    long_words = [word for word in facts.plain if len(word) > 5 and word.isalpha()]
    prefixed = (word for word in long_words if word.startswith(_PREFIXES))
    suffixed = (word for word in long_words if word.endswith(_SUFFIXES))
    affixes = [f"{p}-" for word in prefixed for p in _PREFIXES if word.startswith(p)]
    affixes += (f"-{s}" for word in suffixed for s in _SUFFIXES if word.endswith(s))
    return Features(figures, {"rules": facts.rules, "affixes": affixes})

"""A sentence's features: the six groups of Andersen et al. 2013, section 2.2, and the editor's."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from draftmark_analysis.encoders.reader import ROOT, Node
from draftmark_analysis.feature_vector import Features
from draftmark_analysis.resources.ngram_rules import NgramRules
from draftmark_analysis.sentence_facts import ERROR_KINDS, MISSPELT, SentenceFacts

_CLASSES = ("VERB", "NOUN", "ADJ", "SCONJ", "ADV")
_CLAUSES = ("csubj", "advcl", "acl")
_PREFIXES = ("un", "in", "im", "dis", "re", "over", "under", "mis", "inter")
_SUFFIXES = (
    "tion", "sion", "ment", "ness", "ity", "ance", "ence", "ful", "less", "able", "ible", "ous",
    "ive", "al", "ic", "ly", "ing", "ed", "er", "est",
)  # fmt: skip
_THIRD_PERSON = re.compile("[^su]s$")
FIGURES = (
    "unseen_trigrams", "unseen_trigram_share", "unseen_pair_share", "rarest_pair", "frequent_error",
    "frequent_error_words", *(f"has_{name}" for name in (*_CLASSES, *_CLAUSES)), "question",
    "length", "misspelt", "has_misspelt", "errors", "errors_by_root_length", "error_rate",
    "no_error", "one_error_or_none", "worst_0", "worst_1", "worst_2", "worst_0_log_odds",
    "worst_1_log_odds", "word_edit_log_odds", *(f"errors_{kind}" for kind in ERROR_KINDS),
)  # fmt: skip
# The ranker's inputs. Each family of terms has a column for every term in features.json.
FEATURES = (*FIGURES, "terms.rules", "terms.affixes")


def sentence_features(facts: SentenceFacts, rules: NgramRules) -> Features:
    length, nodes = len(facts.plain), facts.parse.nodes
    root = math.sqrt(length)
    unseen = int((~facts.triples_seen).sum())
    matched = rules.matches(facts.words)
    wrong = facts.wrong.tolist()
    for verb in _inflected_after_auxiliary(nodes):
        wrong[verb.token] = 1.0
    total = sum(wrong)
    worst = sorted([0.0, 0.0, *wrong], reverse=True)
    classes = {node.word_class for node in nodes}
    relations = {node.relation.partition(":")[0] for node in nodes}
    figures = {
        "unseen_trigrams": math.log1p(unseen),
        "unseen_trigram_share": unseen / (len(facts.triples_seen) + 1),
        "unseen_pair_share": int((facts.pair_strengths == 0).sum()) / (length + 1),
        "rarest_pair": math.log1p(facts.pair_strengths.min(initial=15)),
        "frequent_error": float(bool(matched)),
        "frequent_error_words": math.log1p(sum(match.length for match in matched)),
        **{f"has_{name}": float(name in classes) for name in _CLASSES},
        **{f"has_{name}": float(name in relations) for name in _CLAUSES},
        "question": float(facts.words[-1] == "?"),
        "length": math.log(min(length, 60)),
        "misspelt": math.log1p(facts.plain.count(MISSPELT) / root),
        "has_misspelt": float(MISSPELT in facts.plain),
        "errors": math.log1p(total),
        "errors_by_root_length": math.log1p(total / root),
        "error_rate": math.sqrt(total / (length + 1)),
        "no_error": math.exp(-total),
        "one_error_or_none": 1 / (1 + total),
        **{f"worst_{rank}": worst[rank] for rank in range(3)},
        **{f"worst_{rank}_log_odds": _log_odds(worst[rank]) for rank in range(2)},
        "word_edit_log_odds": _log_odds(
            max((edit.probability for edit in facts.edits if edit.kind != "mark"), default=0.02)
        ),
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


def _inflected_after_auxiliary(nodes: Sequence[Node]) -> Iterator[Node]:
    """As in "Does he likes it?". The parse shows it surely, and the editor often misses it."""
    auxiliaries = [node for node in nodes if node.relation.startswith("aux") and node.head != ROOT]
    counts = Counter(node.head for node in auxiliaries)
    for node in auxiliaries:
        verb = nodes[node.head]
        takes_base = node.tag == "MD" or node.word.lower() in ("do", "does", "did")
        # The tagger is drawn to the tag that would be right here.
        ends_in_s = verb.word_class == "VERB" and _THIRD_PERSON.search(verb.word)
        if takes_base and counts[node.head] == 1 and (verb.tag in ("VBZ", "VBD") or ends_in_s):
            yield verb


def _log_odds(probability: float) -> float:
    return math.log((probability + 0.003) / (1.003 - min(probability, 1)))

"""How often each written rule does just what the annotator did, in the training essays."""

from collections import defaultdict

from draftmark_analysis.text.segmentation import segment
from draftmark_error_detector.grammar.checker import GrammarRules
from draftmark_error_detector.proposing.word_rules import WordRules
from draftmark_error_detector.selecting.rule_features import ANY_RULE
from draftmark_training.corpora.corrections import corrected_sentences
from draftmark_training.corpora.learners import read_learners
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.error_detector.examples import is_right
from draftmark_training.workspace import Workspace

# A rule's precision starts from that of all rules, as if from this many matches.
_PRIOR_MATCHES = 5


def measure_rules(workspace: Workspace, registry: DiskCachedRegistry) -> dict[str, float]:
    essays, lexicon = read_learners(workspace.data, "train"), registry.lexicon
    registry.prefetch(essay.text for essay in essays)
    grammar = GrammarRules(lexicon)
    results = defaultdict(list)
    for essay in essays:
        sentences = segment(essay.text).sentences
        for gold, review, parse in zip(
            corrected_sentences(essay, lexicon),
            registry.reviews(sentences),
            registry.parses(sentences),
            strict=True,
        ):
            for match in grammar.matches(review, parse):
                results[match.rule].append(is_right(match.edit, gold, lexicon))
            for rule, edit in WordRules(review, parse, lexicon).matches():
                results[rule].append(is_right(edit, gold, lexicon))
    overall = (sum(map(sum, results.values())) + 1) / (sum(map(len, results.values())) + 2)
    return {ANY_RULE: round(overall, 3)} | {
        rule: round((sum(hits) + _PRIOR_MATCHES * overall) / (len(hits) + _PRIOR_MATCHES), 3)
        for rule, hits in sorted(results.items())
    }

"""Mine error rules from the learner corpora (Andersen et al. 2013, section 2.3)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.resources.ngram_rules import ngrams_of
from draftmark_training.corpora.corrections import Change, CorrectedSentence, corrected_sentences
from draftmark_training.corpora.learners import read_learners
from draftmark_training.publishing import publish
from draftmark_training.workspace import Workspace

_LEAST_WRONG_USES, _LEAST_WRONG_SHARE = 5, 0.9
# A correction is offered if it was the one chosen in this share of the uses.
_LEAST_AGREEMENT = 0.25


def train(workspace: Workspace) -> None:
    lexicon = ModelRegistry(workspace.models).lexicon
    essays = read_learners(workspace.data, "train")
    rules = mine(sentence for essay in essays for sentence in corrected_sentences(essay, lexicon))
    publish(
        workspace.models,
        "rules",
        {"rules.json": rules},
        data=["fce-edits", "write-and-improve"],
        figures={"rules": len(rules)},
    )


def mine(sentences: Iterable[CorrectedSentence]) -> dict[str, Any]:
    uses: Counter[str] = Counter()
    wrong: Counter[str] = Counter()
    corrections: dict[str, Counter[Change]] = defaultdict(Counter)
    for sentence in sentences:
        for first, last, ngram in ngrams_of(sentence.words):
            uses[ngram] += 1
            inside = [
                Change(start - first, end - first, words)
                for start, end, words in sentence.changes
                if first <= start < last and first < end <= last
            ]
            if inside:
                wrong[ngram] += 1
                corrections[ngram].update(inside)
    kept: dict[str, Any] = {}
    for ngram in sorted(wrong, key=lambda ngram: (ngram.count(" "), ngram)):
        if wrong[ngram] < max(_LEAST_WRONG_USES, _LEAST_WRONG_SHARE * uses[ngram]):
            continue
        if any(shorter in kept for _, _, shorter in ngrams_of(ngram.split())):
            continue
        offered = [
            [*change, count]
            for change, count in corrections[ngram].most_common(3)
            if change.words is not None and count >= _LEAST_AGREEMENT * uses[ngram]
        ]
        if offered:
            kept[ngram] = [uses[ngram], offered]
    return kept

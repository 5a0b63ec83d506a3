"""Sentences with the corrector's candidates, each marked right or wrong by the gold edits."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.segmentation import segment
from draftmark_error_detector.edits import Edit, applied
from draftmark_error_detector.proposing.corrector import Corrections, Corrector
from draftmark_training.corpora.corrections import CorrectedSentence, corrected_sentences
from draftmark_training.corpora.learners import LearnerEssay, read_learners
from draftmark_training.corpora.prose import read_clean_web_prose
from draftmark_training.corpora.textbook import read_textbook
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.workspace import Workspace

Corpus = Literal["essays", "clean", "textbook"]

_MOST_COMBINED = 6


class Example(NamedTuple):
    corpus: Corpus
    writer: str
    golds: Sequence[CorrectedSentence]  # each right way to mend it
    corrections: Corrections

    def is_right(self, edit: Edit, lexicon: Lexicon) -> bool:
        return any(is_right(edit, gold, lexicon) for gold in self.golds)


def read_examples(workspace: Workspace, registry: DiskCachedRegistry) -> list[Example]:
    texts = list(_texts(workspace))
    registry.prefetch(versions[0].text for _, versions in texts)
    corrector, lexicon = Corrector(registry), registry.lexicon
    examples = []
    for corpus, versions in texts:
        sentences = segment(versions[0].text).words
        golds = zip(*(corrected_sentences(one, lexicon) for one in versions), strict=True)
        found = corrector(sentences, [frozenset()] * len(sentences))
        examples += [
            Example(corpus, versions[0].writer, *p) for p in zip(golds, found, strict=True)
        ]
    return examples


def _texts(workspace: Workspace) -> Iterator[tuple[Corpus, list[LearnerEssay]]]:
    """Essays come from the dev split, because the editor knows its training essays too well."""
    for essay in read_learners(workspace.data, "dev"):
        yield "essays", [essay]
    for text in read_clean_web_prose(workspace.data, "dev"):
        yield "clean", [LearnerEssay(text, (), text)]
    for _, text, _, edits in read_textbook("train"):
        versions = [edits[at : at + 1] for at in range(len(edits) or 1)]
        yield "textbook", [LearnerEssay(text, version, text) for version in versions]


def is_right(edit: Edit, gold: CorrectedSentence, lexicon: Lexicon) -> bool:
    """Whether the edit does just what some of the annotator's edits near it do."""

    def outcome(edits: Sequence[Edit]) -> list[tuple[str, bool]]:
        return [(lexicon.neutral(word), word[0].isupper()) for word in applied(gold.words, edits)]

    wide = Edit(edit.start - 1, edit.end + 1, ())
    near = [Edit(s, e, words) for s, e, words in gold.changes if words is not None]
    near = [other for other in near if other.touches(wide)][:_MOST_COMBINED]
    mine = outcome([edit])
    return any(
        outcome(some) == mine
        for size in range(1, len(near) + 1)
        for some in combinations(near, size)
    )

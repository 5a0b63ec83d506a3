"""The speller's tables and its ranker, from learners' real misspellings."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.explaining.word_lists import NEVER_SUGGESTED
from draftmark_error_detector.proposing.speller import SpellingEvidence, can_be_misspelt
from draftmark_error_detector.proposing.spelling_candidates import (
    SpellingCandidates,
    SpellingTables,
    letter_slips,
)
from draftmark_training.corpora.corrections import CorrectedSentence, corrected_sentences
from draftmark_training.corpora.learners import Split, read_learners
from draftmark_training.corpora.prose import read_misspellings
from draftmark_training.corpora.vocabulary_levels import read_vocabulary_levels
from draftmark_training.exporting import small_network, to_onnx
from draftmark_training.publishing import publish
from draftmark_training.workspace import Workspace

_FOLDS = 4
_LEAST_BACKGROUND_USES = 3
_LEAST_NAME_CORRECTIONS = 2


class Misspelling(NamedTuple):
    words: tuple[str, ...]
    place: int
    meant: str


def train(workspace: Workspace) -> None:
    registry = ModelRegistry(workspace.models)
    lexicon = registry.lexicon

    def read(split: Split) -> list[list[CorrectedSentence]]:
        return [
            corrected_sentences(essay, lexicon) for essay in read_learners(workspace.data, split)
        ]

    def tables_from(essays: Sequence[list[CorrectedSentence]]) -> SpellingTables:
        return _tables([s for essay in essays for s in essay], workspace, lexicon)

    def examples(
        tables: SpellingTables, essays: Sequence[list[CorrectedSentence]]
    ) -> Iterator[tuple[np.ndarray, list[bool]]]:
        evidence = SpellingEvidence(SpellingCandidates(tables, lexicon), lexicon, registry.ngrams)
        for words, place, meant in _misspellings([s for essay in essays for s in essay], lexicon):
            candidates, rows = evidence(words, place)
            if candidates:
                yield rows, [lexicon.neutral(c.text) == lexicon.neutral(meant) for c in candidates]

    # Each fold is ranked with tables from the others, as a new essay will be.
    essays = read("train")
    rows, right = zip(
        *(
            example
            for fold in range(_FOLDS)
            for example in examples(
                tables_from([e for i, e in enumerate(essays) if i % _FOLDS != fold]),
                essays[fold::_FOLDS],
            )
        ),
        strict=True,
    )
    ranker = small_network(48, passes=12).fit(np.vstack(rows), np.concatenate(right))
    tables = tables_from(essays)
    first = [
        hits[ranker.predict_proba(rows)[:, 1].argmax()]
        for rows, hits in examples(tables, read("dev"))
    ]
    publish(
        workspace.models,
        "speller",
        {"tables.json": tables, "ranker.onnx": to_onnx(ranker)},
        data=["fce-edits", "write-and-improve", "spelling", "lexicons"],
        figures={"first_suggestion_right_on_dev": round(float(np.mean(first)), 3)},
    )


def _misspellings(
    sentences: Sequence[CorrectedSentence], lexicon: Lexicon
) -> Iterator[Misspelling]:
    for sentence in sentences:
        for start, end, words in sentence.changes:
            if words and end - start == 1:
                typed, meant = sentence.words[start].lower(), " ".join(words).lower()
                if can_be_misspelt(typed) and typed not in lexicon and typed != meant:
                    yield Misspelling(sentence.words, start, meant)


def _tables(
    sentences: Sequence[CorrectedSentence], workspace: Workspace, lexicon: Lexicon
) -> SpellingTables:
    pairs = [
        (words[place].lower(), meant) for words, place, meant in _misspellings(sentences, lexicon)
    ]
    pairs += read_misspellings(workspace.data)
    misspellings: dict[str, Counter[str]] = defaultdict(Counter)
    slips: Counter[str] = Counter()
    for typed, meant in pairs:
        distance = OSA.distance(typed, meant)
        real = all(part in lexicon for part in meant.split()) and meant not in NEVER_SUGGESTED
        if meant and real and distance <= max(2, len(meant) // 2):
            misspellings[typed][meant] += 1
            slips.update(letter_slips(meant, typed) if distance <= 2 else ())

    # The only names that may be suggested are those that learners are taught or often misspell.
    corrected = Counter(meant for _, meant in pairs)
    names = {word.lower() for word in read_vocabulary_levels(workspace.data)}
    names.update(word for word, count in corrected.items() if count >= _LEAST_NAME_CORRECTIONS)
    uses = Counter(word.lower() for sentence in sentences for word in sentence.corrected)
    words = {
        word: uses[word]
        for word in [*lexicon.counts, *sorted(w for w in uses if w.endswith("'s") and uses[w] > 4)]
        if (uses[word] or lexicon.counts[word] >= _LEAST_BACKGROUND_USES)
        and (word in names or word.removesuffix("'s") not in lexicon.names or word.startswith("i'"))
        and word not in NEVER_SUGGESTED
        and word in lexicon
        and (len(word) > 1 or word in "ai")
    }
    total = sum(slips.values())
    return SpellingTables(
        words=words,
        misspellings={typed: dict(meant) for typed, meant in sorted(misspellings.items())},
        slips={slip: round(math.log(count / total), 2) for slip, count in sorted(slips.items())},
    )

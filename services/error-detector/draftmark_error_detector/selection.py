"""What to show: the features for a small calibrated model, and the choice among its favourites."""

import math
from collections.abc import Sequence

import numpy as np

from draftmark_analysis.lexicon import Lexicon
from draftmark_analysis.ngram_counts import EDGE, NgramCounts, plain_word, word_hashes
from draftmark_error_detector.candidates import Candidate, Passes
from draftmark_error_detector.edits import applied


def candidate_features(
    candidate: Candidate,
    category: str,
    passes: Passes,
    categories: Sequence[str],
    lexicon: Lexicon,
    ngrams: NgramCounts,
) -> list[float]:
    edit, steps, words = candidate.edit, candidate.steps, passes.first.words
    old = words[edit.start : edit.end]
    evidence = [step.evidence for step in steps]
    before, after = float(passes.first.wrong.sum()), float(passes.second.wrong.sum())
    tried = sum(len(c.steps) for c in passes.candidates if not c.steps[-1].second_pass)
    nearby = passes.first.wrong[max(0, edit.start - 2) : edit.end + 3]
    here = passes.first.wrong[edit.start : max(edit.end, edit.start + 1)]
    fit_before = _fit(words, edit.start, edit.end, lexicon, ngrams)
    fit_after = _fit(applied(words, [edit]), edit.start, edit.end + edit.growth, lexicon, ngrams)
    return [
        min(e.strength for e in evidence),
        math.prod(e.strength for e in evidence),
        min(e.editor for e in evidence),
        max(e.rule for e in evidence),
        max(e.rule_uses for e in evidence),
        max(e.speller for e in evidence),
        any(e.source in ("inflection", "derivation") for e in evidence),
        min(step.wrong for step in steps),
        min(step.evidence.editor / (step.wrong + 0.01) for step in steps),
        max(step.rival for step in steps),
        len(steps),
        steps[-1].second_pass,
        candidate.left_inside,
        candidate.left_beside,
        float(here.max()),
        float(nearby.sum() - here.sum()),
        (before - after) / tried,
        (before - float(here.sum())) / len(words),
        after / len(words),
        len(words),
        edit.start == 0,
        edit.end >= len(words),
        len(old),
        edit.growth,
        any(word[0].isalpha() and word not in lexicon for word in old),
        edit.start > 0 and any(word[0].isupper() and word != "I" for word in old),
        "," in edit.words,
        "," in old,
        *fit_after,
        *(new - was for new, was in zip(fit_after, fit_before, strict=True)),
        *(category == name for name in categories),
    ]


def _fit(
    words: Sequence[str], start: int, end: int, lexicon: Lexicon, ngrams: NgramCounts
) -> tuple[float, float]:
    """How familiar a stretch is in the background: its weakest pair, and its share of triples."""
    stretch = [EDGE, EDGE, *words[max(0, start - 2) : start]][-2:] + list(words[start:end])
    stretch += [*words[end : end + 2], EDGE, EDGE][:2]
    hashes = word_hashes([plain_word(word, lexicon) for word in stretch])
    weakest = ngrams.pair_strengths(hashes[1:-1]).min()
    return float(weakest), float(np.mean(ngrams.triples_seen(hashes)))


def select(
    candidates: Sequence[Candidate], confidences: Sequence[float], least: float
) -> list[tuple[Candidate, float]]:
    """The surest candidates that do not clash."""
    chosen: list[tuple[Candidate, float]] = []
    for candidate, confidence in sorted(
        zip(candidates, confidences, strict=True), key=lambda p: -p[1]
    ):
        if confidence >= least and not any(
            candidate.edit.clashes(other.edit) for other, _ in chosen
        ):
            chosen.append((candidate, confidence))
    return chosen

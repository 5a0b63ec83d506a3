"""What to show: the features for a small calibrated model, and the choice among its favourites."""

import math
from collections.abc import Iterable, Sequence

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.resources.ngram_counts import EDGE, Familiarity, plain_word
from draftmark_contract.categories import CATEGORIES
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.proposing.candidates import Candidate, Passes


def in_context(words: Sequence[str], edit: Edit, lexicon: Lexicon) -> list[list[str]]:
    """What the edit replaces, and what it puts there, each with two plain words on either side."""
    before = [EDGE, EDGE, *words[max(0, edit.start - 2) : edit.start]][-2:]
    after = [*words[edit.end : edit.end + 2], EDGE, EDGE][:2]
    return [
        [plain_word(word, lexicon) for word in (*before, *middle, *after)]
        for middle in (words[edit.start : edit.end], edit.words)
    ]


def candidate_features(
    candidate: Candidate,
    category: str,
    passes: Passes,
    lexicon: Lexicon,
    familiar: Iterable[Familiarity],
) -> list[float]:
    """`familiar` is about the two stretches that `in_context` gives."""
    edit, steps, words = candidate.edit, candidate.steps, passes.first.words
    old = words[edit.start : edit.end]
    evidence = [step.evidence for step in steps]
    before, after = float(passes.first.wrong.sum()), float(passes.second.wrong.sum())
    tried = sum(len(c.steps) for c in passes.candidates if not c.steps[-1].second_pass)
    nearby = passes.first.wrong[max(0, edit.start - 2) : edit.end + 3]
    here = passes.first.wrong[edit.start : max(edit.end, edit.start + 1)]
    fit_before, fit_after = map(_fit, familiar)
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
        *(category == name for name in CATEGORIES),
    ]


def _fit(familiar: Familiarity) -> tuple[float, float]:
    """A stretch's weakest pair, and its share of familiar triples."""
    seen = familiar.triples_seen.tolist()
    return min(familiar.pair_strengths[1:-1].tolist()), sum(seen) / len(seen)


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

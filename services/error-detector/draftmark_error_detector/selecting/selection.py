"""The features from which the selector judges a candidate correction."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.resources.ngram_counts import EDGE, Familiarity, plain_word
from draftmark_contract.categories import CATEGORIES
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining.case import Explanation
from draftmark_error_detector.proposing.candidates import Candidate, Passes
from draftmark_error_detector.selecting.feature_scaling import scaled_names


def in_context(words: Sequence[str], edit: Edit, lexicon: Lexicon) -> list[list[str]]:
    """What the edit replaces, and what it puts there, each with two plain words on either side."""
    before = [EDGE, EDGE, *words[max(0, edit.start - 2) : edit.start]][-2:]
    after = [*words[edit.end : edit.end + 2], EDGE, EDGE][:2]
    return [
        [plain_word(word, lexicon) for word in (*before, *middle, *after)]
        for middle in (words[edit.start : edit.end], edit.words)
    ]


class CandidateFeatures(NamedTuple):
    weakest_step: float
    all_steps: float
    editor: float
    mined_rule: float
    mined_rule_uses: int
    speller: float
    by_morphology: bool
    homophone_gain: float
    by_word_rule: bool
    has_lesson: bool
    wrong: float
    editor_share: float
    rival: float
    steps: int
    second_pass: bool
    left_inside: float
    left_beside: float
    wrong_here: float
    wrong_nearby: float
    gain_per_edit: float
    wrong_elsewhere: float
    wrong_after: float
    sentence_length: int
    at_start: bool
    at_end: bool
    words_replaced: int
    growth: int
    non_word: bool
    capitalised: bool
    adds_comma: bool
    removes_comma: bool
    weakest_pair: float
    familiar_triples: float
    weakest_pair_gain: float
    familiar_triples_gain: float


SELECTOR_FEATURES = scaled_names(
    [*CandidateFeatures._fields, *(f"category {name}" for name in CATEGORIES)]
)


def candidate_features(
    candidate: Candidate,
    why: Explanation,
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
    (pair_before, triples_before), (pair, triples) = map(_fit, familiar)
    features = CandidateFeatures(
        weakest_step=candidate.strength,
        all_steps=math.prod(e.strength for e in evidence),
        editor=min(e.editor for e in evidence),
        mined_rule=max(e.rule for e in evidence),
        mined_rule_uses=max(e.rule_uses for e in evidence),
        speller=max(e.speller for e in evidence),
        by_morphology=any(e.source in ("inflection", "derivation") for e in evidence),
        homophone_gain=max(e.homophone_gain for e in evidence),
        by_word_rule=any(e.word_rule for e in evidence),
        has_lesson=why.lesson is not None,
        wrong=min(step.wrong for step in steps),
        editor_share=min(step.evidence.editor / (step.wrong + 0.01) for step in steps),
        rival=max(step.rival for step in steps),
        steps=len(steps),
        second_pass=steps[-1].second_pass,
        left_inside=candidate.left_inside,
        left_beside=candidate.left_beside,
        wrong_here=float(here.max()),
        wrong_nearby=float(nearby.sum() - here.sum()),
        gain_per_edit=(before - after) / tried,
        wrong_elsewhere=(before - float(here.sum())) / len(words),
        wrong_after=after / len(words),
        sentence_length=len(words),
        at_start=edit.start == 0,
        at_end=edit.end >= len(words),
        words_replaced=len(old),
        growth=edit.growth,
        non_word=any(word[0].isalpha() and word not in lexicon for word in old),
        capitalised=edit.start > 0 and any(word[0].isupper() and word != "I" for word in old),
        adds_comma="," in edit.words,
        removes_comma="," in old,
        weakest_pair=pair,
        familiar_triples=triples,
        weakest_pair_gain=pair - pair_before,
        familiar_triples_gain=triples - triples_before,
    )
    return [*features, *(why.category == name for name in CATEGORIES)]


def _fit(familiar: Familiarity) -> tuple[float, float]:
    """A stretch's weakest pair, and its share of familiar triples."""
    seen = familiar.triples_seen.tolist()
    return min(familiar.pair_strengths[1:-1].tolist()), sum(seen) / len(seen)

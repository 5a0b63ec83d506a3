"""A learner's essay with only one aspect corrected, to test what each trait means."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Literal

from draftmark_analysis.resources.lexicon import SLOTS, Lexicon
from draftmark_training.corpora.learners import GoldEdit, LearnerEssay

Aspect = Literal["grammar", "conventions"]

ASPECTS: tuple[Aspect, ...] = ("grammar", "conventions")
_FUNCTION_WORDS = frozenset(
    """a an the this that these those some any much many my your his her its our their i me you he
    him she it we us they them who which what there am is are was were be been being do does did
    don't doesn't didn't have has had will would can could should must not to of in on at for with
    by from about into as than more most since during""".split()  # noqa: SIM905
)
_LEAST_LIKENESS = 0.6


def edits_of(aspect: Aspect, essay: LearnerEssay, lexicon: Lexicon) -> list[GoldEdit]:
    return [
        edit
        for edit in essay.edits
        if edit.replacement is not None
        and _aspect(essay.text[edit.start : edit.end], edit.replacement, lexicon) == aspect
    ]


def corrected(aspect: Aspect, essay: LearnerEssay, lexicon: Lexicon) -> str:
    """For conventions, that is the spelling and the spacing."""
    text = with_corrections(essay.text, edits_of(aspect, essay, lexicon))
    if aspect == "conventions":
        text = re.sub(r"(?<=\w) +(?=[,.;:!?])", "", text)
        text = re.sub(r"(?<=[a-z]{2}[,.!?])(?=[A-Za-z])", " ", text)
    return text


def with_corrections(text: str, edits: Iterable[GoldEdit]) -> str:
    """FCE's insertions and deletions carry no spacing, so it is mended around them."""
    limit = len(text)
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2], reverse=True):
        if replacement is None or end > limit:
            continue
        before, after, limit = text[:start], text[end:], start
        if start == end and replacement[:1].isalnum():
            replacement = " " * before[-1:].isalnum() + replacement
            replacement += " " * (after[:1].isalnum() and replacement[-1] != " ")
        elif not replacement[:1].isalnum() and not (replacement or after)[:1].isalnum():
            before = before.removesuffix(" ")
            replacement += " " * (replacement[-1:] in tuple(",.;:!?") and after[:1].isalnum())
        text = before + replacement + after
    return text


def _aspect(written: str, meant: str, lexicon: Lexicon) -> Aspect | None:
    old, new = (re.findall(r"[a-z']+", side.lower()) for side in (written, meant))
    if old == new:
        return None
    if "".join(old) == "".join(new):
        return "conventions"

    def lemmas(words: list[str]) -> list[set[str]]:
        content = (word for word in words if word not in _FUNCTION_WORDS)
        return [{lexicon.lemma(word, word_class) for word_class in SLOTS} for word in content]

    if not all(word in lexicon for word in old):
        alike = SequenceMatcher(None, " ".join(old), " ".join(new)).ratio() >= _LEAST_LIKENESS
        return "conventions" if alike else None
    before, after = lemmas(old), lemmas(new)
    same_words = len(before) == len(after) and all(map(set.intersection, before, after))
    return "grammar" if same_words or sorted(old) == sorted(new) else None

"""Linking words, word form, word order, and whatever has no better reason."""

from os.path import commonprefix

from rapidfuzz.distance import OSA

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation

_SHORTEST_STEM = 4
_PARTICLES = frozenset({"up", "down", "off", "on", "out", "away", "back"})


def ago(case: Case) -> Explanation | None:
    if "ago" in case.new and "ago" not in case.old and {"before", "since", "for"} & {*case.old}:
        return case.by_topic("ago", phrase=case.phrase(2 * (len(case.new) == 1), 0))
    return None


def order(case: Case) -> Explanation | None:
    if not case.is_reordering:
        return None
    if "enough" in (case.old[0], case.old[-1]) and len(case.old) == 2:
        return case.by_topic("enough", phrase=case.phrase(0, 0))
    if len(case.old) == 2 and case.old[0] in _PARTICLES and case.old[1] in lists.PRONOUNS:
        return case.by_topic("particle_order", p=case.old[0], phrase=case.phrase(1, 0))
    first, last = case.node(case.start), case.node(case.end - 1)
    reason = "other"
    if case.new[0] in lists.ADVERBS_BEFORE_VERB and first.word_class == "VERB":
        reason = "adverb"
    elif case.new[-1] in lists.ADVERBS_BEFORE_VERB and case.new[0] in lists.AUXILIARIES:
        reason = "adverb_after_helper"
    elif first.word_class == "NOUN" and last.word_class == "ADJ":
        reason = "adjective"
    elif last.relation == "obj" and case.node(case.start - 1).word_class == "VERB":
        reason = "object"
    adverb = case.edit.words[0 if reason == "adverb" else -1]
    return case.because("word_order", f"order.{reason}", adverb=adverb)


def repetition(case: Case) -> Explanation | None:
    if not case.new and case.was in (case.before, case.after):
        return case.because("extra_word", "extra.repeated")
    return None


def links(case: Case) -> Explanation | None:
    changed = {*case.old, *case.new} - {","}
    earlier = {word.lower() for word in case.words[: case.start]}
    if changed == {"but"} and "but" in case.old and earlier & {"although", "though"}:
        return case.because("linking_word", "linking.although")
    opener = case.words[0].lower()
    if changed == {"so"} and "so" in case.old and opener in ("because", "since", "as"):
        return case.by_topic("although_but", c=case.words[0])
    if {"despite", "although"} == changed or (changed == {"of"} and case.before == "because"):
        return case.because("linking_word", "linking.clause_or_noun", phrase=case.phrase(1, 2))
    if not (changed <= lists.LINKING_WORDS | {"that", "as"} and changed - {"that"}) and not (
        changed == {"that"} and case.node(case.start - 1).word_class != "NOUN"
    ):
        return None
    reason = "linking.other" if case.old and case.new else _missing_or_extra(case)
    return case.because("linking_word", reason)


def word_form(case: Case) -> Explanation | None:
    if len(case.old) != 1 or len(case.new) != 1:
        return None
    was, now, node = case.was, case.now, case.node(case.start)
    head = case.head(node)
    if _adverb_of(was, now):
        sure = head and head.word_class in ("VERB", "ADJ") and case.is_settled(head.token)
        reason = "form.adverb" if sure else "form.an_adverb"
        return case.because("word_form", reason, head=head.word if head else "")
    if _adverb_of(now, was):
        return case.because("word_form", "form.adjective")
    stem = len(commonprefix([was, now]))
    if stem >= max(_SHORTEST_STEM, min(len(was), len(now)) - 2) and OSA.distance(was, now) > 1:
        return case.because("word_form", "form.other")
    return None


def _adverb_of(adjective: str, adverb: str) -> bool:
    regular = (adjective + "ly", adjective[:-1] + "ily", adjective[:-1] + "y", adjective + "ally")
    return (adverb in regular and adverb.endswith("ly")) or (adjective, adverb) == ("good", "well")


def _missing_or_extra(case: Case) -> str:
    return "missing.other" if case.new else "extra.other"


def anything_else(case: Case) -> Explanation:
    if (not case.old and case.now in lists.FORMS_OF_BE) or case.is_contraction_of(case.now):
        return case.because("missing_word", "missing.be")
    if not case.old or not case.new:
        return case.because("missing_word" if case.new else "extra_word", _missing_or_extra(case))
    is_like = OSA.distance(case.was, case.now) == 1 or sorted(case.was) == sorted(case.now)
    if len(case.was) > 1 and case.was.isalpha() and is_like:
        return case.because("confused_words", "confused.other")
    return case.because("word_choice", "choice.other", phrase=case.noun_phrase(before=1))

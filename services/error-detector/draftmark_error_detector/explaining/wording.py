"""Prepositions, pronouns, linking words, word form, word order and word choice."""

import re
from os.path import commonprefix

from rapidfuzz.distance import OSA

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation

_FREQUENCY_ADVERBS = frozenset(
    {"always", "usually", "often", "never", "also", "really", "sometimes"}
)
_SUBJECTS = frozenset({"i", "you", "he", "she", "it", "we", "they", "there"})
_SHORTEST_STEM = 4


def order(case: Case) -> Explanation | None:
    if sorted(case.old) != sorted(case.new):
        return None
    first = case.node(case.start)
    if (
        case.new[0] in _FREQUENCY_ADVERBS
        and first.word_class == "VERB"
        and case.old[0] not in lists.FORMS_OF_BE
    ):
        return case.because("word_order", "order.adverb", adverb=case.edit.words[0])
    return case.because("word_order", "order.other")


def repetition(case: Case) -> Explanation | None:
    if not case.new and case.was in (case.before, case.after):
        return case.because("extra_word", "extra.repeated")
    if (
        not case.new
        and case.was in ("more", "most")
        and case.node(case.end).tag[-1] in "RS"
        and case.node(case.end).word_class in ("ADJ", "ADV")
    ):
        return case.because("extra_word", "extra.comparison")
    return None


def prepositions(case: Case) -> Explanation | None:
    if not {*case.old, *case.new} <= lists.PREPOSITIONS:
        return None
    reason = "other" if case.old and case.new else "missing" if case.new else "extra"
    after, next_after = case.after, case.lower(case.end + 1)
    if case.now == "on" and after.removesuffix("s") in lists.DAYS:
        reason = "day"
    elif case.now == "in" and (
        after in lists.MONTHS | lists.SEASONS or re.fullmatch(r"(19|20)\d\d", after)
    ):
        reason = "period" if case.node(case.end).relation != "compound" else reason
    elif (
        case.now == "at"
        and after[:1].isdigit()
        and (":" in after or re.match(r"o'c|[ap]\.?m", next_after))
    ):
        reason = "clock"
    phrase = case.noun_phrase(before=reason in ("other", "missing", "extra"))
    return case.because("preposition", f"preposition.{reason}", phrase=phrase)


def pronouns_and_links(case: Case) -> Explanation | None:
    changed = {*case.old, *case.new}
    if (changed <= lists.LINKING_WORDS | {"that", "as", ","} and changed - {"that", ","}) or (
        changed == {"that"} and (not case.old or case.node(case.start).word_class == "SCONJ")
    ):
        category, replaced = "linking_word", "linking.other"
    elif changed <= lists.PRONOUNS | lists.DETERMINERS - lists.ARTICLES and changed & (
        lists.PRONOUNS | {"this", "these"}
    ):
        category, replaced = "pronoun", "pronoun.other"
    else:
        return None
    if case.old and case.new:
        person = (case.was, case.now) == ("which", "who")
        return case.because(category, "pronoun.person" if person else replaced)
    if (
        case.now in _SUBJECTS
        and case.after
        and case.node(case.end).tag in ("VBZ", "VBP", "VBD", "MD")
    ):
        return case.because(category, "pronoun.subject")
    return case.because(category, "missing.other" if case.new else "extra.other")


def word_form(case: Case) -> Explanation | None:
    if len(case.old) != 1 or len(case.new) != 1:
        return None
    was, now, node = case.was, case.now, case.node(case.start)
    head = case.head(node)
    if (
        _adverb_of(was, now)
        and head
        and head.word_class in ("VERB", "ADJ")
        and case.is_settled(head.token)
        and node.relation in ("advmod", "amod", "xcomp")
    ):
        return case.because("word_form", "form.adverb", head=head.word)
    if _adverb_of(now, was):
        return case.because("word_form", "form.adjective")
    forms = case.lexicon.paradigm(was, "adjective") or []
    if now in forms[1:2] and "than" in case.words[case.end : case.end + 4]:
        return case.because("word_form", "form.comparative")
    stem = len(commonprefix([was, now]))
    if (
        now in forms
        or _adverb_of(was, now)
        or stem >= max(_SHORTEST_STEM, min(len(was), len(now)) - 2)
    ):
        return case.because("word_form", "form.other")
    return None


def _adverb_of(adjective: str, adverb: str) -> bool:
    regular = (adjective + "ly", adjective[:-1] + "ily", adjective[:-1] + "y", adjective + "ally")
    return (adverb in regular and adverb.endswith("ly")) or (adjective, adverb) == ("good", "well")


def anything_else(case: Case) -> Explanation:
    if not case.old:
        return case.because(
            "missing_word", "missing.be" if case.now in lists.FORMS_OF_BE else "missing.other"
        )
    if not case.new:
        return case.because("extra_word", "extra.other")
    if len(case.was) > 1 and case.was.isalpha() and OSA.distance(case.was, case.now) == 1:
        return case.because("confused_words", "confused.other")
    return case.because("word_choice", "choice.other", phrase=case.noun_phrase(before=1))

"""Edits of several words that change how one verb follows another."""

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation

_SUGGESTING = frozenset({"suggest", "propose", "recommend", "insist", "demand"})


def verb_patterns(case: Case) -> Explanation | None:
    if not case.old or not case.new or not case.before:
        return None
    before, verb = case.words[case.start - 1], case.lemma(case.before)
    if case.before in lists.MODALS:
        adds_have = case.new[0] == "have" and "to" not in case.new and len(case.new) > len(case.old)
        if (case.was, case.now) == ("of", "have") or (adds_have and verb not in ("will", "won't")):
            return case.by_topic("modal_have", x=before, phrase=case.phrase(1, len(case.new) == 1))
        if case.was in lists.MODALS and case.new[-1] == "to":
            return case.by_topic("two_modals")
    if case.old[0] == "that" and "to" in case.new[1:] and verb in lists.TAKE_OBJECT_AND_TO:
        return case.by_topic("object_to", x=before)
    if verb in _SUGGESTING and case.old[-1] == "to" and "to" not in case.new:
        return case.by_topic("suggest")
    if len(case.old) == len(case.new) == 2 and case.lemma(case.old[1]) == case.lemma(case.new[1]):
        was, now = case.old[0], case.new[0]
        if was == "to" and now in lists.PREPOSITIONS and "gerund" in case.slots(case.new[1]):
            if case.node(case.start - 1).word_class in ("VERB", "ADJ"):
                return case.by_topic("gerund_preposition", x=before)
            return case.because("verb_form", "verb.after_preposition", before=now)
        if now == "to" and was in ("of", "in", "on") and "base" in case.slots(case.new[1]):
            return case.by_topic("verb_to", x=before)
    return None

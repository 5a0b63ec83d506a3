"""Negatives, passives and comparisons."""

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation

_UNDONE = {
    "no": "any", "nothing": "anything", "nobody": "anybody", "nowhere": "anywhere", "never": "ever",
    "none": "any", "neither": "either", "no one": "anyone", "nor": "or",
}  # fmt: skip
_DEGREES = ("more", "most")


def negatives(case: Case) -> Explanation | None:
    elsewhere = (*case.words[: case.start], *case.words[case.end :])
    was_negative, is_negative = (any(map(lists.is_negative, side)) for side in (case.old, case.new))
    undone = was_negative and not is_negative
    if undone and "unless" in map(str.lower, case.words[: case.start][-4:]):
        return case.by_topic("unless_not", phrase=case.phrase(3, 1))
    if any(map(lists.is_negative, elsewhere)):
        only_helper = undone and lists.AUXILIARIES.issuperset((*case.old, *case.new))
        if _UNDONE.get(case.was) == case.now or only_helper or (undone and not case.new):
            return case.because("negation", "negation.double", phrase=case.phrase(2, 1))
        if case.was.startswith("some") and case.now == case.was.replace("some", "any"):
            return case.by_topic("some_any")
    if was_negative and is_negative and (found := _other_negative(case)):
        return found
    if {case.was, case.after} == {"will", "not"} or "gerund" in case.slots(
        case.old[-1] if case.old else ""
    ):
        return None
    if (
        case.new
        and case.new[0] in lists.FORMS_OF_DO
        and lists.FORMS_OF_DO.isdisjoint(case.old)
        and any(map(lists.is_negative, (*case.old, case.after)))
        and any(map(lists.is_negative, (*case.new, case.after)))
    ):
        return case.because("negation", "negation.do", phrase=case.phrase(1, 2))
    if (case.was, case.now) == ("not", "no"):
        return case.because("negation", "negation.no", phrase=case.noun_phrase())
    return None


def _other_negative(case: Case) -> Explanation | None:
    if case.new[:2] == ("not", "to") and {*case.old} & {"don't", "no", "do"}:
        return case.because("negation", "negation.infinitive", phrase=case.phrase(1, 1))
    if (case.was, case.now) == ("no", "not"):
        return case.by_topic("negative_not")
    helper = case.new[0]
    if helper in lists.MODALS | lists.FORMS_OF_BE and len(case.old) > 1:
        kept = case.old[-1]
        if kept in lists.AUXILIARIES and helper.startswith(kept) and lists.is_negative(case.old[0]):
            return case.by_topic("negative_modal", x=kept)
    if case.was in lists.FORMS_OF_DO and helper in lists.FORMS_OF_BE:
        return case.by_topic("negative_be")
    return None


def forms_of_be(case: Case) -> Explanation | None:
    """A form of "be" that is missing before a verb, or that should not be there."""
    if len(case.old) == 2 and case.old[0] in lists.FORMS_OF_BE and len(case.new) == 1:
        lemma, slots = case.lemma(case.now), case.slots(case.old[1], case.now)
        if slots & {"base", "third"} and "participle" not in slots:
            return case.because("verb_form", "verb.extra_be", verb=case.now)
        if "participle" in slots and lemma in lists.INTRANSITIVE:
            return case.because("passive", "passive.none", verb=lemma)
    place = case.end
    while place < len(case.words) - 1 and case.node(place).word_class in ("ADV", "PART"):
        if case.lower(place) == "to":
            return None
        place += 1
    verb, slots = case.lower(place), case.slots(case.lower(place))
    added = (not case.old and case.now in lists.FORMS_OF_BE) or case.is_contraction_of(case.now)
    dropped = (not case.new and case.was in lists.FORMS_OF_BE) or case.is_contraction_of(case.was)
    phrase = case.phrase(1, place - case.end + 1)
    if added and "gerund" in slots and case.node(place).word_class == "VERB":
        return case.because("verb_form", "verb.be_before_ing", phrase=phrase)
    if added and "participle" in slots and case.node(place).tag in ("VBN", "VBD"):
        return case.because("passive", "passive.be", phrase=phrase)
    if dropped and verb in lists.MODALS:
        return case.because("verb_form", "verb.extra_be", verb=case.words[place], phrase=phrase)
    if dropped and slots and "gerund" not in slots:
        lemma = case.lexicon.lemma(verb, "verb")
        if "participle" in slots and verb != lemma and lemma in lists.INTRANSITIVE:
            return case.because("passive", "passive.none", verb=lemma, phrase=phrase)
        has_object = case.node(place + 1).word_class in ("DET", "PRON")
        if "participle" in slots and not (
            has_object or lemma in lists.INTRANSITIVE | lists.STATE_VERBS
        ):
            return case.because("verb_form", "extra.other", phrase=phrase)
        return case.because("verb_form", "verb.extra_be", verb=case.words[place], phrase=phrase)
    return None


def invented_comparisons(case: Case) -> Explanation | None:
    """A long adjective with an ending: "usefuler"."""
    if len(case.old) != 1 or len(case.new) != 2 or case.new[0] not in _DEGREES:
        return None
    invented = case.was.startswith(case.new[1][:-1]) and case.was.endswith(("er", "est"))
    return case.by_topic("invented_comparative") if invented else None


def comparisons(case: Case) -> Explanation | None:
    compares = bool(case.after) and case.node(case.end).tag in ("JJR", "RBR")
    if (case.was, case.now) == ("very", "much") and compares:
        return case.by_topic("much_comparative")
    if (case.was, case.now) == ("", "the") and compares and case.before in (",", ""):
        return case.by_topic("the_the", phrase=case.phrase(0, 2))
    if case.before == case.after == "as" and _degree(case, case.was):
        return case.because("comparison", "comparison.as")
    if not case.new and case.was in _DEGREES and _degree(case, case.after):
        return case.because("comparison", f"comparison.double_{_degree(case, case.after)}")
    if len(case.new) == 1 and (degree := _degree(case, case.now)) and case.old:
        forms = case.lexicon.paradigm(case.now, "adjective") or []
        if case.old[-1] in forms or case.was in ("good", "bad"):
            if len(case.old) == 2 and case.old[0] in _DEGREES:
                return case.because("comparison", f"comparison.short_{degree}", lemma=forms[0])
            if len(case.old) == 1 and degree == "superlative":
                return case.because("comparison", "comparison.superlative")
            if len(case.old) == 1 and "than" in case.words[case.end :]:
                return case.because("comparison", "form.comparative")
    if case.new[:1] == ("more",) and "than" in case.words[case.end :] and case.was != "much":
        return case.because("comparison", "comparison.more", phrase=case.phrase(0, not case.old))
    earlier = [word.lower() for word in case.words[max(0, case.start - 5) : case.start]]
    if case.now == "than" and case.was != "then":
        if any(word in ("more", "less") or _degree(case, word) for word in earlier):
            return case.because("comparison", "comparison.than")
    elif case.now == "as" and _compares_equals(case, earlier):
        return case.because("comparison", "comparison.as", phrase=case.phrase(2, 2))
    return None


def _compares_equals(case: Case, earlier: list[str]) -> bool:
    if case.was in ("than", "like", "that") and {"as", "same", "so"} & {*earlier}:
        return True
    return bool({"as", "same"} & {*earlier[-3:], case.lower(case.end + 1)})


def _degree(case: Case, word: str) -> str:
    """ "comparative" or "superlative" if the word is one."""
    forms = case.lexicon.paradigm(word, "adjective") or []
    if word in ("better", "worse", *forms[1:2]):
        return "comparative"
    return "superlative" if word in ("best", "worst", *forms[2:]) else ""

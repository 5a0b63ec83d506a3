"""Questions, negatives, passives and comparisons."""

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation

_ASKS = frozenset({"what", "where", "when", "why", "how", "who", "which", "if", "whether"})
_UNDONE = {
    "no": "any", "nothing": "anything", "nobody": "anybody", "nowhere": "anywhere", "never": "ever",
    "none": "any", "neither": "either", "no one": "anyone", "nor": "or",
}  # fmt: skip
_DEGREES = ("more", "most")


def questions(case: Case) -> Explanation | None:
    words = [word.lower() for word in case.words]
    if (
        words[-1] == "?"
        and words[-4:-3] == [","]
        and words[-2] in lists.SUBJECTS
        and case.start >= len(words) - 3
        and case.end < len(words)
    ):
        return case.because("question", "question.tag", phrase=case.phrase(1, 1))
    had, has = (bool(side) and side[0] in lists.AUXILIARIES for side in (case.old, case.new))
    asker = max((at for at in range(case.start)[-4:] if words[at] in _ASKS), default=None)
    moved = sorted(case.old) == sorted(case.new)
    if has and not had and (words[-1] == "?" or (asker == 0 and words[0] not in ("if", "when"))):
        if moved and len(case.old) > 1 and not lists.ADVERBS_BEFORE_VERB & {*case.old}:
            return case.because("question", "question.order")
        subject = case.node(case.start)
        if case.new[0] in lists.FORMS_OF_DO and subject.word_class not in ("VERB", "PART"):
            return case.because("question", "question.do", phrase=case.phrase(0, 2))
    if had and not has and asker and not lists.ADVERBS_BEFORE_VERB & {*case.old}:
        subject_follows = case.node(case.start + 1).word_class in ("PRON", "DET", "NOUN", "PROPN")
        if subject_follows and (moved or case.old[0] in ("do", "does", "did")):
            return case.because("question", "question.indirect", phrase=case.phrase(1, 2))
    return None


def negatives(case: Case) -> Explanation | None:
    elsewhere = (*case.words[: case.start], *case.words[case.end :])
    if any(map(lists.is_negative, elsewhere)) and (
        _UNDONE.get(case.was) == case.now or (not case.new and lists.is_negative(case.was))
    ):
        return case.because("negation", "negation.double", phrase=case.phrase(2, 1))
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


def forms_of_be(case: Case) -> Explanation | None:
    """A form of "be" that is missing before a verb, or that should not be there."""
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
    if dropped and slots and "gerund" not in slots:
        lemma = case.lexicon.lemma(verb, "verb")
        if "participle" in slots and verb != lemma and lemma in lists.INTRANSITIVE:
            return case.because("passive", "passive.none", verb=lemma, phrase=phrase)
        if "participle" in slots and lemma not in lists.INTRANSITIVE | lists.STATE_VERBS:
            return case.because("verb_form", "extra.other", phrase=phrase)
        return case.because("verb_form", "verb.extra_be", verb=case.words[place], phrase=phrase)
    return None


def comparisons(case: Case) -> Explanation | None:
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
    elif case.now == "as" and {"as", "same"} & {*earlier[-3:], case.lower(case.end + 1)}:
        return case.because("comparison", "comparison.as", phrase=case.phrase(2, 2))
    return None


def _degree(case: Case, word: str) -> str:
    """ "comparative" or "superlative" if the word is one."""
    forms = case.lexicon.paradigm(word, "adjective") or []
    if word in ("better", "worse", *forms[1:2]):
        return "comparative"
    return "superlative" if word in ("best", "worst", *forms[2:]) else ""

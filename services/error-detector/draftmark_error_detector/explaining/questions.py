"""Direct and indirect questions, and question tags."""

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation

_ASKS = lists.QUESTION_WORDS | {"if", "whether"}
_NOUN_PHRASE = ("PRON", "DET", "NOUN", "PROPN")
_REPORTING = frozenset({"ask", "know", "wonder", "tell", "remember", "sure", "check", "see"})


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
    if lists.ADVERBS_BEFORE_VERB & {*case.old} and case.is_reordering and len(case.old) == 2:
        return None
    asker = max((at for at in range(case.start)[-5:] if words[at] in _ASKS), default=None)
    opens_question = asker == 0 and words[0] not in ("if", "when")
    if (words[-1] == "?" or opens_question) and (found := _direct(case)):
        return found
    return _indirect(case, asker)


def _direct(case: Case) -> Explanation | None:
    old, new = (side[0] if side else "" for side in (case.old, case.new))
    had, has = old in lists.AUXILIARIES, new in lists.AUXILIARIES
    earlier = [case.node(place) for place in range(case.start)]
    verbs = [node.word.lower() for node in earlier if node.word_class in ("VERB", "AUX")]
    if case.is_reordering and len(case.old) > 1:
        if has and not had:
            return case.because("question", "question.order")
        if case.before in lists.AUXILIARIES and len(verbs) == 1 and case.slots(old):
            return case.because("question", "question.main_verb", phrase=case.phrase(1, 0))
        return None
    phrase = case.phrase(0, 2 if len(case.new) < 2 else 0)
    opens = not verbs or case.before in (",", "and", "but", "so")
    subject_follows = case.node(case.end).word_class in _NOUN_PHRASE
    if new in lists.FORMS_OF_DO and old not in lists.FORMS_OF_DO | lists.MODALS:
        inverted = len(case.new) > 2 and case.lemma(old) == case.new[-1]
        replaces_be = old in lists.FORMS_OF_BE and opens and subject_follows
        if inverted or replaces_be or (not had and _is_at_subject(case)):
            return case.because("question", "question.do", phrase=phrase)
    if not opens or any(
        node.relation.startswith("nsubj") and node.tag[0] != "W" for node in earlier
    ):
        return None
    if old in lists.FORMS_OF_DO and new not in lists.FORMS_OF_DO:
        if new in lists.MODALS and new in case.old:
            return case.by_topic("modal_question", x=new)
        if new in lists.FORMS_OF_BE:
            return case.by_topic("question_be", phrase=phrase)
        if case.start and not has and case.node(case.start + 1).word_class == "VERB":
            return case.by_topic("subject_question", phrase=case.phrase(2, 1))
    if has and not case.old and subject_follows and all(n.tag[0] == "W" for n in earlier[:1]):
        return case.because("question", "question.helper", phrase=case.phrase(1, 2))
    return None


def _is_at_subject(case: Case) -> bool:
    return case.node(case.start).word_class not in ("VERB", "PART")


def _indirect(case: Case, asker: int | None) -> Explanation | None:
    if not case.old or case.old[0] not in lists.AUXILIARIES:
        return None
    if case.new[:1] in (("if",), ("whether",)) and len(case.new) > 1:
        return case.by_topic("reported_question", phrase=case.phrase(0, 0))
    has = bool(case.new) and case.new[0] in lists.AUXILIARIES
    reported = not _REPORTING.isdisjoint(map(case.lemma, map(str.lower, case.words[: case.start])))
    if has or not (asker or (reported and case.is_reordering)):
        return None
    subject_follows = case.node(case.start + 1).word_class in _NOUN_PHRASE
    if subject_follows and (case.is_reordering or case.old[0] in ("do", "does", "did")):
        return case.because(
            "question", "question.indirect", phrase=case.phrase(1, 2 * (not case.new))
        )
    return None

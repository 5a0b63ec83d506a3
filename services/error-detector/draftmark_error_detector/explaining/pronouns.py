"""Personal and relative pronouns, and the subjects "it" and "there"."""

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation

_OBJECT_OF = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_RELATIVES = frozenset({"who", "which", "that", "whose", "whom", "where", "what"})
_TENSED = ("VBZ", "VBP", "VBD", "MD")


def there_is(case: Case) -> Explanation | None:
    """The subject "there" is put in, or "be" takes the place of "have" after it."""
    ahead = (*case.new[1:], case.after, case.lower(case.end + 1))
    put_in = case.new[:1] == ("there",) and "there" not in case.old
    put_in = put_in and not lists.FORMS_OF_BE.isdisjoint(ahead[:2])
    follows = "there" in (case.before, case.lower(case.start - 2))
    if put_in or (follows and case.was in lists.FORMS_OF_HAVE and case.now in lists.FORMS_OF_BE):
        return case.by_topic("there_is", phrase=case.phrase(follows, 2))
    return None


def pronouns(case: Case) -> Explanation | None:
    changed = {*case.old, *case.new}
    if case.now in lists.POSSESSIVES - {"her"} and case.was in lists.PRONOUNS:
        return case.because("determiner", "determiner.possessive", phrase=case.noun_phrase())
    if case.now == "yours" and case.after in ("sincerely", "faithfully"):
        return case.because("pronoun", "pronoun.yours", phrase=case.phrase(0, 1))
    if not changed <= lists.PRONOUNS | _RELATIVES | lists.DETERMINERS - lists.ARTICLES:
        return None
    if not changed & (lists.PRONOUNS | {"this", "these"}):
        return None
    if case.now in _RELATIVES and changed <= _RELATIVES and (found := _relative(case)):
        return found
    after_noun = case.start > 0 and case.node(case.start - 1).word_class in ("NOUN", "PROPN")
    verb_follows = case.node(case.end).tag in _TENSED
    if _OBJECT_OF.get(case.was) == case.now:
        reason = "pronoun.object"
    elif _OBJECT_OF.get(case.now) == case.was:
        reason = "pronoun.as_subject"
    elif case.old and case.new:
        reason = "pronoun.other"
    elif case.now in lists.SUBJECTS and verb_follows:
        reason = "pronoun.subject"
    elif case.now in lists.SUBJECTS and case.before in lists.AUXILIARIES and _lacks_subject(case):
        return case.because("pronoun", "pronoun.subject", next=case.words[case.start - 1])
    elif (
        case.was in lists.SUBJECTS and verb_follows and (after_noun or case.before in ("i", "this"))
    ):
        reason = "pronoun.second_subject"
    elif case.was in ("it", *_OBJECT_OF.values()) and _in_relative_clause(case):
        reason = "pronoun.repeated"
    elif case.now == "it" and case.before and case.node(case.start - 1).word_class == "VERB":
        reason = "pronoun.needs_object"
    else:
        reason = "missing.other" if case.new else "extra.other"
    return case.because("pronoun", reason)


def _lacks_subject(case: Case) -> bool:
    return case.before in lists.FORMS_OF_BE or case.node(case.end).word_class == "VERB"


def _in_relative_clause(case: Case) -> bool:
    return case.clause_of(case.start).relation == "acl:relcl"


def _relative(case: Case) -> Explanation | None:
    if not case.start:
        return None
    before = case.node(case.start - 1)
    if case.now in ("whom", "which") and case.old and before.word_class == "ADP":
        return case.by_topic("after_preposition") if case.was in ("who", "that") else None
    if case.was == "that" and case.before == "," and case.now in ("who", "which"):
        return case.by_topic("comma_that")
    if case.now == "whose":
        return case.by_topic("whose")
    if (case.was, case.now) == ("which", "who"):
        return case.because("pronoun", "pronoun.person")
    if (case.was, case.now) == ("who", "which"):
        return case.by_topic("who")
    if {case.was, case.now} == {"what", "that"}:
        return case.by_topic("what_that")
    if before.word_class in ("NOUN", "PROPN") or case.before.endswith(("thing", "one", "those")):
        return case.because("pronoun", "pronoun.relative")
    return None

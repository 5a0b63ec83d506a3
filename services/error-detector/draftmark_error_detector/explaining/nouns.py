"""Number, articles and other determiners."""

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.proposing.sounds import article_before

# A determiner for one thing or for an amount, and its partner for several things.
_BY_NUMBER = {"this": "these", "that": "those", "another": "other"}
_BY_COUNTABILITY = {"much": "many", "little": "few", "less": "fewer"}


def number(case: Case) -> Explanation | None:
    if len(case.old) != 1 or len(case.new) != 1 or case.was in lists.DETERMINERS | lists.PRONOUNS:
        return None
    forms = case.lexicon.paradigm(case.now, "noun") or case.lexicon.paradigm(case.was, "noun") or []
    neutral = case.lexicon.neutral
    if {neutral(case.was), neutral(case.now)} != set(map(neutral, forms)):
        return None
    if case.now in lists.UNCOUNTABLE:
        return case.because("noun_number", "number.uncountable")
    plural = neutral(case.now) == neutral(forms[1])
    own = case.parse.dependants(case.parse.node_of(case.start))
    for node in own:
        word = case.lower(node.token)
        if node.token < case.start and node.relation in ("det", "nummod", "amod"):
            several = word in lists.MORE_THAN_ONE or (word.isdigit() and 1 < int(word[:4]) < 1000)
            if plural and several:
                return case.because("noun_number", "number.many", before=node.word)
            if not plural and word in lists.ONLY_ONE:
                return case.because("noun_number", "number.one", before=node.word)
    head = case.head(case.node(case.start))
    if plural and head and (case.lower(head.token), case.lower(head.token + 1)) == ("one", "of"):
        return case.because("noun_number", "number.one_of")
    return case.because("noun_number", "number.plural" if plural else "number.singular")


def articles(case: Case) -> Explanation | None:
    if not {case.was, case.now} <= lists.ARTICLES | {""}:
        return None
    noun = case.noun_ahead()
    name = noun.word if noun else ""
    reason = "other" if case.old and case.new else "missing" if case.new else "extra"
    if {case.was, case.now} == {"a", "an"}:
        if case.after and article_before(case.after) == case.now:
            reason = case.now
    elif case.was in ("a", "an") and noun and not case.new:
        if name.lower() in lists.UNCOUNTABLE:
            reason = "uncountable"
        elif noun.tag == "NNS":
            reason = "plural"
    elif case.now == "the" and (
        case.after in lists.POINT_TO_ONE or case.node(case.end).tag in ("JJS", "RBS")
    ):
        reason = "only_one" if noun and noun.tag == "NN" else reason
    elif case.now in ("a", "an") and not case.old and noun and noun.tag == "NN":
        reason = "countable" if name.lower() not in ("lot", "bit") else reason
    return case.because("article", f"article.{reason}", noun=name, phrase=case.noun_phrase())


def determiners(case: Case) -> Explanation | None:
    if not {case.was, case.now} <= lists.DETERMINERS | {""}:
        return None
    noun = case.noun_ahead()
    leads = case.end < len(case.words) and case.node(case.end).word_class in (
        "NOUN",
        "ADJ",
        "PROPN",
    )
    if not leads or (not noun and "that" in (case.was, case.now)):
        return None
    if not case.old or not case.new:
        return case.because("determiner", "missing.other" if case.new else "extra.other")
    reason = "other"
    if noun and noun.tag == "NNS" and (_BY_NUMBER | _BY_COUNTABILITY).get(case.was) == case.now:
        reason = "plural"
    elif noun and noun.tag == "NN" and _BY_NUMBER.get(case.now) == case.was:
        reason = "singular"
    elif noun and noun.tag == "NN" and _BY_COUNTABILITY.get(case.now) == case.was:
        reason = "uncountable"
    name = noun.word if noun else ""
    return case.because("determiner", f"determiner.{reason}", noun=name, phrase=case.noun_phrase())

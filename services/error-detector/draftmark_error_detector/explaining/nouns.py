"""Number, articles and other determiners."""

from draftmark_analysis.encoders.reader import Node
from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.proposing.sounds import article_before

# A determiner for one thing or for an amount, and its partner for several things.
_BY_NUMBER = {"this": "these", "that": "those"}
_BY_COUNTABILITY = {"much": "many", "little": "few", "less": "fewer"}
_NEED_NO_OF = frozenset({"most", "many", "some", "all", "few", "several", "both"})
_BARE_AFTER_PREPOSITION = lists.words(
    "bed breakfast bus car church college dinner foot holiday home lunch night noon plane prison "
    "school train university work"
)


def number(case: Case) -> Explanation | None:
    if len(case.old) != 1 or len(case.new) != 1 or case.was in lists.DETERMINERS | lists.PRONOUNS:
        return None
    forms = case.lexicon.paradigm(case.now, "noun") or case.lexicon.paradigm(case.was, "noun") or []
    neutral = case.lexicon.neutral
    if {neutral(case.was), neutral(case.now)} != set(map(neutral, forms)):
        return None
    if case.now in lists.UNCOUNTABLE:
        return case.because("noun_number", "number.uncountable")
    if case.now in lists.MASS_NOUNS - {"time", "experience"}:
        return case.by_topic("uncountable_plural")
    if case.now in ("hundred", "thousand", "million", "lots"):
        return case.by_topic("quantity_phrase")
    plural = neutral(case.now) == neutral(forms[1])
    dependants = case.parse.dependants(case.parse.node_of(case.start))
    for node in dependants:
        word = case.lower(node.token)
        if node.token < case.start and node.relation in ("det", "nummod", "amod"):
            several = word in lists.MORE_THAN_ONE or (word.isdigit() and 1 < int(word[:4]) < 1000)
            if plural and several:
                return case.because("noun_number", "number.many", before=node.word)
            if not plural and word in lists.ONLY_ONE:
                reason = "number.every" if word in ("each", "every", "another") else "number.one"
                return case.because("noun_number", reason, before=node.word)
    head = case.head(case.node(case.start))
    if plural and head and (case.lower(head.token), case.lower(head.token + 1)) == ("one", "of"):
        return case.because("noun_number", "number.one_of")
    if plural and case.node(case.start).relation == "compound":
        return case.because("noun_number", "choice.other", phrase=case.phrase(0, 1))
    return case.because("noun_number", "number.plural" if plural else "number.singular")


def articles(case: Case) -> Explanation | None:
    if not {case.was, case.now} <= lists.ARTICLES | {""}:
        return None
    noun = case.noun_ahead()
    following = case.words[case.end] if case.end < len(case.words) else ""
    if {case.was, case.now} == {"a", "an"}:
        reason = case.now if case.after and article_before(following) == case.now else "other"
    elif not case.new:
        reason = _why_no_article(case, noun)
    elif case.now == "the":
        unique = case.after in lists.POINT_TO_ONE or case.node(case.end).tag in ("JJS", "RBS")
        common = noun and case.words[noun.token].islower()
        reason = "only_one" if unique else "known" if common else "other" if case.old else "missing"
    elif noun and noun.tag == "NN" and noun.word.lower() not in ("lot", "bit"):
        reason = "any_one" if case.old else "countable"
    else:
        reason = "other" if case.old else "missing"
    phrase = case.noun_phrase(before=reason in ("fixed_phrase", "extra"))
    return case.because(
        "article", f"article.{reason}", noun=noun.word if noun else "", phrase=phrase
    )


def _why_no_article(case: Case, noun: Node | None) -> str:
    if case.was == "the":
        is_fixed = case.before in lists.PREPOSITIONS or case.after in ("home", "lunch", "dinner")
        if is_fixed and case.after in _BARE_AFTER_PREPOSITION:
            return "fixed_phrase"
        if case.after and case.node(case.end).word_class == "PROPN":
            return "name"
        is_general = noun and case.after not in ("next", "last", "most") and case.before != "all"
        return "general" if is_general else "extra"
    if noun and noun.word.lower() in lists.UNCOUNTABLE | lists.MASS_NOUNS:
        return "uncountable"
    return "plural" if noun and noun.tag == "NNS" else "extra"


def quantifiers(case: Case) -> Explanation | None:
    if not case.new and case.was in ("of", "of the") and case.before in _NEED_NO_OF:
        return case.because("determiner", "determiner.most", phrase=case.noun_phrase(before=1))
    adds_of = (case.was, case.now) == (
        "",
        "of",
    ) and case.after in lists.DETERMINERS | lists.PRONOUNS
    if adds_of and case.before in _NEED_NO_OF | {"any", "none", "each"}:
        return case.by_topic("of_the", x=case.words[case.start - 1], phrase=case.noun_phrase(1))
    is_quantity = case.after in lists.QUANTITIES and (
        case.after != "little" or not case.noun_ahead()
    )
    if {case.was, case.now} == {"", "a"} and is_quantity:
        return case.by_topic("quantity_phrase", phrase=case.phrase(0, 2))
    if (case.was, case.now, case.after) == ("the", "", "most") and (
        case.lower(case.end + 1) == "of" or case.node(case.end + 1).tag == "NNS"
    ):
        return case.by_topic("most_people", phrase=case.phrase(0, 2))
    if {case.was, case.now} < {"other", "others", "another"} and case.noun_ahead():
        return case.because("determiner", "determiner.another", phrase=case.noun_phrase())
    if case.was == "much" and not case.new and case.before in ("too", "so", "very"):
        return case.because("determiner", "determiner.degree", phrase=case.phrase(1, 1))
    return None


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
    if {case.was, case.now} <= lists.POSSESSIVES:
        reason = "possessive"
    elif noun and noun.tag == "NNS" and _BY_COUNTABILITY.get(case.was) == case.now:
        reason = "many"
    elif noun and noun.tag == "NNS" and _BY_NUMBER.get(case.was) == case.now:
        reason = "plural"
    elif noun and noun.tag == "NN" and _BY_NUMBER.get(case.now) == case.was:
        reason = "singular"
    elif noun and noun.tag == "NN" and _BY_COUNTABILITY.get(case.now) == case.was:
        reason = "uncountable"
    name = noun.word if noun else ""
    return case.because("determiner", f"determiner.{reason}", noun=name, phrase=case.noun_phrase())

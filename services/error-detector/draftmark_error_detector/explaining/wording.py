"""Pronouns, linking words, word form, word order and word choice."""

from os.path import commonprefix

from rapidfuzz.distance import OSA

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation

_SHORTEST_STEM = 4
_OBJECT_OF = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_RELATIVES = frozenset({"who", "which", "that", "whose", "whom", "where", "what"})
_LIGHT_VERBS = frozenset(
    {"do", "make", "take", "have", "get", "give", "go", "pay", "play", "put", "keep", "practice"}
)
_CONFUSED_VERBS = (
    {"learn", "teach"}, {"rise", "raise"}, {"lose", "miss"}, {"rob", "steal"}, {"bring", "take"},
    {"remind", "remember"}, {"hear", "listen"}, {"see", "watch"}, {"look", "watch"}, {"lie", "lay"},
    {"win", "earn"}, {"win", "beat"}, {"know", "meet"}, {"wait", "expect"}, {"know", "learn"},
)  # fmt: skip
# The wrong word and the right one, each as a lemma, and the message that tells them apart.
_TOLD_APART = {
    ("borrow", "lend"): "lend", ("lend", "borrow"): "lend", ("say", "tell"): "tell",
    ("tell", "say"): "tell", ("funny", "fun"): "fun", ("amount", "number"): "number",
}  # fmt: skip
_STATES = frozenset({"hungry", "thirsty", "cold", "hot", "afraid", "right", "years", "lucky"})


def order(case: Case) -> Explanation | None:
    if sorted(case.old) != sorted(case.new):
        return None
    first, last = case.node(case.start), case.node(case.end - 1)
    reason = "other"
    if case.new[0] in lists.ADVERBS_BEFORE_VERB and first.word_class == "VERB":
        reason = "adverb"
    elif case.new[-1] in lists.ADVERBS_BEFORE_VERB and case.new[0] in lists.AUXILIARIES:
        reason = "adverb_after_helper"
    elif first.word_class == "NOUN" and last.word_class == "ADJ" and case.old[-1] != "enough":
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
    if {"despite", "although"} == changed or (changed == {"of"} and case.before == "because"):
        return case.because("linking_word", "linking.clause_or_noun", phrase=case.phrase(1, 2))
    if not (changed <= lists.LINKING_WORDS | {"that", "as"} and changed - {"that"}) and not (
        changed == {"that"} and case.node(case.start - 1).word_class != "NOUN"
    ):
        return None
    reason = "linking.other" if case.old and case.new else _missing_or_extra(case)
    return case.because("linking_word", reason)


def pronouns(case: Case) -> Explanation | None:
    changed = {*case.old, *case.new}
    if case.now in lists.POSSESSIVES and case.old and case.was in lists.PRONOUNS:
        return case.because("determiner", "determiner.possessive", phrase=case.noun_phrase())
    if case.now == "yours" and case.after in ("sincerely", "faithfully"):
        return case.because("pronoun", "pronoun.yours", phrase=case.phrase(0, 1))
    if not changed <= lists.PRONOUNS | _RELATIVES | lists.DETERMINERS - lists.ARTICLES:
        return None
    if not changed & (lists.PRONOUNS | {"this", "these"}):
        return None
    after_noun = case.start > 0 and case.node(case.start - 1).word_class in ("NOUN", "PROPN")
    verb_follows = case.node(case.end).tag in ("VBZ", "VBP", "VBD", "MD")
    if _OBJECT_OF.get(case.was) == case.now:
        reason = "pronoun.object"
    elif _OBJECT_OF.get(case.now) == case.was:
        reason = "pronoun.as_subject"
    elif (case.was, case.now) == ("which", "who"):
        reason = "pronoun.person"
    elif case.now in _RELATIVES and changed <= _RELATIVES and after_noun:
        reason = "pronoun.relative"
    elif case.old and case.new:
        reason = "pronoun.other"
    elif case.now in lists.SUBJECTS and verb_follows:
        reason = "pronoun.subject"
    elif case.now in lists.SUBJECTS and case.before in lists.FORMS_OF_BE:
        return case.because("pronoun", "pronoun.subject", next=case.words[case.start - 1])
    elif case.was in lists.SUBJECTS and after_noun and verb_follows:
        reason = "pronoun.second_subject"
    elif case.old and case.clause_of(case.start).relation == "acl:relcl":
        reason = "pronoun.repeated"
    elif case.now == "it" and case.before and case.node(case.start - 1).word_class == "VERB":
        reason = "pronoun.needs_object"
    else:
        reason = _missing_or_extra(case)
    return case.because("pronoun", reason)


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


def choice(case: Case) -> Explanation | None:
    if len(case.old) != 1 or len(case.new) != 1:
        return None
    was, now = case.lemma(case.was), case.lemma(case.now)
    if reason := _TOLD_APART.get((was, now)):
        return case.because("word_choice", f"choice.{reason}")
    if (was, now) == ("have", "be") and _STATES & {*case.words[case.end : case.end + 3]}:
        return case.because("word_choice", "choice.be")
    if {was, now} in _CONFUSED_VERBS:
        return case.because("word_choice", "choice.confused_verbs", phrase=case.noun_phrase())
    objects = case.parse.dependants(case.parse.node_of(case.start))
    noun = next((n for n in objects if n.relation == "obj" and n.word_class == "NOUN"), None)
    if (
        noun
        and now in _LIGHT_VERBS
        and was != now
        and noun.word != "lot"
        and case.is_settled(noun.token)
    ):
        reason = "make_or_do" if {was, now} == {"make", "do"} else "verb"
        return case.because("collocation", f"collocation.{reason}", noun=noun.word)
    if "enough" in (was, now) or {was, now} in ({"so", "such"}, {"too", "very"}, {"too", "so"}):
        return case.because("determiner", "determiner.degree", phrase=case.phrase(0, 2))
    return None


def _missing_or_extra(case: Case) -> str:
    return "missing.other" if case.new else "extra.other"


def anything_else(case: Case) -> Explanation:
    if (not case.old and case.now in lists.FORMS_OF_BE) or case.is_contraction_of(case.now):
        return case.because("missing_word", "missing.be")
    if not case.old or not case.new:
        return case.because("missing_word" if case.new else "extra_word", _missing_or_extra(case))
    if len(case.was) > 1 and case.was.isalpha() and OSA.distance(case.was, case.now) == 1:
        return case.because("confused_words", "confused.other")
    return case.because("word_choice", "choice.other", phrase=case.noun_phrase(before=1))

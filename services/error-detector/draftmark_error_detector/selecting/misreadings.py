"""Edits that rest on a wrong reading: they change right English, or put wrong English in."""

import re

from rapidfuzz.distance import OSA

from draftmark_analysis.text.tokens import ends_sentence
from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.selecting.dropped_subjects import drops_its_subject
from draftmark_error_detector.selecting.set_phrases import changes_a_set_phrase

# One searches a place or a container, and searches for what is in it.
_SEARCHED = lists.words(
    "archive area attic bag beach building car cellar cupboard database desk drawer field forest "
    "garden ground hill house internet lake luggage net pocket premises river room ship site sky "
    "street suitcase vehicle web wood"
)
_DEFINITE = lists.POSSESSIVES | {"the", "every", "each", "all"}
_PLURALS_WITH_NO_S = ("people", "children", "women", "police")
# Two nouns that name one thing.
_DISHES = (
    "fish and chips", "bread and butter", "bacon and eggs", "macaroni and cheese",
    "rice and beans", "bed and breakfast", "rock and roll", "hide and seek",
)  # fmt: skip
_STUDIES = lists.words("ba course degree diploma exam examination ma mba module msc phd quiz test")
_EFFORTS = lists.words(
    "apply campaign collect learn look practice practise prepare raise rehearse revise save "
    "search study train try"
)
_AS_A_RULE = lists.words("generally normally sometimes usually")
_ALWAYS = _AS_A_RULE | {"always", "never", "often", "when", "whenever"}
_NEGATIVE_DO = ("don't", "doesn't", "didn't")
_LINKING_VERBS = frozenset({"become", "seem"})
_PAST_TIMES = frozenset({"yesterday", "ago", "last", "when", "then", "earlier", "before"})
_TIME_LINKS = re.compile(r"\b(?:until|till|by the time|as soon as)(?: \S+){1,3}$")
_AHEAD = re.compile(r"\b(?:will|won't|\w+'ll|can't wait|cannot wait)\b")


def is_misreading(why: Explanation, case: Case) -> bool:
    return changes_a_set_phrase(case.words, case.edit) or any(
        check(why, case)
        for check in (
            _searches_a_place,
            _does_a_course,
            _counts_peoples,
            _compares_two_qualities,
            _shortens_a_decade,
            _takes_an_object,
            _puts_the_future_in_the_past,
            _agrees_with_a_misspelling,
            _strands_a_verb,
            _gives_a_plural_an_article,
            _describes_a_linking_verb,
            _fills_in_a_dropped_subject,
            _loses_a_modal,
            _takes_most_for_a_superlative,
            _splits_a_dish,
            _knows_a_verb,
            _takes_a_run_on_for_a_relative,
            _moves_a_wish_to_the_past,
            _counts_since_the_future,
            _loses_a_comparison,
            _parts_a_compound_adjective,
            _adds_a_needless_receiver,
            _takes_want_for_a_short_form,
            _takes_an_effort_for_a_habit,
            _brings_a_habit_up_to_now,
        )
    )


def _searches_a_place(why: Explanation, case: Case) -> bool:
    if case.old or case.now != "for" or case.lemma(case.before) != "search":
        return False
    ahead = (case.lexicon.lemma(word, "noun") for word in case.words[case.end : case.end + 3])
    return case.after in _DEFINITE and not _SEARCHED.isdisjoint(ahead)


def _does_a_course(why: Explanation, case: Case) -> bool:
    """One does a course or an exam as rightly as one takes it."""
    if not case.old or not case.new:
        return False
    if (case.lemma(case.old[0]), case.lemma(case.new[0])) != ("do", "take"):
        return False
    ahead = case.words[case.start + 1 : case.start + 5]
    return not _STUDIES.isdisjoint(case.lexicon.lemma(word.lower(), "noun") for word in ahead)


def _counts_peoples(why: Explanation, case: Case) -> bool:
    """In "the peoples of Asia" they are nations."""
    if (case.was, case.now) != ("peoples", "people"):
        return False
    is_named = any(word.istitle() for word in case.words[case.end + 1 : case.end + 3])
    return (case.after == "of" and is_named) or case.before in ("indigenous", "native", "nomadic")


def _compares_two_qualities(why: Explanation, case: Case) -> bool:
    """Even a short adjective takes "more" in "more sad than angry"."""
    if case.old[:1] != ("more",) or case.after != "than":
        return False
    other = case.lower(case.end + 1)
    ends = case.end + 2 >= len(case.words) or not case.words[case.end + 2][0].isalnum()
    is_adjective = case.node(case.end + 1).tag == "JJ"
    return ends and is_adjective and other not in ("usual", "normal", "necessary", "average")


def _shortens_a_decade(why: Explanation, case: Case) -> bool:
    return case.was == "'" and not case.new and bool(re.fullmatch(r"\d0s", case.after))


def _takes_an_object(why: Explanation, case: Case) -> bool:
    """A verb with an object is no form of one that takes none: "they felled a tree"."""
    if why.category != "inflection" or case.lemma(case.now) not in lists.INTRANSITIVE:
        return False
    dependants = case.parse.dependants(case.parse.node_of(case.start))
    has_object = any(node.relation in ("obj", "nsubj:pass") for node in dependants)
    return has_object and bool(case.slots(case.was))


def _puts_the_future_in_the_past(why: Explanation, case: Case) -> bool:
    if why.category != "verb_tense" or case.slots(case.now) - {"participle"} != {"past"}:
        return False
    before, after = (
        " ".join(s).lower() for s in (case.words[: case.start], case.words[case.end :])
    )
    return bool(_TIME_LINKS.search(before) and _AHEAD.search(f"{before} {after}"))


def _agrees_with_a_misspelling(why: Explanation, case: Case) -> bool:
    """A misspelt subject with no -s may still be plural: "Childern play"."""
    if "base" not in case.slots(case.was) or case.slots(case.now) != {"third"}:
        return False
    return case.before not in case.lexicon and any(
        OSA.distance(case.before, plural) == 1 for plural in _PLURALS_WITH_NO_S
    )


def _strands_a_verb(why: Explanation, case: Case) -> bool:
    """The verb is left in a form that the word before it cannot take: "I'm go", "I seen"."""
    if case.was in ("have", "has") and not case.new and case.before in lists.SUBJECTS:
        verb = case.lower(case.end + (case.node(case.end).word_class == "ADV"))
        return case.slots(verb) == {"participle"}
    if not case.old or not case.new or case.lemma(case.old[-1]) != case.lemma(case.new[-1]):
        return False
    was, now = case.slots(case.old[-1]), case.slots(case.new[-1])
    before = case.new[-2] if len(case.new) > 1 else case.before
    if "gerund" in was and "base" in now and "participle" not in now:
        return before == "am" or before.endswith(("'m", "'re"))
    governor = case.lemma(case.lower(case.start - 2))
    takes_to = governor in lists.TAKE_GERUND_OR_TO | {"want", "need", "decide", "hope"}
    return "base" in was and "gerund" in now and case.before == "to" and takes_to


def _gives_a_plural_an_article(why: Explanation, case: Case) -> bool:
    if case.old or case.now not in ("a", "an") or case.node(case.end).relation != "compound":
        return False
    noun = case.noun_ahead()
    return noun is not None and noun.tag == "NNS" and case.after not in lists.QUANTITIES


def _fills_in_a_dropped_subject(why: Explanation, case: Case) -> bool:
    adds_subject = not case.old and case.now in ("i", "we", "it")
    fills = adds_subject or (case.was, case.now) == ("will", "we'll")
    return fills and drops_its_subject(case.words, case.start, case.parse)


def _loses_a_modal(why: Explanation, case: Case) -> bool:
    """In "I don't can swim" it is "do" that must go."""
    return case.was in lists.MODALS and not case.new and case.before in _NEGATIVE_DO


def _takes_most_for_a_superlative(why: Explanation, case: Case) -> bool:
    """In "a most unusual day", with no group to be the most in, it means "very"."""
    if (case.was, case.now, case.after) != ("a", "the", "most"):
        return False
    return case.lemma(case.before) == "be" and case.lower(case.end + 3) in (".", "!")


def _splits_a_dish(why: Explanation, case: Case) -> bool:
    subject = " ".join(case.words[max(0, case.start - 3) : case.start]).lower()
    return why.category == "verb_agreement" and case.was in ("is", "was") and subject in _DISHES


def _knows_a_verb(why: Explanation, case: Case) -> bool:
    """Before a verb, "no" stands for "don't"."""
    is_verb = case.node(case.end).word_class == "VERB" and "base" in case.slots(case.after)
    return (case.was, case.now) == ("no", "know") and is_verb


def _takes_a_run_on_for_a_relative(why: Explanation, case: Case) -> bool:
    """With no stops, "send me the file I need it" is two sentences."""
    if why.message_id != "pronoun.repeated" or ends_sentence(case.words[-1]):
        return False
    return {"that", "which", "who", "what"}.isdisjoint(case.words[: case.start])


def _describes_a_linking_verb(why: Explanation, case: Case) -> bool:
    if why.message_id != "form.adverb":
        return False
    return case.lemma(why.args["head"].lower()) in _LINKING_VERBS


def _moves_a_wish_to_the_past(why: Explanation, case: Case) -> bool:
    """A past form after "wish" is right for the present: "I wish you were here"."""
    if case.new[:1] != ("had",) or len(case.new) != 2 or "past" not in case.slots(case.was):
        return False
    lower = [word.lower() for word in case.words]
    return "wish" in lower[max(0, case.start - 3) : case.start] and _PAST_TIMES.isdisjoint(lower)


def _counts_since_the_future(why: Explanation, case: Case) -> bool:
    """In "I am free since next week" it is "since" that is wrong."""
    after = " ".join(case.words[case.end :]).lower()
    return why.category == "verb_tense" and bool(re.search(r"\bsince (?:next|tomorrow)\b", after))


def _loses_a_comparison(why: Explanation, case: Case) -> bool:
    """ "More early" means "earlier", not "early"."""
    forms = case.lexicon.paradigm(case.after, "adjective") or []
    is_plain = forms[:1] == [case.after] and case.node(case.end).word_class in ("ADJ", "ADV")
    return case.was == "more" and not case.new and is_plain and case.before not in ("very", "too")


def _parts_a_compound_adjective(why: Explanation, case: Case) -> bool:
    return case.old[:1] in (("more",), ("most",)) and len(case.old) == 2 and case.after == "-"


def _adds_a_needless_receiver(why: Explanation, case: Case) -> bool:
    """One may give something back without saying to whom."""
    adds_a_person = not case.old and case.now in ("me", "him", "us", "them", "you")
    return (
        adds_a_person and case.lemma(case.before) == "give" and "back" in case.words[case.end :][:4]
    )


def _takes_want_for_a_short_form(why: Explanation, case: Case) -> bool:
    """With no verb after it, "if you wont" is "if you want"."""
    is_last = not case.after[:1].isalpha() and case.is_settled(case.end)
    return (
        (case.was, case.now) == ("wont", "won't") and case.lower(case.start - 2) == "if" and is_last
    )


def _takes_an_effort_for_a_habit(why: Explanation, case: Case) -> bool:
    """Work towards a goal is in progress, even if it is done every day: "saving for a car"."""
    if why.message_id != "tense.habit" or case.lemma(case.new[-1]) not in _EFFORTS:
        return False
    lower = [word.lower() for word in case.words]
    has_goal = not {"for", "to"}.isdisjoint(lower[case.end :])
    return has_goal and _ALWAYS.isdisjoint(lower[: case.end])


def _brings_a_habit_up_to_now(why: Explanation, case: Case) -> bool:
    """After "usually", "for two hours" is how long each time lasts, not how long until now."""
    if case.new[:1] not in (("have",), ("has",)) or not {"have", "has"}.isdisjoint(case.old):
        return False
    lead = (word.lower() for word in case.words[max(0, case.start - 4) : case.end + 1])
    return why.category == "verb_tense" and not _AS_A_RULE.isdisjoint(lead)

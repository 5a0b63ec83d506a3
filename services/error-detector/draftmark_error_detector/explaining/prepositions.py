"""Prepositions of time and place, and those that a word takes or refuses."""

import re

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation

# For each preposition, the verbs, adjectives and nouns that take it.
_TAKEN_BY = {
    "about": "care complain dream excited forget know talk think worried worry",
    "at": "angry arrive bad good laugh look shout smile stare surprised",
    "for": "apologise apologize apply ask blame famous forgive grateful look pay prepare ready "
    "reason responsible search sorry suitable thank thanks wait",
    "from": "borrow differ different escape prevent protect recover suffer",
    "in": "arrive believe increase interest interested involved participate succeed",
    "of": "accuse advantage afraid approve ashamed aware capable consist dream fond full "
    "instead jealous proud scared think tired",
    "on": "based concentrate congratulate depend dependent effect focus impact influence insist "
    "keen rely spend waste work",
    "to": "according addicted answer allergic apologise apologize belong close explain happen "
    "invite kind listen married polite reply respond rude similar speak talk write",
    "with": "agree angry argue bored communicate cope crowded deal disagree disappointed familiar "
    "fill happy pleased provide satisfied",
}
_TAKE_NONE = frozenset(
    "answer approach ask attend call consider contact discuss enter help influence join lack leave "  # noqa: SIM905
    "marry meet mention phone reach resemble tell thank visit".split()
)
_MOVEMENT = frozenset({"go", "come", "travel", "move", "return", "fly", "drive", "walk", "back"})
_NO_TO = frozenset({"home", "there", "here", "abroad", "upstairs", "downstairs", "outside"})
_TIMES = frozenset({"morning", "afternoon", "evening", "night", "noon", "midnight", "weekend"})
_SPENT = frozenset({"money", "time"})
_PLACE = frozenset({"in", "on", "at"})


def prepositions(case: Case) -> Explanation | None:
    if not {*case.old, *case.new} <= lists.PREPOSITIONS:
        return None
    if (case.was, case.after) == ("for", "to") and not case.new:
        return case.because("verb_form", "verb.purpose")
    if case.was == "of" and not case.new and case.before == "despite":
        return case.because("linking_word", "linking.despite")
    if reason := _of_time(case):
        return case.because("preposition", f"preposition.{reason}", phrase=case.noun_phrase())
    # An object may stand between: "spend money on".
    for place in range(case.start - 1, max(-1, case.start - 3), -1):
        word = case.lower(place)
        if word and {word, case.lemma(word)} & {*_TAKEN_BY.get(case.now, "").split()}:
            phrase = case.noun_phrase(before=case.start - place)
            return case.because(
                "preposition", "preposition.dependent", head=case.words[place], phrase=phrase
            )
    return case.because(
        "preposition", f"preposition.{_other_reason(case)}", phrase=case.noun_phrase(before=1)
    )


def _of_time(case: Case) -> str:
    ahead = [word.lower() for word in case.words[case.end : case.end + 3]] + ["", ""]
    first, second = ahead[:2]
    if {case.was, case.now} in ({"since", "for"}, {"during", "for"}, {"from", "since"}):
        return case.now if case.now in ("since", "for") else ""
    if case.now == "on" and first.removesuffix("s") in lists.DAYS:
        return "day"
    if case.now == "in" and (first in lists.MONTHS | lists.SEASONS or _is_year(first)):
        return "period" if case.node(case.end).relation != "compound" else ""
    if (
        case.now == "at"
        and case.node(case.end).word_class == "NUM"
        and (":" in first or re.match(r"o'c|[ap]\.?m", second))
    ):
        return "clock"
    if case.was in _PLACE and not case.new and first in ("last", "next", "every", "yesterday"):
        return "no_time"
    return "time" if case.now in _PLACE and not _TIMES.isdisjoint(ahead) else ""


def _is_year(word: str) -> bool:
    return re.fullmatch(r"(19|20)\d\d", word) is not None


def _other_reason(case: Case) -> str:
    verb = case.lemma(case.before)
    if not case.new:
        return "none" if verb in _TAKE_NONE else "no_to" if case.after in _NO_TO else "extra"
    if case.now == "to" and verb in _MOVEMENT:
        return "movement"
    if {case.was, case.now} <= _PLACE and case.noun_ahead():
        is_of_place = case.node(case.start - 1).word_class != "ADJ" and case.before not in _SPENT
        return "place" if is_of_place else "other"
    return "other" if case.old else "missing"

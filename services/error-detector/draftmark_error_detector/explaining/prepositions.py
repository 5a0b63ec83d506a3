"""Prepositions of time and place, and those that a word takes or refuses."""

import re

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.explaining.verbs import purpose

# For each preposition, the verbs, adjectives and nouns that take it.
_TAKEN_BY = {
    "about": "anxious care complain curious dream excited forget hear joke know nervous talk "
    "think worried worry",
    "at": "aim amazed angry arrive bad glance good hopeless laugh look point shout smile stare "
    "surprised terrible",
    "for": "account apologise apologize apply ask blame care demand eligible famous forgive "
    "grateful hope known look need pay prepare ready reason respect responsible search sorry "
    "suitable thank thanks vote wait",
    "from": "absent benefit borrow differ different escape graduate hear hide prevent protect "
    "recover resign suffer",
    "in": "arrive believe decrease increase interest interested invest involved participate "
    "result rise specialise specialize succeed",
    "of": "accuse advantage afraid approve ashamed aware capable cause consist die dream fond "
    "frightened full guilty instead jealous lack proud remind rid scared short sick suspect think "
    "tired typical",
    "on": "based comment concentrate congratulate count decide depend dependent effect focus "
    "impact influence insist keen rely spend waste work",
    "to": "access according accustomed adapt addicted allergic answer apologise apologize apply "
    "attention attitude belong close connect contribute damage due engaged equal explain forward "
    "happen introduce invite kind lead listen married object polite prefer react refer related "
    "reply respond rude similar solution speak talk write",
    "with": "agree angry argue bored busy communicate compare compete cooperate cope crowded deal "
    "disagree disappointed familiar fed fill happy obsessed pleased popular provide satisfied "
    "supply wrong",
}
_TAKE_NONE = lists.words(
    "accompany answer approach ask attack attend call consider contact demand discuss emphasise "
    "emphasize enter help influence join lack leave marry meet mention oppose phone reach request "
    "resemble tell thank visit"
)
_MOVEMENT = frozenset({"go", "come", "travel", "move", "return", "fly", "drive", "walk", "back"})
_NO_TO = lists.words(
    "abroad backstage downstairs downtown here home indoors outdoors outside overseas "
    "there upstairs"
)
_TIMES = frozenset({"morning", "afternoon", "evening", "night", "noon", "midnight", "weekend"})
_PLACES = lists.words(
    "airport area beach bed bus car ceiling center centre cinema city class coast corner country "
    "countryside desk door farm flat floor garden home hospital hotel house internet island "
    "kitchen library menu mountains newspaper office page park party photo picture plane radio "
    "restaurant road room school sea shelf shop side sky station stop street table television "
    "town train tv university village wall website work world"
)
_PLACE = frozenset({"in", "on", "at"})


def prepositions(case: Case) -> Explanation | None:
    if not {*case.old, *case.new} <= lists.PREPOSITIONS:
        return None
    if (case.was, case.after) == ("for", "to") and not case.new:
        return purpose(case)
    if case.was == "of" and not case.new and case.before == "despite":
        return case.because("linking_word", "linking.despite")
    if reason := _of_time(case):
        return case.because("preposition", f"preposition.{reason}", phrase=case.noun_phrase())
    is_passive = (
        case.lower(case.start - 2) in lists.FORMS_OF_BE and case.node(case.start - 1).tag == "VBN"
    )
    if is_passive and case.now == "by" and case.after in lists.DETERMINERS:
        return case.by_topic("passive_by", phrase=case.noun_phrase(before=1))
    # An object may stand between: "spend money on".
    for place in range(case.start - 1, max(-1, case.start - 3), -1):
        word = case.lower(place)
        if word in lists.FORMS_OF_BE:
            break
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
        return "no_to" if case.after in _NO_TO else "none" if verb in _TAKE_NONE else "extra"
    if case.now == "to" and verb in _MOVEMENT:
        return "movement"
    if {case.was, case.now} <= _PLACE and (noun := case.noun_ahead()):
        return "place" if noun.word.lower() in _PLACES else "other"
    return "other" if case.old else "missing"

"""Why a verb needs another tense, or another modal."""

from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.time_words import past_time

_TIME_LINKS = frozenset({"when", "before", "after", "until", "till", "once", "while", "soon"})
_TWO_WORD_LINKS = {("if", "only"), ("the", "time"), ("next", "time"), ("the", "moment")}
_WILL, _WOULD = frozenset({"will", "won't"}), frozenset({"would", "wouldn't", "could", "couldn't"})
_HAVE = frozenset({"have", "has", "haven't", "hasn't", "i've", "we've", "you've", "they've"})
_LENGTHS = frozenset({"years", "year", "months", "weeks", "days", "hours", "ages", "time", "long"})
_BE = lists.FORMS_OF_BE - {"be", "been", "being"}


def tense(case: Case) -> Explanation:
    verb_follows = case.node(case.end).word_class in ("VERB", "AUX")
    time = _time(case)
    phrase = case.phrase(case.before in lists.SUBJECTS | lists.MODALS, verb_follows)
    if _link(case) == "if" and _is_unreal_past(case):
        return case.by_topic("third_conditional", c="if", phrase=phrase)
    reason = _by_clause(case) or _by_aspect(case, time) or _by_time(case, time)
    return case.because("verb_tense", f"tense.{reason}", phrase=phrase, time=time, link=_link(case))


def _is_unreal_past(case: Case) -> bool:
    verb = case.new[1] if len(case.new) > 1 else case.after
    is_perfect = case.new[:1] in (("had",), ("hadn't",)) and "participle" in case.slots(verb)
    return is_perfect and not _WOULD.isdisjoint(case.words)


def _link(case: Case) -> str:
    """The word that opens the verb's clause, if it is about a condition, a wish or a time."""
    past_the_subject = False
    for place in range(case.start - 1, max(-1, case.start - 7), -1):
        word, node = case.words[place].lower(), case.node(place)
        if (case.lower(place - 1), word) in _TWO_WORD_LINKS:
            return f"{case.lower(place - 1)} {word}"
        if word in ("if", "unless", "wish", "wishes") or word in _TIME_LINKS:
            return "as soon as" if word == "soon" else word
        if word == "," or (past_the_subject and node.word_class in ("VERB", "AUX")):
            break
        past_the_subject |= node.relation.startswith("nsubj")
    return ""


def _by_clause(case: Case) -> str:
    old, new, link = {*case.old}, {*case.new}, _link(case)
    words = {word.lower() for word in case.words}
    to_past = any("past" in case.slots(word) for word in new - old)
    if link.startswith("wish") and (to_past or new & _WOULD):
        return "wish"
    if link == "if only":
        return "unreal_if" if to_past else ""
    if link in ("if", "unless"):
        if old & _WILL and not new & lists.MODALS and not to_past:
            return "if_will"
        if words & _WOULD and (to_past or "could" in new or (case.was, case.now) == ("would", "")):
            return "unreal_if"
    elif link and old & _WILL and not new & lists.MODALS and not to_past:
        return "time_clause"
    elif new & _WOULD and not old & _WOULD and case.after == "like":
        return "would_like"
    elif "if" in words and new & _WOULD and old != new:
        return "unreal_result"
    elif "if" in words and new & _WILL:
        return "real_result"
    earlier = (node for node in case.parse.nodes if node.token < case.start)
    if (case.was, case.now) in (("will", "would"), ("can", "could")) and any(
        node.tag == "VBD" for node in earlier
    ):
        return "reported"
    return ""


def _by_aspect(case: Case, time: str) -> str:
    old, new = {*case.old}, {*case.new}
    if new & _HAVE and not old & _HAVE and _lasts(case) and case.after != "got":
        return "until_now"
    if old & _HAVE and not new & _HAVE and time:
        return "finished_time"
    was_continuous, is_continuous = (
        bool(side & _BE) and any("gerund" in case.slots(word) for word in side)
        for side in (old, new)
    )
    if was_continuous and not is_continuous and not new & _HAVE:
        if case.lexicon.lemma(case.new[-1], "verb") in lists.STATE_VERBS:
            return "state"
        return "" if "past" in case.slots(case.new[-1]) else "habit"
    return "in_progress" if is_continuous and not was_continuous and not old & _HAVE else ""


def _lasts(case: Case) -> bool:
    """Whether the sentence says since when, or for how long."""
    words = [word.lower() for word in case.words]
    return "since" in words or ("for" in words and not _LENGTHS.isdisjoint(words))


def _by_time(case: Case, time: str) -> str:
    if _WILL & {*case.new} and lists.MODALS.isdisjoint(case.old):
        return "future"
    if len(case.old) == len(case.new) == 1:
        was, now = case.slots(case.was), case.slots(case.now)
        if ("past" in now and "past" not in was - {"base"}) or ("base" in was and "past" in now):
            return "past_time" if time else "past"
        if "past" in was and now & {"base", "third", "present"}:
            return (
                "other"
                if {"tomorrow", "will", "next"} & {*map(str.lower, case.words)}
                else "present"
            )
    return "other"


def _time(case: Case) -> str:
    """Words in the verb's own clause that put it in the past."""
    for place in (case.start, case.end):
        for node in case.parse.dependants(case.clause_head(case.node(place))):
            if node.relation.startswith(("obl", "advmod")) and (
                time := past_time(case.words, node.token)
            ):
                return time
    return ""

"""Words that learners confuse, and words that go together."""

from draftmark_analysis.encoders.reader import Node
from draftmark_error_detector.explaining import word_lists as lists
from draftmark_error_detector.explaining.case import Case, Explanation

_LIGHT_VERBS = frozenset(
    {"do", "make", "take", "have", "get", "give", "go", "pay", "play", "put", "keep", "practice"}
)
_OF_DEGREE = frozenset(
    {"big", "large", "great", "strong", "heavy", "high", "tall", "hard", "deep", "low", "powerful"}
)
_CONFUSED_VERBS = (
    {"lose", "miss"}, {"see", "watch"}, {"look", "watch"}, {"see", "look"}, {"know", "meet"},
    {"wait", "expect"}, {"know", "learn"}, {"forget", "leave"}, {"let", "leave"}, {"last", "take"},
    {"wear", "carry"}, {"wear", "dress"}, {"come", "go"}, {"hope", "expect"}, {"hope", "wait"},
    {"fit", "suit"}, {"grow", "raise"}, {"assist", "attend"}, {"pass", "spend"}, {"gain", "earn"},
    {"gain", "win"}, {"talk", "tell"}, {"speak", "tell"}, {"say", "speak"}, {"say", "talk"},
    {"refuse", "deny"}, {"control", "check"}, {"fall", "feel"}, {"stay", "live"},
)  # fmt: skip
# Pairs of verbs, and the topic whose message gives the meaning of both.
_TOPICS = {
    "teach": {"learn", "teach"}, "raise": {"rise", "raise"}, "steal": {"rob", "steal"},
    "bring": {"bring", "take"}, "remind": {"remind", "remember"}, "listen": {"hear", "listen"},
    "lie": {"lie", "lay"}, "earn": {"win", "earn"}, "beat": {"win", "beat"},
    "wish": {"wish", "hope"}, "invent": {"invent", "discover"}, "drop": {"drop", "fall"},
}  # fmt: skip
# The wrong word and the right one, each as a lemma, and the message that tells them apart.
_TOLD_APART = {
    ("borrow", "lend"): "lend", ("lend", "borrow"): "lend", ("say", "tell"): "tell",
    ("tell", "say"): "tell", ("funny", "fun"): "fun", ("amount", "number"): "number",
}  # fmt: skip
_STATES = frozenset({"hungry", "thirsty", "cold", "hot", "afraid", "right", "years", "lucky"})


def choice(case: Case) -> Explanation | None:
    if not case.old or not case.new:
        return None
    was, now = case.lemma(case.old[0]), case.lemma(case.new[0])
    if (was, now) == ("have", "be") and _STATES & {*case.words[case.start : case.end + 3]}:
        return case.because("word_choice", "choice.be")
    if len(case.old) > 1 or not lists.PREPOSITIONS.issuperset(case.new[1:]):
        return None
    if reason := _TOLD_APART.get((was, now)):
        return case.because("word_choice", f"choice.{reason}")
    if topic := next((name for name, pair in _TOPICS.items() if pair == {was, now}), None):
        return case.by_topic(topic)
    if {was, now} in _CONFUSED_VERBS:
        return case.because("word_choice", "choice.confused_verbs", phrase=case.noun_phrase())
    if {was, now} in ({"so", "such"}, {"too", "very"}, {"too", "so"}) or "enough" in (was, now):
        return case.because("determiner", "determiner.degree", phrase=case.phrase(0, 2))
    return _collocation(case, was, now) if len(case.new) == 1 and was != now else None


def _collocation(case: Case, was: str, now: str) -> Explanation | None:
    node = case.node(case.start)
    if case.was in _OF_DEGREE and node.relation == "amod" and case.now not in lists.DETERMINERS:
        noun = case.clause_of(case.start)
        if case.is_settled(noun.token) and case.lexicon.paradigm(case.now, "adjective"):
            return case.by_topic("collocation", o=noun.word, v=node.word)
    is_light = now in _LIGHT_VERBS or (was in ("do", "make") and case.slots(case.now))
    if is_light and now != "be" and (thing := _object(case)):
        reason = "make_or_do" if {was, now} == {"make", "do"} else "verb"
        return case.because("collocation", f"collocation.{reason}", noun=thing.word)
    return None


def _object(case: Case) -> Node | None:
    """The noun that the verb acts on, though it may stand before it."""
    found = [
        node
        for node in case.parse.dependants(case.parse.node_of(case.start))
        if node.relation in ("obj", "nsubj:pass")
    ]
    if case.node(case.start).relation == "acl:relcl":
        found.append(case.clause_of(case.start))
    nouns = (node for node in found if node.word_class == "NOUN" and node.word != "lot")
    return next((noun for noun in nouns if case.is_settled(noun.token)), None)

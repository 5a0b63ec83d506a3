"""Commas, end marks, and where sentences meet."""

from draftmark_analysis.text.segmentation import is_greeting_or_sign_off
from draftmark_analysis.text.tokens import ends_sentence
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.explaining.word_lists import ASIDES, OPENERS

_OPENS_CLAUSE = frozenset(
    {"if", "when", "although", "though", "while", "after", "before", "because", "since", "as"}
)


def punctuation(case: Case) -> Explanation | None:
    if any(word[0].isalnum() for word in (*case.old, *case.new)):
        return None
    inside = case.end < len(case.words)
    if inside and case.new and (ends_sentence(case.new[-1]) or case.now == ";"):
        reason = "comma_splice" if case.was == "," else "run_on"
        return case.because("sentence_boundary", f"boundary.{reason}")
    reason, phrase = _comma_reason(case) if inside else (_end_reason(case), "")
    if reason == "opener":
        return case.because("punctuation", "punctuation.opener", before=phrase)
    return case.because("punctuation", f"punctuation.{reason}", phrase=phrase or case.phrase(2, 2))


def _end_reason(case: Case) -> str:
    if case.now == "?":
        return "question"
    if case.new and ends_sentence(case.new[-1]):
        return "end_mark" if case.old else "end"
    is_greeting = case.now == "," and is_greeting_or_sign_off(case.words[: case.start])
    return "greeting" if is_greeting else "other"


def _comma_reason(case: Case) -> tuple[str, str]:
    """The reason, and the words that it is about where they are a set phrase."""
    if case.was == "," and not case.new:
        return "no_comma", ""
    if case.now != "," or case.old:
        return "other", ""
    words, at = case.words, case.start
    opening = " ".join(words[:at])
    if opening.lower() in OPENERS or opening.lower() in ASIDES:
        return "opener", opening
    for size in range(4, 0, -1):
        for stretch in (words[max(0, at - size) : at], words[at : at + size]):
            if " ".join(stretch).lower() in ASIDES:
                return "aside", " ".join(stretch)
    if case.after in ("but", "so"):
        return "joining", ""
    if case.after in ("which", "who", "where", "whose", "especially", "such", "including"):
        return "extra_information", ""
    if words[at] == '"' and case.lemma(case.before) in ("say", "ask", "answer", "shout", "reply"):
        return "speech", ""
    return "opening_part" if _ends_opening_part(case) else "comma", ""


def _ends_opening_part(case: Case) -> bool:
    """Whether all before the edit is one adverbial, and the main clause's subject comes next."""
    nodes = case.parse.nodes
    cut = case.parse.node_of(case.start)
    subjects = [n for n in nodes[cut : cut + 4] if n.relation.startswith(("nsubj", "expl"))]
    if subjects and nodes[0].word.lower() in _OPENS_CLAUSE and "," not in case.words[: case.start]:
        return True
    leaving = [n for n in nodes[:cut] if not 0 <= n.head < cut and n.relation != "cc"]
    if len(leaving) != 1 or not leaving[0].relation.startswith(("advcl", "obl", "advmod")):
        return False
    return any(node.head == leaving[0].head for node in subjects)

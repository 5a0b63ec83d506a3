"""Capitals, punctuation, apostrophes, spaces and spelling."""

from rapidfuzz.distance import OSA, Levenshtein

from draftmark_analysis.text.segmentation import is_greeting_or_sign_off
from draftmark_analysis.text.tokens import ends_sentence
from draftmark_contract.messages import CATALOGUE
from draftmark_error_detector.edits import opens_sentence
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.explaining.word_lists import (
    DAYS,
    MONTHS,
    OPENERS,
    PRONOUNS,
    SOUND_ALIKES,
)
from draftmark_error_detector.proposing.morphology import derivations_meant, inflections_meant

_NOUN_OF = {"advise": "advice", "affect": "effect", "choose": "choice", "live": "life"}
_RARE = 50
_SHORT_FORMS = ("n't", "'m", "'re", "'ve", "'ll", "'d", "let's")


def capitals(case: Case) -> Explanation | None:
    if not case.only_case:
        return None
    fix, word = case.edit.words[0], case.now
    if fix.islower():
        reason = "none"
    elif word.split("'")[0] == "i":
        reason = "i"
    elif opens_sentence(case.words, case.start):
        reason = "sentence"
    elif word in DAYS | MONTHS:
        reason = "calendar"
    else:
        reason = "name" if word in case.lexicon.names and not fix.isupper() else "other"
    return case.because("capitalisation", f"capital.{reason}")


def sound_alikes(case: Case) -> Explanation | None:
    if not any(case.was in group and case.now in group for group in SOUND_ALIKES):
        return None
    if _NOUN_OF.get(case.now) == case.was:
        reason = "verb"
    elif _NOUN_OF.get(case.was) == case.now:
        reason = "noun"
    else:
        reason = case.now if f"confused.{case.now}" in CATALOGUE else "other"
    return case.because("confused_words", f"confused.{reason}")


def spaces(case: Case) -> Explanation | None:
    if case.new == ("-",) and not case.old:
        return case.because("spacing", "spacing.hyphen")
    if case.old == ("-",) and not case.new:
        return case.because("spacing", "spacing.no_hyphen")
    if "".join(case.old).replace("-", "") != "".join(case.new).replace("-", ""):
        return None
    if "-" in case.new:
        return case.because("spacing", "spacing.hyphen", phrase=case.phrase(0, 0))
    return case.because(
        "spacing", "spacing.one_word" if len(case.new) == 1 else "spacing.two_words"
    )


def apostrophes(case: Case) -> Explanation | None:
    def bare(word: str) -> str:
        return word.replace("'", "").replace("ies", "ys").removesuffix("s")

    if "'" not in case.was + case.now or bare(case.was) != bare(case.now):
        return None
    owner = case.now.removesuffix("'s")
    if case.now.endswith(_SHORT_FORMS) or (owner != case.now and owner in PRONOUNS | {"here"}):
        reason = "short_form"
    elif "'" in case.now and case.noun_ahead():
        return case.because("apostrophe", "apostrophe.owner", phrase=case.noun_phrase(not case.old))
    elif (
        "'" not in case.now
        and case.lexicon.inflect(case.was.removesuffix("'s"), "plural") == case.now
    ):
        reason = "plural"
    else:
        reason = "other"
    return case.because("apostrophe", f"apostrophe.{reason}")


def punctuation(case: Case) -> Explanation | None:
    if any(word[0].isalnum() for word in (*case.old, *case.new)):
        return None
    return case.because(
        "punctuation", f"punctuation.{_punctuation_reason(case)}", phrase=case.phrase(2, 2)
    )


def _punctuation_reason(case: Case) -> str:
    at_end = case.end == len(case.words)
    if case.now == "?":
        return "question"
    if case.new and ends_sentence(case.new[-1]):
        return "new_sentence" if not at_end else "end_mark" if case.old else "end"
    if case.now == "," and at_end and is_greeting_or_sign_off(case.words[: case.start]):
        return "greeting"
    if case.was == "," and not case.new and not at_end:
        return "no_comma"
    if case.now != "," or case.old or at_end:
        return "other"
    if case.start == 1 and case.before in OPENERS:
        return "opener"
    if case.after in ("but", "so"):
        return "joining"
    return "opening_part" if _ends_opening_part(case) else "comma"


def _ends_opening_part(case: Case) -> bool:
    """Whether all before the edit is one adverbial, and the main clause's subject comes next."""
    nodes = case.parse.nodes
    cut = case.parse.node_of(case.start)
    leaving = [node for node in nodes[:cut] if not 0 <= node.head < cut]
    if len(leaving) != 1 or not leaving[0].relation.startswith(("advcl", "obl", "advmod")):
        return False
    return any(
        node.head == leaving[0].head and node.relation.startswith(("nsubj", "expl"))
        for node in nodes[cut : cut + 4]
    )


def not_a_word(case: Case) -> Explanation | None:
    if len(case.old) != 1 or len(case.new) != 1:
        return None
    known = case.was in case.lexicon
    for lemma, slot, form in inflections_meant(case.was, case.lexicon):
        if case.lexicon.neutral(form) != case.lexicon.neutral(case.now):
            continue
        if slot == "uncountable":
            return case.because("noun_number", "number.uncountable")
        # "Founded" and "leafs" may be other words, rightly inflected; "payed" hardly is.
        rare = case.lexicon.counts.get(case.was, 0) < _RARE
        as_verb = case.node(case.start).word_class == "VERB"
        if (slot == "plural" and not as_verb) or (slot != "plural" and rare):
            reason = "comparison" if slot in ("comparative", "superlative") else slot
            return case.because("inflection", f"inflection.{reason}", lemma=lemma)
    if known:
        return None
    distance = OSA.distance(case.was, case.now)
    other_prefix = case.was[:2] != case.now[:2]
    if (distance > 1 or other_prefix) and case.now in derivations_meant(case.was, case.lexicon):
        return case.because("word_form", "form.not_a_word")
    return _misspelling(case, distance) if distance <= max(2, len(case.was) // 2) else None


def _misspelling(case: Case, distance: int) -> Explanation:
    was, now = case.was, case.now
    slip = next(iter(Levenshtein.editops(was, now)))
    kind, at_was, at_now = slip.tag, slip.src_pos, slip.dest_pos
    if distance == 1 and len(was) == len(now) and sorted(was) == sorted(now):
        at = next(index for index in range(len(was)) if was[index] != now[index])
        return case.because("spelling", "spelling.swap", first=now[at], second=now[at + 1])
    if distance == 1 and kind == "insert":
        doubled = now[at_now] * 2 in now[max(0, at_now - 1) : at_now + 2]
        reason = "spelling.double" if doubled else "spelling.missing"
        return case.because("spelling", reason, letter=now[at_now])
    if (
        distance == 1
        and kind == "delete"
        and was[at_was] * 2 in was[max(0, at_was - 1) : at_was + 2]
    ):
        return case.because("spelling", "spelling.single", letter=was[at_was])
    return case.because("spelling", "spelling.other")

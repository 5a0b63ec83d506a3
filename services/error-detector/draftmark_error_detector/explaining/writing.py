"""Capitals, apostrophes, spaces and spelling."""

import re

from rapidfuzz.distance import OSA, Levenshtein

from draftmark_contract.messages import CATALOGUE
from draftmark_error_detector.edits import opens_sentence
from draftmark_error_detector.explaining.case import Case, Explanation
from draftmark_error_detector.explaining.word_lists import (
    DAYS,
    FORMS_OF_BE,
    FORMS_OF_HAVE,
    MASS_NOUNS,
    MONTHS,
    PRONOUNS,
    SOUND_ALIKES,
)
from draftmark_error_detector.proposing.morphology import derivations_meant, inflections_meant
from draftmark_error_detector.proposing.pronunciation import skeleton, sound_of_letters

_ONLY_LOOK_ALIKE = frozenset({"now", "choice", "life", "thing"})
_NOUN_OF = {"advise": "advice", "affect": "effect", "choose": "choice", "live": "life"}
_NOUN_OF |= {"breathe": "breath", "believe": "belief"}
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
    elif word.removesuffix("s") in DAYS or word in MONTHS:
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
        reason = case.now if f"confused.{case.now}" in CATALOGUE else "sound"
    why = case.because("confused_words", f"confused.{reason}")
    if reason == "sound" and {case.was, case.now} & _ONLY_LOOK_ALIKE:
        return why._replace(message_id="confused.other")
    return why


def homophones(case: Case) -> Explanation | None:
    """Two different words that their letters make sound the same."""
    if not (case.was.isalpha() and case.now.isalpha()) or case.lemma(case.was) == case.lemma(
        case.now
    ):
        return None
    if sound_of_letters(case.was) == sound_of_letters(case.now):
        return case.because("confused_words", "confused.sound")
    return None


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
        return word.replace("'", "").replace("ies", "ys").strip().removesuffix("s")

    if "'" not in case.was + case.now or bare(case.was) != bare(case.now):
        return None
    if case.is_contraction_of(case.was) or case.is_contraction_of(case.now):
        return None
    owner = case.now.removesuffix("'s")
    if case.now.endswith(_SHORT_FORMS) or (
        owner != case.now and owner in PRONOUNS | {"here", "where", "how"}
    ):
        reason = "short_form"
    elif case.was.removesuffix("'s") != case.was and case.before in ("he", "she", "it"):
        reason = "verb"
    elif case.now in ("yours", "hers", "ours", "theirs") or (case.was, case.before) == ("'", "its"):
        reason = "pronoun"
    elif case.now.endswith(("'s", "s '", "'")):
        return case.because("apostrophe", "apostrophe.owner", phrase=case.noun_phrase(not case.old))
    elif (
        "'" not in case.now
        and case.lexicon.inflect(case.was.removesuffix("'s"), "plural") == case.now
    ):
        reason = "plural"
    else:
        reason = "other"
    return case.because("apostrophe", f"apostrophe.{reason}")


def not_a_word(case: Case) -> Explanation | None:
    if len(case.old) != 1 or len(case.new) != 1:
        return None
    # A word that only the supplement has, such as "enuff", is replaced only as a misspelling.
    known = case.was.removesuffix("'s") in case.lexicon.counts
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
            if slot == "gerund" and case.node(case.start).word_class == "NOUN":
                break
            if slot in ("past", "plural") and _is_regular(lemma, form):
                return case.because("inflection", "spelling.ending", lemma=lemma)
            if slot == "past" and case.before in FORMS_OF_HAVE | FORMS_OF_BE:
                reason = "participle"
            return case.because("inflection", f"inflection.{reason}", lemma=lemma)
    if known:
        return None
    if {case.was, case.now} in ({"dont", "doesn't"}, {"doesnt", "don't"}):
        return case.because("verb_agreement", "agreement.other")
    # A past form made on the pattern of another verb, as "brang" is on "sang".
    lemma = case.lemma(case.now)
    is_irregular = case.slots(case.now) <= {"past", "participle"} and not case.now.endswith("ed")
    if is_irregular and OSA.distance(case.was, lemma) == 1 < OSA.distance(case.was, case.now):
        reason = "past" if "past" in case.slots(case.now) else "participle"
        return case.because("inflection", f"inflection.{reason}", lemma=lemma)
    if case.now in MASS_NOUNS and case.was in (
        f"{case.now}s",
        f"{case.now[:-1]}ies",
        f"{case.now}es",
    ):
        return case.by_topic("uncountable_plural")
    distance = OSA.distance(case.was, case.now)
    other_prefix = case.was[:2] != case.now[:2]
    if (distance > 1 or other_prefix) and case.now in derivations_meant(case.was, case.lexicon):
        return case.because("word_form", "form.not_a_word")
    if distance <= max(2, len(case.was) // 2) or _sounds_alike(case.was, case.now, slack=2):
        return _misspelling(case, distance)
    return None


def _is_regular(lemma: str, form: str) -> bool:
    return form.startswith(lemma[:-1]) and form.endswith(("ed", "es")) and form[-3] != "v"


def _sounds_alike(one: str, other: str, slack: int = 0) -> bool:
    return OSA.distance(*(skeleton(sound_of_letters(word)) for word in (one, other))) <= slack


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
        in_diphthong = re.search("o[iy]", now[max(0, at_now - 1) : at_now + 2])
        if not doubled and not in_diphthong and _sounds_alike(was, now):
            reason = "spelling.unheard"
        return case.because("spelling", reason, letter=now[at_now])
    if (
        distance == 1
        and kind == "delete"
        and was[at_was] * 2 in was[max(0, at_was - 1) : at_was + 2]
    ):
        return case.because("spelling", "spelling.single", letter=was[at_was])
    by_sound = _sounds_alike(was, now, slack=distance > 2 and len(now) > 5)
    return case.because("spelling", "spelling.by_sound" if by_sound else "spelling.other")

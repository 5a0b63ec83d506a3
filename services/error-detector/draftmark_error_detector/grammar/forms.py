"""The forms of a word that a rule can ask for."""

import re

from draftmark_analysis.resources.lexicon import SLOT_PLACES, SLOTS, Lexicon

# The dictionary has no paradigm for "be".
BE = {
    "be": "base", "am": "present", "are": "present", "is": "third", "was": "past", "were": "past",
    "been": "participle", "being": "gerund",
}  # fmt: skip
_CASES = ("subject", "object")
_PRONOUNS = [("I", "me"), ("he", "him"), ("she", "her"), ("we", "us"), ("they", "them")]
_IRREGULAR_ADVERBS = {"good": "well", "true": "truly", "full": "fully", "whole": "wholly"}
_ADVERB_ENDINGS = (("y", "ily"), ("le", "ly"), ("ic", "ically"), ("", "ly"))
# The dictionary lists forms such as "funner" and "tireder", which a teacher would not give.
_MOST_USES_TO_ONE_COMPARATIVE = 400
_COMMON = 100  # uses in the background


def slots_of(word: str, lexicon: Lexicon) -> dict[str, str]:
    """Each slot of a paradigm that the lower-case word can fill, with that paradigm's lemma."""
    if word in BE:
        return {BE[word]: "be"}
    return {
        slot: forms[0]
        for word_class, slots in SLOTS.items()
        if (forms := lexicon.paradigm(word, word_class))
        for slot, form in zip(slots, forms, strict=True)
        if lexicon.neutral(form) == lexicon.neutral(word)
    }


def finite(verb: str, person: str, lexicon: Lexicon, *, past: bool) -> str | None:
    """`person` is "first" for I, "singular" for he, she or it, and "plural" for the rest."""
    if verb in BE:
        present = {"first": "am", "singular": "is", "plural": "are"}[person]
        return ("were" if person == "plural" else "was") if past else present
    return inflect(verb, "past" if past else "third" if person == "singular" else "base", lexicon)


def inflect(word: str, form: str, lexicon: Lexicon) -> str | None:
    """None where the word has no such form."""
    if form in _CASES:
        return next(
            (row[_CASES.index(form)] for row in _PRONOUNS if word in (row[0].lower(), row[1])), word
        )
    if form == "adverb":
        return _adverb(word, lexicon)
    if form == "adjective":
        stems = (word.removesuffix(new) + old for old, new in _ADVERB_ENDINGS if word.endswith(new))
        irregular = (stem for stem, adverb in _IRREGULAR_ADVERBS.items() if adverb == word)
        known = (stem for stem in (*irregular, *stems) if stem in lexicon.counts)
        return max(known, key=lexicon.counts.__getitem__, default=None)
    if word in BE:
        return next((be for be, slot in BE.items() if slot == form), None)
    if SLOT_PLACES[form][0] == "adjective":
        return _degree(word, form, lexicon)
    if form == "singular" and word not in lexicon:
        return word.removesuffix("s")
    return lexicon.inflect(word, form)


def takes_er(adjective: str, lexicon: Lexicon) -> bool:
    comparative = lexicon.inflect(adjective, "comparative")
    uses = lexicon.counts.get(lexicon.lemma(adjective, "adjective"), 0)
    return lexicon.counts.get(comparative or "", 0) * _MOST_USES_TO_ONE_COMPARATIVE > uses


def wrongly_compared(word: str, lexicon: Lexicon) -> str | None:
    """The plain word in an invented form such as "famouser", "gooder" or "neatlier"."""
    ending = re.fullmatch(r"(.{3,})(er|est)", word)
    if not ending or word in lexicon:
        return None
    stem = ending[1]
    if stem.endswith("li") and _is_made_with_ly(adverb := f"{stem[:-1]}y", lexicon):
        return adverb
    stems = (stem, stem[:-1]) if stem[-1] == stem[-2] else (stem, f"{stem}e")
    adjectives = (
        one
        for one in stems
        if lexicon.paradigm(one, "adjective")
        or _adverb(one, lexicon)
        # A long adjective such as "difficult" has no forms at all in the dictionary.
        or (len(one) > 6 and not (lexicon.paradigm(one, "noun") or lexicon.paradigm(one, "verb")))
    )
    return next((one for one in adjectives if lexicon.counts.get(one, 0) > _COMMON), None)


def _is_made_with_ly(adverb: str, lexicon: Lexicon) -> bool:
    adjective = inflect(adverb, "adjective", lexicon)
    return adjective is not None and len(adjective) > 3 and _adverb(adjective, lexicon) == adverb


def _degree(word: str, form: str, lexicon: Lexicon) -> str | None:
    positive = wrongly_compared(word, lexicon) or lexicon.lemma(word, "adjective")
    if form == "positive":
        return positive
    if takes_er(positive, lexicon):
        return lexicon.inflect(positive, form)
    return f"{'more' if form == 'comparative' else 'most'} {positive}"


def _adverb(adjective: str, lexicon: Lexicon) -> str | None:
    regular = (
        adjective.removesuffix(old) + new for old, new in _ADVERB_ENDINGS if adjective.endswith(old)
    )
    known = (adverb for adverb in regular if lexicon.counts.get(adverb))
    return _IRREGULAR_ADVERBS.get(adjective) or next(known, None)

"""The editor's tags (after GECToR, Omelianchuk et al. 2020), and what each does to a word.

A word has one tag, and the gap before it may take an insertion. Most tags name a transformation,
so they carry over to words that training never saw.
"""

from collections.abc import Sequence
from itertools import pairwise

from draftmark_analysis.resources.lexicon import SLOT_PLACES, Lexicon, in_case_of
from draftmark_analysis.text.tokens import ends_sentence, is_address
from draftmark_analysis.text.word_lists import FUNCTION_WORDS, SUBJECTS, TITLES

KEEP = "keep"
DELETE = "delete"
REPLACE = "replace"  # with a phrase from the editor's list
SPELL = "spell"  # ask the speller
MERGE = "merge"  # with the next word
# How many words move, from the tagged one on, and past how many others.
MOVES = {f"move{by:+}": (1, by) for by in (1, 2, 3, -2, -3, 4, 5, -4, -5)}
MOVES |= {f"move_two{by:+}": (2, by) for by in (2, 3, 4, -3, -4)}
# With the next word, into one form of that word: "more tall" becomes "taller".
FOLDS = {f"fold:{slot}": slot for slot in ("comparative", "superlative")}
STRUCTURAL_TAGS = (KEEP, DELETE, REPLACE, SPELL, MERGE, *MOVES, *FOLDS)

_ENDINGS = [("", "'s"), ("s", "'s"), ("'s", "s"), ("'s", ""), ("ies", "y's"), ("y's", "ies")]
CASE_TAGS = ("capitalise", "lower", "upper")
WORD_TAGS = (
    *CASE_TAGS,
    *SLOT_PLACES,
    *(f"ending:{old}:{new}" for old, new in _ENDINGS),
)

# Phrase 0 stands for every phrase that the list lacks, so that the others stay calibrated.
UNLISTED = ""

_BEFORE_A_NAME = ("dear", "hi", "hello", "called", "named")


def transform(word: str, tag: str, lexicon: Lexicon) -> str | None:
    """The word under a tag that needs no other word, or None where the tag cannot apply."""
    if tag == "capitalise":
        changed = word[0].upper() + word[1:]
    elif tag == "lower":
        changed = word.lower()
    elif tag == "upper":
        changed = word.upper()
    elif tag in SLOT_PLACES:
        changed = in_case_of(word, lexicon.inflect(word, tag) or word)
    else:
        _, old, new = tag.split(":")
        changed = word.removesuffix(old) + new
        if not (word.endswith(old) and word[0].isalpha() and changed in lexicon):
            return None
    return changed if changed != word else None


def moved(words: Sequence[str], place: int, tag: str) -> tuple[int, tuple[str, ...]] | None:
    """Where the stretch that a move reorders starts, and its new order."""
    width, by = MOVES[tag]
    start, end = min(place, place + by), max(place, place + by) + width
    if start < 0 or end > len(words):
        return None
    cut = place + width if by > 0 else place
    return start, (*words[cut:end], *words[start:cut])


def folded(pair: Sequence[str], tag: str, lexicon: Lexicon) -> str | None:
    if len(pair) < 2 or pair[0].lower() not in ("more", "most"):
        return None
    form = transform(pair[1].lower(), FOLDS[tag], lexicon)
    return form and in_case_of(pair[0], form)


def is_all_capitals(words: Sequence[str]) -> bool:
    letters = "".join(words)
    return letters.isupper() and sum(word[0].isalpha() for word in words) > 1


def is_title_case(words: Sequence[str]) -> bool:
    """Whether Every Word Has A Capital, and not because the words are a name."""
    spelt = [word for word in words if word[0].isalpha()]
    if len(spelt) < 3 or any(word[0].islower() for word in spelt) or is_all_capitals(words):
        return False
    first, *others = (word.lower().partition("'")[0] for word in spelt)
    return any(word in FUNCTION_WORDS and len(word) > 1 for word in others) or (
        first in SUBJECTS | {"my"} and ends_sentence(words[-1])
    )


def editor_view(words: Sequence[str], lexicon: Lexicon) -> tuple[str, ...]:
    """A sentence as the editor reads it. One with a capital on every word gets ordinary ones."""
    all_capitals = is_all_capitals(words)
    if not (all_capitals or is_title_case(words)):
        return tuple(words)
    cased = []
    for before, word in pairwise(("", *words)):
        typed = word.capitalize() if all_capitals else word
        if is_address(word):
            cased.append(word.lower() if all_capitals else word)
        elif typed != typed.capitalize() or before.lower().removesuffix(".") in TITLES:
            cased.append(typed)
        elif before.lower() not in _BEFORE_A_NAME and lexicon.looks_misspelt(word):
            cased.append(word.lower())
        else:
            cased.append(_in_mid_sentence(typed, lexicon))
    first = next(index for index, word in enumerate(cased) if word[0].isalpha())
    cased[first] = cased[first][0].upper() + cased[first][1:]
    return tuple(cased)


def _in_mid_sentence(word: str, lexicon: Lexicon) -> str:
    stem, apostrophe, ending = word.partition("'")
    if ending.lower() == "s" or stem == "I":
        return lexicon.usual_case(stem) + apostrophe + ending.lower()
    return lexicon.usual_case(word)

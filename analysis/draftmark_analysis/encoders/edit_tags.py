"""The editor's tags (after GECToR, Omelianchuk et al. 2020), and what each does to a word.

A word has one tag, and the gap before it may take an insertion. Most tags name a transformation,
so they carry over to words that training never saw.
"""

from collections.abc import Sequence

from draftmark_analysis.resources.lexicon import SLOT_PLACES, Lexicon, in_case_of

KEEP = "keep"
DELETE = "delete"
REPLACE = "replace"  # with a phrase from the editor's list
SPELL = "spell"  # ask the speller
MERGE = "merge"  # with the next word
MOVES = {f"move{by:+}": by for by in (1, 2, 3, -2, -3)}
STRUCTURAL_TAGS = (KEEP, DELETE, REPLACE, SPELL, MERGE, *MOVES)

_ENDINGS = [("", "'s"), ("s", "'s"), ("'s", "s"), ("'s", ""), ("ies", "y's"), ("y's", "ies")]
CASE_TAGS = ("capitalise", "lower", "upper")
WORD_TAGS = (
    *CASE_TAGS,
    *SLOT_PLACES,
    *(f"ending:{old}:{new}" for old, new in _ENDINGS),
)

# Phrase 0 stands for every phrase that the list lacks, so that the others stay calibrated.
UNLISTED = ""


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


def is_all_capitals(words: Sequence[str]) -> bool:
    letters = "".join(words)
    return letters.isupper() and sum(word[0].isalpha() for word in words) > 1


def editor_view(words: Sequence[str], lexicon: Lexicon) -> tuple[str, ...]:
    """A sentence as the editor reads it. One typed in capitals gets ordinary ones."""
    if not is_all_capitals(words):
        return tuple(words)
    cased = [lexicon.usual_case(word.capitalize()) for word in words]
    first = next(index for index, word in enumerate(cased) if word[0].isalpha())
    cased[first] = cased[first][0].upper() + cased[first][1:]
    return tuple(cased)

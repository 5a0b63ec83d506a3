"""Slips of the keyboard: misplaced spaces, and full-width punctuation."""

import unicodedata
from collections.abc import Iterator

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.essay import Essay, Token
from draftmark_error_detector.explaining.case import Explanation, because
from draftmark_error_detector.rendering import Replacement

_MARKS = frozenset(",.;:!?")
_SPACES = " \u00a0\u3000"

Fault = tuple[Replacement, Explanation]


def spacing_faults(essay: Essay, lexicon: Lexicon) -> Iterator[Fault]:
    text = essay.text
    tokens = [token for sentence in essay.sentences for token in sentence.tokens]
    for index, token in enumerate(tokens):
        typed = text[token.start : token.end]
        if " " in typed and "'" in token.text:
            fix = typed.replace(" ", "")
            why = because("spacing", "spacing.contraction", fix=fix)
            yield Replacement(token.start, token.end, [fix]), why
        elif token.text in _MARKS | {"(", ")"} and _is_full_width(typed[0]):
            yield from _full_width(text, token)
        elif typed in _MARKS and index and tokens[index - 1].is_word:
            after = tokens[index + 1].text if index + 1 < len(tokens) else ""
            yield from _misplaced_space(text, tokens[index - 1], token, after, lexicon)


def _is_full_width(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("F", "W")


def _full_width(text: str, mark: Token) -> Iterator[Fault]:
    """Such a mark brings its own space, which the plain one needs beside it."""
    before, after = text[mark.start - 1 : mark.start], text[mark.end : mark.end + 1]
    if before.isalpha() and _is_full_width(before) and mark.text != "(":
        return  # It belongs to words quoted in their own script.
    start, fix = mark.start, mark.text
    if mark.text == "(":
        fix = " " * bool(before.strip()) + fix
    else:
        start -= start > 1 and before in _SPACES and text[start - 2].isalnum()
        in_a_number = before.isdigit() and after.isdigit()
        fix += " " * (after.isalnum() and not in_a_number)
    why = because("punctuation", "spacing.full_width", mark=mark.text)
    yield Replacement(start, mark.end, [fix]), why


def _misplaced_space(
    text: str, before: Token, mark: Token, after: str, lexicon: Lexicon
) -> Iterator[Fault]:
    glued = bool(text[mark.end : mark.end + 1].strip())
    # What follows with no space may be a smiley or a number.
    is_word = (len(after) > 1 or after in ("I", "i", "a")) and after in lexicon
    if glued and not (is_word and text[mark.end].isalpha()):
        return
    gap = text[before.end : mark.start]
    loose = bool(gap) and not gap.strip(_SPACES)
    if loose or glued:
        way = Replacement(before.end if loose else mark.start, mark.end, [mark.text + " " * glued])
        yield way, because("spacing", "spacing.mark", mark=mark.text)

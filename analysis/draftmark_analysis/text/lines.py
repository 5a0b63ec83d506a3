"""The lines of a text, and which of their ends are only the edge of a page."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from draftmark_analysis.text.essay import Token
from draftmark_analysis.text.tokens import ends_sentence, tokenise
from draftmark_analysis.text.word_lists import UNFINISHED

_LINE = re.compile(r"([^\n\r\x0b\x0c\x85\u2028\u2029]*)(?:\r{1,2}\n|.|$)", re.DOTALL)
_WRAP_WIDTHS = range(20, 133)
# Letters differ in width, so a full line of print may have fewer of them than the longest.
_NEARLY_FULL, _FULL, _TOO_LONG = 0.8, 0.9, 1.2
_GREETING = re.compile(
    r"(my )?(dear(est)?|hi|hello|hey|greetings|good (morning|afternoon|evening)|to whom)\b"
)
_SIGN_OFF = re.compile(
    r"((yours?|best|kind(est)?|warm(est)?|with|many|lots of|all( the)?|my|big) )*"
    r"(yours|sin[cs]\w+ly|faith?ful+y|truly|respectfully|regards|wishes|best|love( from)?|cheers"
    r"|thanks|thank you|(good ?)?bye( for now)?|kisses|hugs|friend"
    r"|see you( soon| later)?|take care|write (back )?soon)( yours)?( [,.!]+)?$"
)
_LONGEST_GREETING = 7


def is_greeting(words: Sequence[str]) -> bool:
    return len(words) <= _LONGEST_GREETING and bool(_GREETING.match(" ".join(words).lower()))


def is_sign_off(words: Sequence[str]) -> bool:
    if len(words) > _LONGEST_GREETING:
        return False
    line = " ".join(words).lower()
    # "Your friend," closes a letter, and "My best friend" is a title.
    return bool(_SIGN_OFF.match(line)) and ("friend" not in line or line.startswith("your"))


@dataclass(frozen=True)
class Line:
    text: str  # as typed, without the space around it
    start: int
    tokens: tuple[Token, ...]
    gap: int  # the number of line ends before it

    @cached_property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens]

    @cached_property
    def word_count(self) -> int:
        return sum(token.is_word for token in self.tokens)

    @cached_property
    def is_stopped(self) -> bool:
        """Whether it ends as a sentence does."""
        last = next((word for word in reversed(self.words) if word not in "\"')]"), "-")
        return ends_sentence(last)

    @property
    def is_formula(self) -> bool:
        return is_greeting(self.words) or is_sign_off(self.words)

    @property
    def starts_lower(self) -> bool:
        return self.words[0][0].islower()


def lines_of(text: str) -> list[Line]:
    """Those that have a token."""
    tokens = tokenise(text)
    lines, first, gap = [], 0, 0
    for match in _LINE.finditer(text):
        last = first
        while last < len(tokens) and tokens[last].start < match.end():
            last += 1
        if last > first:
            typed = match[1].lstrip()
            start = match.end(1) - len(typed)
            lines.append(Line(typed.rstrip(), start, tuple(tokens[first:last]), gap))
            first, gap = last, 0
        gap += 1
    return lines


class Wrapping(NamedTuple):
    """How a text was hard-wrapped."""

    width: int
    gap: int  # line ends at each wrap: 2 where a blank line follows every line
    exact: bool  # wrapped by a count of characters, and not by their printed width

    def is_full(self, line: Line, following: Line) -> bool:
        """Whether the first word of `following` would not have fitted on `line`."""
        if len(line.text) > _TOO_LONG * self.width:
            return False
        if not line.is_stopped:
            return _reach(line, following) >= _NEARLY_FULL * self.width
        return _reach(line, following) > (1 if self.exact else _FULL) * self.width


def _reach(line: Line, following: Line) -> int:
    return len(line.text) + 1 + len(following.text.split(maxsplit=1)[0])


def _runs_on(line: Line, following: Line) -> bool:
    return line.words[-1].lower() in UNFINISHED or (
        following.starts_lower and following.words[0] != "i"
    )


def wrapping_of(lines: Sequence[Line]) -> Wrapping | None:
    """None unless lines of about one length break off in the middle of their sentences."""
    cuts = [
        (line, following)
        for line, following in pairwise(lines)
        if len(line.text) in _WRAP_WIDTHS
        and not (line.is_stopped or line.is_formula or line.words[-1] == ":")
    ]
    if not cuts:
        return None
    lengths = sorted(len(line.text) for line, _ in cuts)
    usual = lengths[len(lengths) * 3 // 4]
    width = max(len(line.text) for line in lines if len(line.text) <= _TOO_LONG * usual)
    cuts = [cut for cut in cuts if _reach(*cut) >= _NEARLY_FULL * width]
    longer = sum(len(line.text) // width for line in lines if len(line.text) > width)
    # Where every word has a capital, one at the start of a line is no sign of a new sentence.
    has_lower_case = any(word[0].islower() for line, _ in cuts for word in line.words)
    running_on = [cut for cut in cuts if _runs_on(*cut) or (len(cuts) > 1 and not has_lower_case)]
    if len(cuts) <= longer or 3 * len(running_on) < len(cuts):
        return None
    ((gap, _),) = Counter(following.gap for _, following in running_on).most_common(1)
    return Wrapping(width, gap, exact=all(_reach(*cut) > width for cut in running_on))


def is_wrapped(line: Line, following: Line, wrapping: Wrapping | None) -> bool:
    """Whether `following` goes on with the paragraph of `line`."""
    full = wrapping is not None and wrapping.is_full(line, following)
    unfinished = line.words[-1] in UNFINISHED
    if following.gap > (wrapping.gap if wrapping else 1):
        # A new page can begin in the middle of a sentence.
        return following.starts_lower and not line.is_stopped and (full or unfinished)
    if unfinished:
        return True
    if line.is_formula and not (full and len(line.words) > 4 and line.words[-1] not in ",:!"):
        return False
    if full or line.is_stopped:
        return full and not (line.is_stopped and following.is_formula)
    if following.gap > 1 or is_sign_off(following.words):
        return False
    return following.starts_lower or (line.words[-1] == "," and following.words[0] == "I")

"""Tokens into sentences and paragraphs, as learners really lay them out."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from draftmark_analysis.text.essay import Essay, Sentence, Token
from draftmark_analysis.text.tokens import DASH, LEADING_ABBREVIATIONS, ends_sentence, tokenise

_LINE_END = re.compile(r"\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_GREETING = re.compile(r"(dear|hi|hello|hey|good (morning|afternoon|evening)|to whom)\b")
_SIGN_OFF = re.compile(
    r"((yours?|best|kind|warm|with|many|lots of|all the|my) )*"
    r"(yours|sincerely|faithfully|truly|regards|wishes|best|love|cheers|thanks|thank you|bye"
    r"|see you( soon)?|take care|write soon)( yours)?( [,.!]+)?$"
)
_LONGEST_GREETING = 7
# A line that stops on one of these was cut by its width, whatever follows.
_UNFINISHED = frozenset({
    "a", "an", "the", "my", "your", "our", "their", "of", "to", "in", "at", "for", "with", "from",
    "by", "and", "or", "but", "because", "is", "are", "was", "were", "-", "(",
})  # fmt: skip
_LONG_SENTENCE, _LONGEST_SENTENCE = 400, 500  # tokens
_WRAP_WIDTHS = range(38, 133)


class _Break(Enum):
    NONE = auto()
    SENTENCE = auto()
    PARAGRAPH = auto()


# In one process, four services ask for the same text at the same moment.
@lru_cache(maxsize=16)
def segment(text: str) -> Essay:
    tokens = tokenise(text)
    width = _wrap_width(text)
    sentences: list[Sentence] = []
    first = line_first = paragraph = 0
    for index in range(1, len(tokens)):
        gap = text[tokens[index - 1].end : tokens[index].start]
        if gap == " " and tokens[index - 1].text.isalpha() and index - first < _LONG_SENTENCE:
            continue
        line_ends = 0 if gap in ("", " ") else len(_LINE_END.findall(gap))
        stops = _stops(tokens, first, line_first, index)
        kind = _Break.SENTENCE if stops else _Break.NONE
        if line_ends > 1 or (
            line_ends and not _is_wrapped(tokens[line_first:index], tokens[index], width, stops)
        ):
            kind = _Break.PARAGRAPH
        elif _is_endless(index - first, tokens[index].text):
            kind = _Break.SENTENCE
        if line_ends:
            line_first = index
        if kind is not _Break.NONE:
            sentences.append(Sentence(tuple(tokens[first:index]), paragraph))
            first = index
            paragraph += kind is _Break.PARAGRAPH
    if tokens:
        sentences.append(Sentence(tuple(tokens[first:]), paragraph))
    return Essay(text, tuple(sentence for sentence in sentences if sentence.word_count))


def is_greeting_or_sign_off(words: Sequence[str]) -> bool:
    if len(words) > _LONGEST_GREETING:
        return False
    line = " ".join(words).lower()
    return bool(_GREETING.match(line) or _SIGN_OFF.match(line))


def _is_endless(length: int, following: str) -> bool:
    """Some work grows with the square of a sentence's length, so even a run-on must end."""
    return length >= _LONGEST_SENTENCE or (
        length >= _LONG_SENTENCE and following in ("and", "but", "so")
    )


def _wrap_width(text: str) -> int | None:
    """The width at which the text was hard-wrapped, if it looks so."""
    lines = [line.strip() for line in _LINE_END.split(text)]
    width = max(map(len, lines))
    cut = any(len(line) > 0.7 * width and line[-1] not in ".!?" for line in lines[:-1])
    return width if cut and width in _WRAP_WIDTHS else None


def _is_wrapped(line: Sequence[Token], following: Token, width: int | None, stops: bool) -> bool:
    """Whether a single line end is only the edge of the page."""
    if line[-1].text in _UNFINISHED:
        return True
    if following.text == DASH or is_greeting_or_sign_off([token.text for token in line]):
        return False
    if width and line[-1].end - line[0].start + len(following.text) >= 0.9 * width:
        return True
    if stops:
        return False
    return following.text[0].islower() or (line[-1].text == "," and following.text == "I")


def _stops(tokens: Sequence[Token], first: int, line_first: int, index: int) -> bool:
    """Whether punctuation ends the sentence that began at `first` just before `index`."""
    last, following = tokens[index - 1], tokens[index]
    if following.text[0] in ".!?,;:)]" or _closes_quote(tokens, index):
        return False
    capital = not following.text[0].islower()
    if last.text in ('"', "'", ")", "]"):
        closed = last.text in ")]" or _closes_quote(tokens, index - 1)
        return closed and capital and index - 2 >= first and ends_sentence(tokens[index - 2].text)
    if ends_sentence(last.text):
        numbers_a_list = index - 2 == line_first == first and tokens[first].text.isdigit()
        return not numbers_a_list and (capital or not last.text.startswith(".."))
    if last.text.endswith("."):
        letters = last.text.lower().replace(".", "")
        leads = len(letters) == 1 or letters in (*LEADING_ABBREVIATIONS, "eg", "ie", "ps", "us")
        return following.text[0].isupper() and not leads
    return False


def _closes_quote(tokens: Sequence[Token], index: int) -> bool:
    return tokens[index].text in ('"', "'") and tokens[index - 1].end == tokens[index].start

"""The blocks of a text into sentences."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from draftmark_analysis.text import word_lists as lists
from draftmark_analysis.text.essay import Essay, Sentence, Token
from draftmark_analysis.text.layout import layout_of
from draftmark_analysis.text.lines import is_greeting, is_sign_off
from draftmark_analysis.text.tokens import ends_sentence

_LONG_SENTENCE, _LONGEST_SENTENCE = 400, 500  # tokens
_NEVER_LAST = lists.LEADING_ABBREVIATIONS | {"eg", "ie", "ps", "v"}
# A capital after any other abbreviation is more often a name's: "the U.S. Army", "St. Paul".
_OFTEN_LAST = frozenset({"etc", "am", "pm", "inc", "ltd", "ave", "rd", "bc", "ad", "usa"})
_SAYING = frozenset({"said", "asked", "shouted", "cried", "replied", "answered", "exclaimed"})
_LONGEST_TIME_PHRASE = 5


# In one process, four services ask for the same text at the same moment.
@lru_cache(maxsize=16)
def segment(text: str) -> Essay:
    blocks, left_out = layout_of(text)
    sentences: list[Sentence] = []
    paragraph = -1
    for block in blocks:
        paragraph += block.opens_paragraph
        sentences += (Sentence(part, paragraph, block.kind) for part in _split(block.tokens))
    return Essay(text, tuple(one for one in sentences if one.word_count), tuple(left_out))


def is_greeting_or_sign_off(words: Sequence[str]) -> bool:
    return is_greeting(words) or is_sign_off(words)


def _split(tokens: Sequence[Token]) -> Iterator[tuple[Token, ...]]:
    first = 0
    for index in range(1, len(tokens)):
        stops = not tokens[index - 1].text.isalpha() and _stops(tokens, first, index)
        if stops or _is_endless(index - first, tokens[index].text):
            yield tuple(tokens[first:index])
            first = index
    yield tuple(tokens[first:])


def _is_endless(length: int, following: str) -> bool:
    """Some work grows with the square of a sentence's length, so even a run-on must end."""
    return length >= _LONGEST_SENTENCE or (
        length >= _LONG_SENTENCE and following in ("and", "but", "so")
    )


def _stops(tokens: Sequence[Token], first: int, index: int) -> bool:
    """Whether punctuation ends the sentence that began at `first` just before `index`."""
    last, following = tokens[index - 1].text, tokens[index].text
    if ends_sentence(following) or following[0] in ",;:)]" or _closes_quote(tokens, index):
        return False
    capital = not following[0].islower()
    if last in ('"', "'", ")", "]"):
        return capital and _stops_inside(tokens, first, index)
    if ends_sentence(last):
        return not _is_citation(tokens, index) and (capital or not last.startswith(".."))
    return (
        last.endswith(".") and following[0].isupper() and _abbreviation_stops(tokens, first, index)
    )


def _stops_inside(tokens: Sequence[Token], first: int, index: int) -> bool:
    """Whether the quotes and brackets that close before `index` stand after a sentence's end."""
    at = index - 1
    if at - 3 >= first and _is_citation(tokens, at - 2):
        at -= 3
    while at > first and (tokens[at].text in ")]" or _closes_quote(tokens, at)):
        at -= 1
    is_reported = tokens[at].text != "." and any(
        token.text in _SAYING for token in tokens[index + 1 : index + 2]
    )
    is_aside = at > first and tokens[at - 1].text in "(["  # (!) and [...]
    return ends_sentence(tokens[at].text) and not is_reported and not is_aside


def _abbreviation_stops(tokens: Sequence[Token], first: int, index: int) -> bool:
    letters = tokens[index - 1].text.lower().replace(".", "")
    following = tokens[index].text.lower()
    if len(letters) == 1 or letters in _NEVER_LAST:
        return False
    if letters in ("am", "pm"):
        # "At 5 p.m. I left", and "5 p.m. Monday"
        opens = tokens[first].text.lower() in lists.PREPOSITIONS
        if (opens and index - first <= _LONGEST_TIME_PHRASE) or following.endswith("day"):
            return False
    return letters in _OFTEN_LAST or following.partition("'")[0] in lists.SENTENCE_OPENERS


def _is_citation(tokens: Sequence[Token], index: int) -> bool:
    """Whether a number in square brackets, such as [3], begins at `index`."""
    texts = [token.text for token in tokens[index : index + 3]]
    return texts[::2] == ["[", "]"] and texts[1][0].isdigit()


def _closes_quote(tokens: Sequence[Token], index: int) -> bool:
    return tokens[index].text in ('"', "'") and tokens[index - 1].end == tokens[index].start

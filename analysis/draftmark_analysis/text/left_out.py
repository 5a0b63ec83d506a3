"""What stands around an answer and is no part of it: a name, a word count, a reference list."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from draftmark_analysis.text.essay import LeftOut, LeftOutKind
from draftmark_analysis.text.lines import Line, is_greeting
from draftmark_analysis.text.word_lists import FUNCTION_WORDS

_MOST_HEADER_LINES, _LONGEST_HEADER_LINE = 10, 100
_FIELD = re.compile(
    r"((student|candidate|pupil|teacher|full|first|last|family|my|due|course|class)('?s)? )?"
    r"(name|surname|student|candidate|author|class|group|grade|form|year|period|section|level|date"
    r"|teacher|tutor|professor|instructor|lecturer|course|module|school|assignment|homework"
    r"|id|number|no\.?|e - mail|email|roll (no\.?|number)|submitted (by|to|on))"
    r"( \.)?( (and|&|/) \w+)? [:–] ",
    re.IGNORECASE,
)
_CLASS = re.compile(
    r"\b(?i:class|group|grade|year|period|form|section|level|id|english|esl|efl|unit)"
    r" ([A-Z]{0,2}\d{1,3}\w?|\d{5,}|[A-Z])\b|\b\d{1,2}(th|st|nd|rd) (?i:grade|period|year|form)\b"
    r"|\b\d{1,2} ?[A-H]\d?$|^[A-Z]\w+ \d{3}[A-Z]?\b|^[A-Z]{2,4} ?\d{3,4}\b|\b[A-Z]?\d{7,}$"
)
_SCHOOL_WORD = re.compile(
    r"\b(name|student|class|group|grade|year|period|form|english|esl|efl)\b", re.IGNORECASE
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(st|nd|rd|th)?"
_DATE = re.compile(
    rf"(\w+day (, )?)?({_DAY} (of )?{_MONTH}|{_MONTH} {_DAY})( ,)?( \d{{4}})?( \.)?"
    r"|\d{1,4}([./]| - )\d\d?([./]| - )\d{1,4}",
    re.IGNORECASE,
)
_COUNT = (
    r"(?:(?:total\s+)?(?:word\s*count|(?:number|no\.?)\s+of\s+words|words|wc)\s*[:：=–-]?\s*{n}"
    r"(?:\s+words)?|(?:total\s*:?\s*)?{n}\s*words?(?:\s+in\s+total)?)"
).format(n=r"(?:about |approx\.? |~)?\d[\d,]{0,5}")
_WORD_COUNT = re.compile(rf"[\W_]*{_COUNT}(?:\s*\(?(?:ex|in)cluding [\w ]+)?[\W_]*", re.IGNORECASE)
_CLOSING_COUNT = re.compile(rf"(?:[(\[（]{_COUNT}[)\]）]|(?<=[.!?] ){_COUNT})\.?$", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"page \d+( (of|/) \d+)?|– \d{1,3} [–-]|\d{1,2}", re.IGNORECASE)
_REFERENCES = re.compile(
    r"(\d+ \. )?(list of )?(references?( list)?|bibliography|webography|works? (cited|consulted)"
    r"|literature( cited)?|sources?( used)?|citations|(foot|end)notes)( [:.]$|$| : )",
    re.IGNORECASE,
)
_YEAR = r"(?:1[5-9]|20)\d\d"
_ENTRY = re.compile(
    rf"\[\d+\] *[A-Z]|(\d+\. *)?[A-Z][\w'’ -]{{1,30}}, ([A-Z]\.[ -]?)+(,| *&| *and| *et al| *\()"
    rf"(?! ?{_YEAR}\) [a-z])|[A-Z][\w'’-]+, [A-Z]\w+( [A-Z])?\. .*{_YEAR}"
)
_CITING = re.compile(
    rf"\b{_YEAR}[a-z]?\b|n\.d\.|https?:|www\.|\.(com|org)\b|\w, [A-Z]\.|\bpp?\. ?\d"
)
_MOST_WORDS_A_CITATION = 25


def answer_lines(lines: Sequence[Line]) -> tuple[list[Line], list[LeftOut]]:
    """The lines of the answer, and what was left out. A text with nothing else keeps them all."""
    kinds: dict[int, LeftOutKind] = dict.fromkeys(_header(lines), "header")
    kinds |= dict.fromkeys(range(_references_start(lines), len(lines)), "references")
    for index, line in enumerate(lines):
        if len(line.text) > _LONGEST_HEADER_LINE:
            continue
        # "300 words." may as well be the end of a wrapped sentence.
        ends_a_sentence = index and line.is_stopped and line.text[0].isdigit()
        if _WORD_COUNT.fullmatch(line.text) and not (ends_a_sentence and _is_cut(lines[index - 1])):
            kinds[index] = "word_count"
        elif index and _PAGE_NUMBER.fullmatch(_spaced(line)) and line.gap > 1:
            kinds[index] = "page_number"
    for index in reversed(range(1, len(lines))):
        if index not in kinds:
            if not _is_field(lines[index]):
                break
            kinds[index] = "header"
    kept = [line for index, line in enumerate(lines) if index not in kinds]
    if not kept:
        return list(lines), []
    left_out = [
        LeftOut(kind, lines[index].start, lines[index].tokens[-1].end)
        for index, kind in kinds.items()
    ]
    last = kept[-1]
    count = _CLOSING_COUNT.search(last.text, max(1, len(last.text) - _LONGEST_HEADER_LINE))
    if count and last.tokens[0].start < (start := last.start + count.start()):
        kept[-1] = replace(last, tokens=tuple(t for t in last.tokens if t.start < start))
        left_out.append(LeftOut("word_count", start, last.start + count.end()))
    return kept, sorted(left_out, key=lambda span: span.start)


def _spaced(line: Line) -> str:
    return " ".join(line.words)


def _is_cut(line: Line) -> bool:
    return not line.is_stopped and line.word_count > 4


def _is_field(line: Line) -> bool:
    """Such as "Name: Ana Silva". "School: it is where I learn." is a sentence."""
    return (
        len(line.text) <= _LONGEST_HEADER_LINE
        and bool(_FIELD.match(_spaced(line) + " "))
        and not (line.word_count > 5 and sum(word in FUNCTION_WORDS for word in line.words) > 1)
    )


def _is_label(line: Line) -> bool:
    """Whether it has only names and numbers, as no sentence and few titles do."""
    words = [word for word in line.words if word[0].isalpha() and len(word) > 1]
    return (
        line.word_count <= 8
        and not any(word.lower() in FUNCTION_WORDS for word in words)
        and 2 * sum(word.islower() for word in words) <= max(len(words), 2)
    )


def _header(lines: Sequence[Line]) -> list[int]:
    """The places of the lines at the top that say whose work this is."""
    top = list(
        takewhile(
            lambda line: _is_field(line) or (line.word_count <= 12 and not is_greeting(line.words)),
            lines[:_MOST_HEADER_LINES],
        )
    )
    # A letter's date and address are part of the answer.
    is_letter = len(top) < len(lines) and is_greeting(lines[len(top)].words)
    found: list[int] = []
    names: list[int] = []
    for index, line in enumerate(top):
        spaced = _spaced(line)
        is_byline = re.fullmatch(r"(?i:(written )?by)( :)?( [A-Z]\S+){2,3}", spaced)
        is_class = _is_label(line) and _CLASS.search(spaced)
        is_date = _DATE.fullmatch(spaced)
        is_set_apart = index > 1 and index - 1 in found and line.gap > top[index - 1].gap
        if is_set_apart and not (_is_field(line) or is_byline or is_class):
            break
        if is_letter and not found and not _SCHOOL_WORD.search(spaced):
            names = [index] * _is_label(line)
        elif _is_field(line) or is_byline or is_class or (is_date and (names or found)):
            found += [*names, index]
            names = []
        elif _is_label(line):
            closes_header = index + 1 < len(lines) and line.gap < lines[index + 1].gap
            (found if closes_header and index - 1 in found else names).append(index)
        elif line.is_stopped and line.word_count > 3:
            break
    return found


def _references_start(lines: Sequence[Line]) -> int:
    """The first heading or entry from which the rest is thick with authors, years and links."""
    openings = [
        index
        for index in range(1, len(lines))
        if not _is_cut(lines[index - 1]) or lines[index].text[0].isupper()
        if _REFERENCES.match(" ".join(lines[index].words[:8])) or _ENTRY.match(lines[index].text)
    ]
    start = end = len(lines)
    for opening in reversed(openings):
        entries = lines[opening:end]
        citations = sum(len(_CITING.findall(line.text)) for line in entries)
        heads_the_list = len(entries) == 1 and start < len(lines)
        words = sum(line.word_count for line in entries)
        if heads_the_list or words <= _MOST_WORDS_A_CITATION * citations:
            start = end = opening
        elif start < len(lines) or len(entries) > _MOST_WORDS_A_CITATION:
            break
    return start

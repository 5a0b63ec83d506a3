"""The length that a prompt asks for."""

import re

Limits = tuple[int | None, int | None]

# "About 100 words" allows this share either way, as teachers do.
_LEEWAY = 0.2
_UNITS = {"one": 1, "a": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70}
_TENS |= {"eighty": 80, "ninety": 90}
_NUMBER = (
    r"(?:\d{1,2}[, ]\d{3}(?!\d)|\d{1,5}"
    rf"|(?:{'|'.join(_UNITS)}) hundred(?: and (?:{'|'.join(_TENS)}))?"
    rf"|(?:{'|'.join(_TENS)})(?:[ -]five)?)"
)
_AT_LEAST = r"at least|(?:a )?min(?:imum|\.)?(?: of)?:?|not? (?:less|fewer) than|more than|over"
_AT_MOST = (
    r"at most|(?:a )?max(?:imum|\.)?(?: of)?:?|not? (?:more|longer) than|up to|under|within"
    r"|(?:less|fewer) than|(?:not|n't|never) (?:(?:write|use|be) )?(?:exceed(?:ing)?|more than"
    r"|go over|longer than)|limit(?: of| is)?:?"
)
_ABOUT = r"about|around|approximately|approx\.?|roughly|some|between|from|~"
LENGTH = re.compile(
    rf"(?:(?:(?P<most>{_AT_MOST})|(?P<least>(?:not|n't) (?:write|use) (?:less|fewer) than"
    rf"|{_AT_LEAST})|{_ABOUT}) ?)?(?<![\w.])(?P<first>{_NUMBER})"
    rf"(?:(?: words)? ?(?:[-–—~]+|to|and|or|(?:,|,? and|,? but) (?:{_AT_MOST})) ?"
    rf"(?P<second>{_NUMBER}))?(?P<plus>\+| or more)?[ -]?words?\b"
    r"(?: (?:(?P<or_more>or more|minimum|min\b|at least)"
    r"|(?P<or_fewer>or (?:less|fewer)|maximum|max\b|at (?:the )?most|limit)|or so|long))?",
    re.IGNORECASE,
)
_LABELLED = re.compile(
    rf"\b(word limit|word count|words|length)(?: is|:) ?({_NUMBER}(?: ?(?:[-–—]|to) ?{_NUMBER})?)"
    r"(?: words)?",
    re.IGNORECASE,
)
# A smaller number of words is a list to use, not a length.
_SHORTEST = 10


def word_range_in(prompt: str) -> Limits | None:
    plain = _LABELLED.sub(r"\1: \2 words", " ".join(prompt.replace("’", "'").split()))
    fewest = most = None
    about = None
    for match in LENGTH.finditer(plain):
        numbers = sorted(_value(text) for text in match.group("first", "second") if text)
        if numbers[-1] < _SHORTEST:
            continue
        if len(numbers) == 2:
            return numbers[0], numbers[1]
        if match["most"] or match["or_fewer"]:
            most = numbers[0]
        elif match["least"] or match["plus"] or match["or_more"]:
            fewest = numbers[0]
        else:
            about = round(numbers[0] * (1 - _LEEWAY)), round(numbers[0] * (1 + _LEEWAY))
    if fewest and most:
        return min(fewest, most), max(fewest, most)
    return (fewest, most) if fewest or most else about


def _value(number: str) -> int:
    if number[0].isdigit():
        return int(re.sub(r"\D", "", number))
    total = 0
    for word in re.split("[ -]", number.casefold()):
        total = total * 100 if word == "hundred" else total + (_UNITS | _TENS).get(word, 0)
    return total

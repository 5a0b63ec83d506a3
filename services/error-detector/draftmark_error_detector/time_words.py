"""Words that say when: the evidence for a tense."""

import re
from collections.abc import Sequence

from draftmark_error_detector.explaining.word_lists import DAYS, MONTHS, SEASONS

PERIODS = DAYS | MONTHS | SEASONS | {"night", "week", "weekend", "month", "year", "time"}


def past_time(words: Sequence[str], place: int) -> str:
    """The phrase that ends at `place`, if it names a finished time: "two days ago", "last May"."""
    two_before, before, word = (["", ""] + [w.lower() for w in words[: place + 1][-3:]])[-3:]
    if "since" in (two_before, before):
        return ""
    if word == "yesterday":
        return words[place]
    if word == "ago" and two_before:
        article = place > 2 and words[place - 3].lower() == "a"
        return " ".join(words[place - 2 - article : place + 1])
    if before == "in" and re.fullmatch(r"1\d{3}|20[01]\d|202[0-5]", word):
        return " ".join(words[place - 1 : place + 1])
    if word in PERIODS and before == "last" and two_before != "the":
        return " ".join(words[place - 1 : place + 1])
    return ""

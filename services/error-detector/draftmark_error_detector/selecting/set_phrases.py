"""Right English that looks like a learner's error."""

import re
from collections.abc import Sequence

from draftmark_error_detector.edits import Edit

_OWNER = "my|your|his|her|its|our|their"
# Each matches whole words of the lower-case sentence, and no fix may change its one group.
_PHRASES = (
    # "Will" stands after "if" for a result, a polite request, a habit that annoys or a refusal.
    r"if (?:it|that|this) (will) (?:really )?(?:help|save|suit|please|do any|be of|be any"
    r"|make (?:me|you|him|her|us|them|things|it|life|a difference|any))",
    r"if you (will) (?:just|kindly|please|excuse|allow|pardon|insist|follow me|step this)",
    r"if (?:\S+ ){1,2}(won't) (?:listen|let|budge|cooperate|apologi[sz]e)",
    # A serving of a drink is countable.
    r"(?:and|have|like|order|ordered|want) (an?) (?:\w+ )?(?:juice|coffee|tea|beer|lemonade|cola)",
    r"(?:just do|with) (nothing) (?:while|and|to|but|except|about|\.)",
    r"without (?:even )?stopping (to \w+)",
    rf"(?:afraid|scared) (for) (?:{_OWNER}) (?:safety|life|lives|health|future|job|jobs)",
    rf"(?:call|calls|called|calling) (on) (?:{_OWNER}|you|him|us|them) (?!\w*phone|mobile)\S+",
    r"(?:let|between) (?:\S+ ){1,2}and (me|him|her|us|them)",
    r"good (with) (?:animals|children|computers|kids|money|numbers|people|technology|words)",
    r"(?:are|were) (many) \w+s",
    r"what (is|was) the matter",
    r"to (found) (?:an?|the|\w+ own) (?:\w+ )?(?:charity|city|club|colony|company|empire|school)",
    r"(leant) (?:against|back|forward|forwards|on|out|over|towards)",
    r"(?:headquarters|crossroads|measles|mumps|diabetes) (is|was|has|causes|spreads|affects)",
)
_RIGHT = re.compile(r"(?<!\S)(?:" + "|".join(_PHRASES) + r")(?!\S)")


def changes_a_set_phrase(words: Sequence[str], edit: Edit) -> bool:
    text = " ".join(words).lower()
    spans = (found.span(found.lastindex or 0) for found in _RIGHT.finditer(text))
    return any(
        edit.start <= text.count(" ", 0, end) and text.count(" ", 0, start) < edit.end
        for start, end in spans
    )

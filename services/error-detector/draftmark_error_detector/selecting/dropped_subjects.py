"""A message may leave out a subject that is plain: "Sorry, can't come", "Sounds good"."""

import re
from collections.abc import Sequence

from draftmark_analysis.encoders.reader import Parse
from draftmark_error_detector.explaining import word_lists as lists

_INTERJECTIONS = lists.words("sorry thanks sure ok okay yes yeah no oh oops well hi hey great")
# Not "is" or "depends", before which learners leave out "it" by mistake.
_OPENS_A_MESSAGE = re.compile(
    r"(?:can't|won't|couldn't|didn't|haven't|don't know|doesn't matter|will|should be|might|must be"
    r"|(?:looks|seems|sounds|feels) (?:like|good|great|fine)|hope|turns out)(?!\S)"
)


def drops_its_subject(words: Sequence[str], place: int, parse: Parse) -> bool:
    """Whether the word at `place` is the verb of such a message."""
    before = [word.lower() for word in words[:place]]
    if before and (before[-1] != "," or not _INTERJECTIONS.issuperset(set(before) - {","})):
        return False
    if place >= len(words) or words[-1] == "?":
        return False
    is_news = bool(before) and parse.nodes[parse.node_of(place)].tag == "VBD"
    return is_news or bool(_OPENS_A_MESSAGE.match(" ".join(words[place:]).lower()))

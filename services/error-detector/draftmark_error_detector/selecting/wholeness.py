"""Checks the mended sentence for what no English sentence has, so that half a fix is not shown."""

import re
from collections.abc import Iterator, Sequence

from draftmark_analysis.encoders.reader import Parse
from draftmark_error_detector.edits import Edit, applied
from draftmark_error_detector.explaining.case import Explanation
from draftmark_error_detector.explaining.word_lists import UNCOUNTABLE
from draftmark_error_detector.proposing.sounds import article_before

_MODAL = "can|could|must|should|will|would|might|can't|won't"
_HELPER = "am|is|are|was|were|do|does|did|will|can|would|should|has|have"
_UNCOUNTABLE = "|".join(sorted(UNCOUNTABLE))
# Each matches whole words of the lower-case sentence.
_BROKEN = re.compile(
    r"(?<!\S)(?:"
    + "|".join(
        rf"(?:{pattern})(?!\S)"
        for pattern in (
            r"(?!(?:had|that|very|it|you|her|do) )(?P<twice>\S+) (?P=twice)",
            rf"(?P<helper>{_HELPER}) (?:i|you|he|she|it|we|they|there) (?P=helper)",
            r"(?P<adverb>always|never|often|also|usually|really) \w+ (?P=adverb)",
            r"(?P<person>i|we|they) and (?P=person)",
            r"(?:too|so) very|very too|more (?:better|worse|bigger|easier)",
            r"(?:an?|the|my|your|our|their) (?:an?|the|my|your|his|our|their)",
            r"(?!(?:am|is|are|was|were|and) )\w+ (?:i|he|she|we|they) to",
            r"(?:want|wants|wanted|making) (?:i|he|she|we|they)",
            rf"(?:{_MODAL}) (?:to|{_MODAL}|is|are|was|has)",
            r"(?:don't|haven't|aren't) (?:it|he|she)|(?:doesn't|hasn't|isn't) (?:i|you|we|they)",
            r"(?:doesn't|don't|didn't) (?:is|are|was|were|has|does|did)",
            r"\w+n't(?: [\w']+){1,12} , (?P<tag>\w+n't) (?:i|you|he|she|it|we|they) \?",
            r"(?:children|men|women|people) '",
            r"(?:am|is|are|was|i'm) \S+ years (?:[.,]|and)",
            r"(?:help|helps|want|wants|need|have|has|going) (?:\w+ )?to \w+[^su']es [.,]",
            r"\w+'(?:m|re) (?:am|is|are)|(?:he|she|it|that|there)'s (?:is|are)",
            r"(?:have|has|had) (?:be|became|began|came|went|took|gave|saw|wrote|did|ate)",
            r"to \w+ - (?:up|out|off)",
            rf"(?:these|those|many|few|several|an?) (?:{_UNCOUNTABLE}) (?:are|were|have|[.,])",
            rf"(?:these|those) (?:{_UNCOUNTABLE}) (?:is|was|has)",
            rf"(?:these|those|many|several) (?:{_UNCOUNTABLE}) (?:about|for|from|in|on|to|and)",
            r"an other|times ago",
            r"how to \w{3,}ing",
            r"[,;:] [,.;:!?]",
        )
    )
    + ")"
)


def broken_by(words: Sequence[str], edits: Sequence[Edit]) -> set[Edit]:
    """The edits that together leave a fault that the sentence did not have."""
    if not edits:
        return set()
    mended = applied(words, edits)
    if not (found := list(_faults(mended))):
        return set()
    written = {" ".join(words[start:end]).lower() for start, end in _faults(words)}
    faults = [
        Edit(start, end, ())
        for start, end in found
        if " ".join(mended[start:end]).lower() not in written
    ]
    broken, shift = set(), 0
    for edit in sorted(edits):
        landed = Edit(edit.start + shift, edit.end + shift + edit.growth, ())
        shift += edit.growth
        if any(map(landed.clashes, faults)):
            broken.add(edit)
    return broken


def leaves_a_fragment(why: Explanation, edit: Edit, parse: Parse) -> bool:
    """Whether a new full stop would end an opening phrase, which has no verb of its own."""
    if why.category != "sentence_boundary":
        return False
    before = [node for node in parse.nodes if node.token < edit.start]
    is_phrase = bool(before) and before[0].tag in ("IN", "VBG", "VBN", "TO")
    return is_phrase and not any(node.tag in ("VBD", "VBP", "VBZ", "MD") for node in before)


def _faults(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    text = " ".join(words).lower()
    for found in _BROKEN.finditer(text):
        start, end = found.span("tag" if found["tag"] else 0)
        yield text.count(" ", 0, start), text.count(" ", 0, end) + 1
    for place, word in enumerate(words[:-1]):
        if word in ("a", "an", "An") and article_before(words[place + 1]) not in (
            None,
            word.lower(),
        ):
            yield place, place + 1

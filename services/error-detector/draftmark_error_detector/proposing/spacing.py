"""Spaces on the wrong side of a punctuation mark."""

from collections.abc import Iterator

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.essay import Essay
from draftmark_error_detector.rendering import Replacement

_MARKS = frozenset(",.;:!?")
_FILE_TYPES = frozenset({"doc", "html", "jpg", "pdf", "png", "zip"})


def spacing_faults(essay: Essay, lexicon: Lexicon) -> Iterator[Replacement]:
    text = essay.text
    tokens = [token for sentence in essay.sentences for token in sentence.tokens]
    for index, mark in enumerate(tokens[1:], 1):
        before = tokens[index - 1]
        if text[mark.start : mark.end] not in _MARKS or not before.is_word:
            continue
        glued = bool(text[mark.end : mark.end + 1].strip())
        after = tokens[index + 1].text if index + 1 < len(tokens) else ""
        # What follows with no space may be a smiley, a number or the rest of a file's name.
        is_word = (len(after) > 1 or after in ("I", "i", "a")) and after in lexicon
        if glued and not (is_word and text[mark.end].isalpha() and after not in _FILE_TYPES):
            continue
        gap = text[before.end : mark.start]
        loose = bool(gap) and not gap.strip(" \u00a0")
        if loose or glued:
            yield Replacement(
                before.end if loose else mark.start, mark.end, [mark.text + " " * glued]
            )

"""Offsets in the unit that a client counts in."""

from collections.abc import Sequence

from draftmark_core.contract import OffsetUnit, Span

_ENCODINGS = {"utf16": ("utf-16-le", 2), "utf8": ("utf-8", 1)}


def convert_offsets(text: str, spans: Sequence[Span], unit: OffsetUnit) -> None:
    """Change the spans, which count code points, in place."""
    if unit == "codepoint":
        return
    encoding, width = _ENCODINGS[unit]
    converted: dict[int, int] = {}
    previous = total = 0
    for offset in sorted({offset for span in spans for offset in (span.start, span.end)}):
        total += len(text[previous:offset].encode(encoding)) // width
        converted[offset], previous = total, offset
    for span in spans:
        span.start, span.end = converted[span.start], converted[span.end]

"""Offsets in the unit that a client counts in."""

from collections.abc import Iterable

from draftmark_contract.api import OffsetUnit

_ENCODINGS = {"utf16": ("utf-16-le", 2), "utf8": ("utf-8", 1)}


def convert_offsets(text: str, offsets: Iterable[int], unit: OffsetUnit) -> dict[int, int]:
    """From each offset in code points to the same place in `unit`."""
    if unit == "codepoint":
        return {offset: offset for offset in offsets}
    encoding, width = _ENCODINGS[unit]
    converted: dict[int, int] = {}
    previous = total = 0
    for offset in sorted(set(offsets)):
        total += len(text[previous:offset].encode(encoding)) // width
        converted[offset], previous = total, offset
    return converted

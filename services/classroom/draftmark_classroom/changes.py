"""What changed between two revisions, word by word."""

import re
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz.distance import Indel

_PIECE = re.compile(r"(?:\w+(?:['’]\w+)?|\W)[^\S\n]*")


def changes(before: str, after: str) -> Iterator[tuple[str, str, str]]:
    """Stretches as (kept, removed, added): either the first, or one or both of the others."""
    for is_kept, old, new in _stretches(before, after):
        yield ("".join(new), "", "") if is_kept else ("", "".join(old), "".join(new))


def kept_offsets(before: str, after: str) -> dict[int, int]:
    """For each character of `before` that is in a word or mark that stayed, where it now is."""
    offsets: dict[int, int] = {}
    old_at = new_at = 0
    for is_kept, old, new in _stretches(before, after):
        if not is_kept:
            old_at, new_at = old_at + sum(map(len, old)), new_at + sum(map(len, new))
            continue
        for was, is_now in zip(old, new, strict=True):
            offsets |= {old_at + n: new_at + n for n in range(min(len(was), len(is_now)))}
            old_at, new_at = old_at + len(was), new_at + len(is_now)
    return offsets


def _stretches(before: str, after: str) -> Iterator[tuple[bool, list[str], list[str]]]:
    """A line end counts as a word. The spaces after a word go with it, and are not compared."""
    old, new = _PIECE.findall(before), _PIECE.findall(after)
    steps = Indel.opcodes(*([one.rstrip() or one[0] for one in side] for side in (old, new)))
    for is_kept, group in groupby(steps, lambda step: step.tag == "equal"):
        run = list(group)
        first, last = run[0], run[-1]
        yield is_kept, old[first.src_start : last.src_end], new[first.dest_start : last.dest_end]

"""What changed between two revisions, word by word."""

import re
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz.distance import Indel

_PIECE = re.compile(r"\w+(?:['’]\w+)?\s*|\W\s*")


def changes(before: str, after: str) -> Iterator[tuple[str, str, str]]:
    """Stretches as (kept, removed, added): either the first, or one or both of the others."""
    old, new = _PIECE.findall(before), _PIECE.findall(after)
    steps = Indel.opcodes([one.strip() for one in old], [one.strip() for one in new])
    for same, run in groupby(steps, lambda step: step.tag == "equal"):
        own = list(run)
        removed = "".join(old[own[0].src_start : own[-1].src_end])
        added = "".join(new[own[0].dest_start : own[-1].dest_end])
        yield (added, "", "") if same else ("", removed, added)

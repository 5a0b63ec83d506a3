"""Cosine between adjacent sentences' counts (Yannakoudakis & Briscoe 2012, section 4.7, eq. 2)."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise


def cosine(first: Counter[str], second: Counter[str]) -> float:
    shared = sum(count * second[item] for item, count in first.items() if item in second)
    return shared and shared / math.hypot(*first.values()) / math.hypot(*second.values())


def mean_cosine(sentences: Sequence[Sequence[str]]) -> float | None:
    """Each sentence is given as its lemmas, or as its tags."""
    found = [cosine(*pair) for pair in pairwise(map(Counter, sentences))]
    return sum(found) / len(found) if found else None

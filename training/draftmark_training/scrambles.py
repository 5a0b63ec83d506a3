"""Texts spoilt on purpose, to train and to test on."""

import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def shuffled_inside(items: Sequence[Item], chance: random.Random) -> list[Item]:
    """Another order of four or more items, with the first and the last left in place."""
    order = inside = list(range(1, len(items) - 1))
    while order == inside:
        order = chance.sample(inside, len(inside))
    return [items[0], *(items[index] for index in order), items[-1]]


def spliced(
    items: Sequence[Item], donor: Sequence[Item], chance: random.Random
) -> tuple[list[Item], int]:
    """The items with one from inside `donor` put between two of them, and where it went."""
    place = chance.randrange(1, len(items))
    return [*items[:place], chance.choice(donor[1:-1] or donor), *items[place:]], place

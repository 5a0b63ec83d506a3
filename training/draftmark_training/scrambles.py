"""Texts corrupted on purpose, to train and to test on."""

import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def shuffled_inside(items: Sequence[Item], rng: random.Random) -> list[Item]:
    """Another order of four or more items, with the first and the last left in place."""
    order = inside = list(range(1, len(items) - 1))
    while order == inside:
        order = rng.sample(inside, len(inside))
    return [items[0], *(items[index] for index in order), items[-1]]


def spliced(
    items: Sequence[Item], donor: Sequence[Item], rng: random.Random
) -> tuple[list[Item], int]:
    """The items with one from inside `donor` put between two of them, and where it went."""
    place = rng.randrange(1, len(items))
    return [*items[:place], rng.choice(donor[1:-1] or donor), *items[place:]], place

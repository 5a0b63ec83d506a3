"""Texts corrupted on purpose, to train and to test on."""

import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def shuffled(items: Sequence[Item], rng: random.Random) -> list[Item]:
    """Another order of two or more items."""
    order = written = list(range(len(items)))
    while order == written:
        order = rng.sample(written, len(written))
    return [items[index] for index in order]


def shuffled_inside(items: Sequence[Item], rng: random.Random) -> list[Item]:
    """Another order of four or more items, with the first and the last left in place."""
    return [items[0], *shuffled(items[1:-1], rng), items[-1]]


def spliced(
    items: Sequence[Item], donor: Sequence[Item], rng: random.Random
) -> tuple[list[Item], int]:
    """The items with one from inside `donor` put between two of them, and where it went."""
    place = rng.randrange(1, len(items))
    return [*items[:place], rng.choice(donor[1:-1] or donor), *items[place:]], place

"""A model of order: is each transition as written, shuffled, or spliced from another text?"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.resources.isa import similarity
from draftmark_coherence.measures.cosine import cosine
from draftmark_coherence.profiles import OPENING_BUCKETS, Profile

WRITTEN, SHUFFLED, SPLICED = range(3)
# Sentences are compared with this many on either side, which keeps the work linear.
_REACH = 16
_NEAR = 3
# The features up to the writer's habits: how sentences bear on each other, whatever their words.
STRUCTURAL_COLUMNS = 102

Rows = NDArray[np.float32]


class OrderMaps(NamedTuple):
    """Linear maps, learnt from real essays, whose outputs the classifier takes as features."""

    projection: Rows  # makes a sentence vector small
    succession: Rows  # from a small vector, less the essay's mean, to the next sentence's
    position: Rows  # from a sentence's description to its place in the essay


@dataclass(frozen=True)
class Order:
    transitions: NDArray[np.float64]
    # The mean log odds that a transition is as written.
    log_odds: float

    @classmethod
    def of(cls, probs: NDArray[np.float64]) -> "Order":
        """From the classifier's three probabilities for each transition."""
        probs = np.clip(probs, 1e-4, 1)
        log_odds = np.log(probs[:, WRITTEN] / (probs[:, SHUFFLED] + probs[:, SPLICED]))
        # A stray sentence breaks the transitions on both its sides, so each bears the other out.
        spliced = np.concatenate([[0], probs[:, SPLICED], [0]])
        broken = np.sqrt(
            spliced[1:-1] * (spliced[1:-1] + np.maximum(spliced[:-2], spliced[2:])) / 2
        )
        # Good texts have many transitions that would do as well in another order, so doubt about
        # the order counts for little beside a break in the subject.
        return cls((1 - broken) * (1 - 0.1 * probs[:, SHUFFLED]), float(log_odds.mean()))


def descriptions(profiles: Sequence[Profile]) -> Rows:
    """Each sentence's vector, cues and opening words, less their means over the essay."""
    parts = [p.vector for p in profiles], [p.cues for p in profiles], _openings(profiles)
    rows = np.hstack(parts, dtype=np.float32)
    rows -= rows.mean(0)
    return rows


def transition_features(profiles: Sequence[Profile], maps: OrderMaps) -> Rows:
    """A row for each sentence after the first. The small vectors come last."""
    groups = (group.reshape(len(group), -1) for group in _columns(profiles, maps).values())
    return np.concatenate(list(groups), axis=1, dtype=np.float32)


def transition_feature_names(profile: Profile, maps: OrderMaps) -> list[str]:
    """Any sentence's profile serves to show how wide each group of columns is."""
    groups = _columns([profile, profile], maps)
    return [f"{name}_{n}" for name, group in groups.items() for n in range(group.size)]


def _columns(profiles: Sequence[Profile], maps: OrderMaps) -> dict[str, Rows]:
    count = len(profiles)
    # First, so that its large matrix is freed before the others are made.
    natural = descriptions(profiles) @ maps.position
    vectors = np.array([profile.vector for profile in profiles])
    band = _similarities(vectors)
    known = np.where(np.isnan(band), 0, band)
    standing = _standing(profiles, vectors, known)
    small = vectors @ maps.projection
    centred = small - small.mean(0)
    expected = centred @ maps.succession
    actual = np.linspace(-0.5, 0.5, count)
    placing = np.column_stack([natural, natural * actual, np.abs(natural - actual)])
    mentions = _mentions(profiles)
    habits = np.array([profile.habits for profile in profiles])
    unlike = np.abs(habits - (habits.sum(0) - habits) / max(count - 1, 1))
    cues = np.array([profile.cues for profile in profiles])
    usual_cues = (cues.sum(0) - cues) / max(count - 1, 1)
    adjacent = known[:-1, _REACH + 1]
    forward_rank = (band[:-1] > adjacent[:, None]).sum(1)
    backward_rank = (band[1:] > known[1:, _REACH - 1 : _REACH]).sum(1)
    places = np.arange(1, count)
    unusual_cues = (cues * (1 - usual_cues)).sum(1)
    return {
        "cosine": adjacent,
        "cosine_above_mean": adjacent - adjacent.mean(),
        "forward_rank": np.log1p(forward_rank),
        "backward_rank": np.log1p(backward_rank),
        "cosines_around_second": known[1:, _REACH - 3 : _REACH + 3],
        "cosines_around_first": known[:-1, _REACH - 2 : _REACH + 4],
        "shared": np.array([_shared(*pair) for pair in pairwise(profiles)]),
        **_both("standing", standing),
        "succession": (expected[:-1] * centred[1:]).sum(1),
        "reverse_succession": (expected[1:] * centred[:-1]).sum(1),
        "natural_step": np.diff(natural),
        **_both("placing", placing),
        **_both("mentions", mentions),
        **_both("habits", habits),
        **_both("unlike_habits", unlike),
        "place": places / count,
        "from_start": np.minimum(places, 5),
        "from_end": np.minimum(count - places, 5),
        "sentences": np.full(count - 1, np.log(min(count, 40))),
        **_both("cues", cues),
        "shared_cues": cues[:-1] * cues[1:],
        **_both("unusual_cues", unusual_cues),
        "usual_cues": usual_cues[1:],
        "opening": _openings(profiles)[1:],
        **_both("vector", small),
        "vector_product": small[:-1] * small[1:],
    }


def _both(name: str, rows: Rows) -> dict[str, Rows]:
    return {f"first_{name}": rows[:-1], f"second_{name}": rows[1:]}


def _openings(profiles: Sequence[Profile]) -> Rows:
    openings = np.zeros((len(profiles), OPENING_BUCKETS), dtype=np.float32)
    openings[np.arange(len(profiles))[:, None], [profile.openings for profile in profiles]] = 1
    return openings


def _similarities(vectors: Rows) -> Rows:
    """Row `i`, column `_REACH + d`, is the cosine of sentences `i` and `i + d`, else NaN."""
    band = np.full((len(vectors), 2 * _REACH + 1), np.nan, dtype=np.float32)
    for gap in range(1, min(_REACH + 1, len(vectors))):
        cosines = np.einsum("ij,ij->i", vectors[:-gap], vectors[gap:])
        band[:-gap, _REACH + gap] = band[gap:, _REACH - gap] = cosines
    return band


def _standing(profiles: Sequence[Profile], vectors: Rows, band: Rows) -> Rows:
    """How well each sentence belongs: with the whole text, its best matches and those near it."""
    others = vectors.sum(0) - vectors
    sizes = np.sqrt(np.einsum("ij,ij->i", others, others))
    whole = np.einsum("ij,ij->i", vectors, others) / (sizes + 1e-6)
    best = np.sort(band, axis=1)[:, :-3:-1]
    places = np.arange(len(band))
    near, far = (
        band[:, _REACH - reach : _REACH + reach + 1].sum(1)
        / (np.minimum(places, reach) + np.minimum(places[::-1], reach))
        for reach in (_NEAR, _REACH)
    )
    uses = Counter(stem for profile in profiles for stem in profile.stems)
    echoed = np.array(
        [
            (
                sum(w for stem, w in profile.stems.items() if uses[stem] > 1),
                sum(profile.stems.values()),
            )
            for profile in profiles
        ]
    )
    lengths = [profile.log_length for profile in profiles]
    standing = np.column_stack(
        [
            whole,
            best,
            near,
            far,
            np.log1p(echoed),
            echoed[:, 0] / (echoed[:, 1] + 1),
            lengths,
        ]
    )
    relative = (standing - standing.mean(0)) / (standing.std(0) + 0.03)
    return np.hstack([standing, relative, standing == standing.min(0)]).astype(np.float32)


def _mentions(profiles: Sequence[Profile]) -> Rows:
    """How lately each sentence's words were used, how soon they return, and whether its nouns are
    new where they look new ("a dog") and known where they look known ("the dog")."""

    def recurrences(order: Sequence[Profile]) -> list[tuple[float, float]]:
        last: dict[str, int] = {}
        found = []
        for place, profile in enumerate(order):
            lately = ever = 0.0
            for stem, weight in profile.stems.items():
                if stem in last:
                    lately += weight / (place - last[stem])
                    ever += weight
                last[stem] = place
            found.append((lately, ever))
        return found

    uses = Counter(noun for profile in profiles for noun in profile.nouns)
    seen: set[str] = set()
    articles = []
    for profile in profiles:
        recurring = {noun for noun in profile.nouns - seen if uses[noun] > 1}
        articles.append(
            (
                len(profile.definite & seen),
                len(profile.definite & recurring),
                len(profile.definite - seen),
                len(profile.indefinite & seen),
                len(profile.indefinite & recurring),
            )
        )
        seen |= profile.nouns
    parts = recurrences(profiles), recurrences(profiles[::-1])[::-1], articles
    return np.asarray(np.log1p(np.hstack(parts), dtype=np.float32))


def _shared(first: Profile, second: Profile) -> tuple[float, ...]:
    """The paper's local measures, for one pair of sentences."""
    weights = [weight for stem, weight in first.stems.items() if stem in second.stems]
    return (
        math.log1p(sum(weights)),
        max(weights, default=0.0),
        min(len(first.nouns & second.nouns), 3),
        cosine(first.tags, second.tags),
        similarity(first.histories, second.histories) or 0.0,
    )

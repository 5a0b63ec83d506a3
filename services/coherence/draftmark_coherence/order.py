"""A model of order: is each transition as written, shuffled, or spliced from another text?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.isa import similarity
from draftmark_coherence.measures.cosine import cosine
from draftmark_coherence.profiles import OPENING_BUCKETS, Profile

WRITTEN, SHUFFLED, SPLICED = range(3)
# Sentences are compared with this many on either side, which keeps the work linear.
_REACH = 16
_NEAR = 3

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
    def of(cls, odds: NDArray[np.float64]) -> "Order":
        """From the classifier's three probabilities for each transition."""
        odds = np.clip(odds, 1e-4, 1)
        log_odds = np.log(odds[:, WRITTEN] / (odds[:, SHUFFLED] + odds[:, SPLICED]))
        # A stray sentence breaks the transitions on both its sides, so each bears the other out.
        spliced = np.pad(odds[:, SPLICED], 1)
        broken = np.sqrt(
            spliced[1:-1] * (spliced[1:-1] + np.maximum(spliced[:-2], spliced[2:])) / 2
        )
        # Good texts have many transitions that would do as well in another order, so doubt about
        # the order counts for little beside a break in the subject.
        return cls((1 - broken) * (1 - 0.1 * odds[:, SHUFFLED]), float(log_odds.mean()))

    @property
    def score(self) -> float:
        return float(1 / (1 + np.exp(-self.log_odds)))

    @property
    def evidence(self) -> float:
        """The log odds, weighted by how much text they rest on."""
        return float(self.log_odds * np.sqrt(len(self.transitions)))


def descriptions(profiles: Sequence[Profile]) -> Rows:
    """Each sentence's vector, cues and opening words, less their means over the essay."""
    rows = np.hstack(
        [[p.vector for p in profiles], [p.cues for p in profiles], _openings(profiles)]
    )
    return np.asarray(rows - rows.mean(0), dtype=np.float32)


def transition_features(profiles: Sequence[Profile], maps: OrderMaps) -> Rows:
    """A row for each sentence after the first. The small vectors come last."""
    count = len(profiles)
    vectors = np.stack([profile.vector for profile in profiles])
    band = _similarities(vectors)
    own = _standing(profiles, vectors, band)
    small = vectors @ maps.projection
    centred = small - small.mean(0)
    expected = centred @ maps.succession
    natural = descriptions(profiles) @ maps.position
    actual = np.linspace(-0.5, 0.5, count)
    placing = np.column_stack([natural, natural * actual, np.abs(natural - actual)])
    mentions = _mentions(profiles)
    habits = np.stack([profile.habits for profile in profiles])
    unlike = np.abs(habits - (habits.sum(0) - habits) / max(count - 1, 1))
    cues = np.stack([profile.cues for profile in profiles])
    usual_cues = (cues.sum(0) - cues) / max(count - 1, 1)
    known = np.nan_to_num(band)
    adjacent = known[:-1, _REACH + 1]
    forward_rank = (band[:-1] > adjacent[:, None]).sum(1)
    backward_rank = (band[1:] > known[1:, _REACH - 1 : _REACH]).sum(1)
    places = np.arange(1, count)
    columns = [
        adjacent,
        adjacent - adjacent.mean(),
        np.log1p(forward_rank),
        np.log1p(backward_rank),
        known[1:, _REACH - 3 : _REACH + 3],
        known[:-1, _REACH - 2 : _REACH + 4],
        [_shared(*pair) for pair in pairwise(profiles)],
        own[:-1],
        own[1:],
        (expected[:-1] * centred[1:]).sum(1),
        (expected[1:] * centred[:-1]).sum(1),
        np.diff(natural),
        placing[:-1],
        placing[1:],
        mentions[:-1],
        mentions[1:],
        habits[:-1],
        habits[1:],
        unlike[:-1],
        unlike[1:],
        places / count,
        np.minimum(places, 5),
        np.minimum(count - places, 5),
        np.full(count - 1, np.log(min(count, 40))),
        cues[:-1],
        cues[1:],
        cues[:-1] * cues[1:],
        (cues * (1 - usual_cues)).sum(1)[:-1],
        (cues * (1 - usual_cues)).sum(1)[1:],
        usual_cues[1:],
        _openings(profiles)[1:],
        small[:-1],
        small[1:],
        small[:-1] * small[1:],
    ]
    return np.column_stack(columns).astype(np.float32)


def _openings(profiles: Sequence[Profile]) -> Rows:
    openings = np.zeros((len(profiles), OPENING_BUCKETS), dtype=np.float32)
    for row, profile in enumerate(profiles):
        openings[row, profile.openings] = 1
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
    whole = np.einsum("ij,ij->i", vectors, others) / (np.linalg.norm(others, axis=1) + 1e-6)
    best = -np.sort(-np.nan_to_num(band), axis=1)[:, :2]
    near = np.nanmean(band[:, _REACH - _NEAR : _REACH + _NEAR + 1], axis=1)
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
            np.nanmean(band, axis=1),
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
    rows = np.zeros((len(profiles), 9), dtype=np.float32)
    for column, places in ((0, range(len(profiles))), (2, reversed(range(len(profiles))))):
        last: dict[str, int] = {}
        for place in places:
            gaps = [
                (w, abs(place - last[stem]))
                for stem, w in profiles[place].stems.items()
                if stem in last
            ]
            rows[place, column : column + 2] = (
                sum(w / gap for w, gap in gaps),
                sum(w for w, _ in gaps),
            )
            last.update(dict.fromkeys(profiles[place].stems, place))
    uses = Counter(noun for profile in profiles for noun in profile.nouns)
    seen: set[str] = set()
    for row, profile in zip(rows, profiles, strict=True):
        recurring = {noun for noun in profile.nouns - seen if uses[noun] > 1}
        row[4:] = (
            len(profile.definite & seen),
            len(profile.definite & recurring),
            len(profile.definite - seen),
            len(profile.indefinite & seen),
            len(profile.indefinite & recurring),
        )
        seen |= profile.nouns
    return np.log1p(rows)


def _shared(first: Profile, second: Profile) -> tuple[float, ...]:
    """The paper's local measures, for one pair of sentences."""
    weights = [weight for stem, weight in first.stems.items() if stem in second.stems]
    return (
        np.log1p(sum(weights)),
        max(weights, default=0.0),
        min(len(first.nouns & second.nouns), 3),
        cosine(first.tags, second.tags),
        similarity(first.histories, second.histories) or 0.0,
    )

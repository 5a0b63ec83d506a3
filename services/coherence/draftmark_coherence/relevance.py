"""How well an essay answers its prompt."""

import math
from collections.abc import Sequence

import numpy as np

from draftmark_coherence.profiles import Profile

_BEST_SENTENCES = 3


def relevance_features(essay: Sequence[Profile], prompt: Sequence[Profile]) -> list[float]:
    written, asked = (np.stack([profile.vector for profile in side]) for side in (essay, prompt))
    # A long sentence says more about the subject than a greeting does.
    gist, task = (
        _unit(np.array([math.exp(profile.log_length / 2) for profile in side]) @ vectors)
        for side, vectors in ((essay, written), (prompt, asked))
    )
    pairs = written @ asked.T
    used, named = (
        {stem: weight for profile in side for stem, weight in profile.stems.items()}
        for side in (essay, prompt)
    )
    shared = sum(weight for stem, weight in named.items() if stem in used)
    matches = [
        float(gist @ task),
        float(np.sort(written @ task)[-_BEST_SENTENCES:].mean()),
        float((asked @ gist).max()),
        float(pairs.max(1).mean()),
        float(pairs.max(0).mean()),
        shared / (sum(named.values()) + 1),
        math.log1p(shared),
    ]
    # A title and a page of instructions give cosines of different sizes.
    size = math.log1p(min(len(named), 60))
    return [*matches, size, *(size * match for match in matches), math.log(min(len(essay), 30))]


def _unit(vector: np.ndarray) -> np.ndarray:
    return np.asarray(vector / np.linalg.norm(vector))

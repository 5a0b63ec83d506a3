"""Incremental Semantic Analysis (Baroni, Lenci & Onnis 2007), with the 2012 paper's parameters."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_training.corpora.background import read_background
from draftmark_training.publishing import publish
from draftmark_training.workspace import SEED, Workspace

DIMENSIONS, WINDOW, IMPACT_RATE, DECAY_RATE = 1800, 3, 0.0003, 50.0
_SIGNATURE_ENTRIES = 8
_VOCABULARY = 25_000
_STORED_DIMENSIONS = 128
# Histories are brought up to date after this many words, not after each, to use matrix products.
_STEP = 200_000


def train(workspace: Workspace) -> None:
    words, text = numbered_background(workspace, ModelRegistry(workspace.models).lexicon)
    vectors, kept = stored_small(history_vectors(text, len(words), DIMENSIONS, DECAY_RATE))
    publish(
        workspace.models,
        "isa",
        {"words.json": words, "vectors.npy": vectors},
        data=["background"],
        figures={"share_of_squared_length_kept": round(kept, 3)},
    )


def numbered_background(
    workspace: Workspace, lexicon: Lexicon
) -> tuple[list[str], NDArray[np.int32]]:
    """The commonest words, and the background as their numbers, with -1 for the others."""
    counts: Counter[str] = Counter()
    for word, count in lexicon.counts.items():
        counts[lexicon.neutral(word)] += count
    words = [word for word, count in counts.most_common(_VOCABULARY) if count > 1]
    rows = {word: row for row, word in enumerate(words)}
    numbers = {word: rows.get(lexicon.neutral(word), -1) for word in lexicon.counts}
    text = (
        numbers.get(word.lower(), -1)
        for document in read_background(workspace)
        for sentence in document
        for word in sentence
        if word[0].isalnum()
    )
    return words, np.fromiter(text, dtype=np.int32)


def history_vectors(
    text: NDArray[np.int32], size: int, dimensions: int, decay_rate: float | None
) -> NDArray[np.float32]:
    """Each word gains its neighbours' signatures, and their histories while they are still rare.

    With no `decay_rate`, histories play no part, which is Random Indexing (Sahlgren 2005).
    """
    signatures = _signatures(size, dimensions)
    histories = np.zeros((size, dimensions), dtype=np.float32)
    seen = np.zeros(size)
    for start in range(0, len(text), _STEP):
        chunk = text[start : start + _STEP]
        neighbours = _neighbours(chunk, size) * np.float32(IMPACT_RATE)
        seen += np.bincount(chunk[chunk >= 0], minlength=size)
        share = np.exp(-seen / decay_rate) if decay_rate else np.zeros(size)
        share = np.where(share > 1e-3, share, 0).astype(np.float32)
        if share.any():
            histories += neighbours @ sparse.diags(share) @ histories
        gained = (neighbours @ sparse.diags(1 - share) @ signatures).tocoo()
        histories[gained.row, gained.col] += gained.data
    return histories


def stored_small(histories: NDArray[np.float32]) -> tuple[NDArray[np.int8], float]:
    """Projected down and rounded, with the share of the squared length that this keeps."""
    unit = normalize(histories)
    rank = min(_STORED_DIMENSIONS, len(unit))
    projected = unit @ randomized_svd(unit, rank, n_iter=3, random_state=SEED)[2].T
    scaled = normalize(projected, norm="max") * 127
    return np.rint(scaled).astype(np.int8), float((projected**2).sum(1).mean())


def _signatures(size: int, dimensions: int) -> sparse.csr_matrix:
    rng = np.random.default_rng(SEED)
    rows = np.repeat(np.arange(size), _SIGNATURE_ENTRIES)
    signs = rng.choice(np.array([-1, 1], dtype=np.float32), len(rows))
    columns = rng.integers(dimensions, size=len(rows))
    return sparse.csr_matrix((signs, (rows, columns)), shape=(size, dimensions))


def _neighbours(chunk: Sequence[int] | NDArray[np.int32], size: int) -> sparse.csr_matrix:
    left = np.concatenate([chunk[:-gap] for gap in range(1, WINDOW + 1)])
    right = np.concatenate([chunk[gap:] for gap in range(1, WINDOW + 1)])
    known = (left >= 0) & (right >= 0)
    ones = np.ones(known.sum(), dtype=np.float32)
    following = sparse.csr_matrix((ones, (left[known], right[known])), shape=(size, size))
    return following + following.T

"""Named figures and sparse counts as the one row that a linear ranker takes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# By family, such as words or tags. A term is listed as often as it occurs.
Terms = Mapping[str, Sequence[str]]
Columns = NDArray[np.intp]


class Features(NamedTuple):
    figures: dict[str, float]
    terms: Terms


class Vectoriser:
    def __init__(self, figures: Sequence[str], terms: Mapping[str, Mapping[str, float]]) -> None:
        """`terms` gives each family's known terms, with their inverse document frequencies."""
        self.figures = figures
        self._columns: dict[str, dict[str, int]] = {}
        weights, families = [0.0] * len(figures), [0] * len(figures)
        for number, (family, term_weights) in enumerate(terms.items()):
            self._columns[family] = {term: at for at, term in enumerate(term_weights, len(weights))}
            weights += term_weights.values()
            families += [number] * len(term_weights)
        self._weights, self._families = np.array(weights), np.array(families)
        self.width = len(weights)

    def columns(self, terms: Terms) -> Columns:
        """Those of the known terms. The columns of a text's parts, joined, are the whole's."""
        found: list[int] = []
        for family, known in self._columns.items():
            found += filter(None, map(known.get, terms[family]))
        return np.array(found, dtype=np.intp)

    def entries(
        self, figures: Mapping[str, float], columns: Columns
    ) -> tuple[Columns, NDArray[np.float64]]:
        """The columns that are set, and their values. Each family is tf-idf of unit length."""
        columns, counts = np.unique(columns, return_counts=True)
        weights, families = self._weights[columns] * (1 + np.log(counts)), self._families[columns]
        weights /= np.sqrt(np.bincount(families, weights**2))[families]
        return (
            np.concatenate([np.arange(len(self.figures)), columns]),
            np.concatenate([[figures[name] for name in self.figures], weights]),
        )

    def row(self, figures: Mapping[str, float], columns: Columns) -> NDArray[np.float32]:
        row = np.zeros(self.width, dtype=np.float32)
        row.put(*self.entries(figures, columns))
        return row

"""Named figures and sparse counts as the one row that a linear ranker takes."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Features(NamedTuple):
    figures: dict[str, float]
    counts: Mapping[str, Counter[str]]  # by family, such as words or tags


class Vectoriser:
    def __init__(self, figures: Sequence[str], terms: Mapping[str, Mapping[str, float]]) -> None:
        """`terms` gives each family's known terms, with their inverse document frequencies."""
        self.figures = figures
        self._columns: dict[str, dict[str, tuple[int, float]]] = {}
        self.width = len(figures)
        for family, weights in terms.items():
            numbered = enumerate(weights.items(), self.width)
            self._columns[family] = {term: (column, weight) for column, (term, weight) in numbered}
            self.width += len(weights)

    def entries(self, features: Features) -> tuple[list[int], list[float]]:
        """The columns that are set, and their values. Each family is tf-idf of unit length."""
        columns = list(range(len(self.figures)))
        values = [features.figures[name] for name in self.figures]
        for family, known in self._columns.items():
            found = [
                (known[term], n) for term, n in features.counts[family].items() if term in known
            ]
            weights = [weight * (1 + math.log(count)) for (_, weight), count in found]
            length = math.hypot(*weights)
            columns += (column for (column, _), _ in found)
            values += (weight / length for weight in weights)
        return columns, values

    def rows(self, features: Sequence[Features]) -> NDArray[np.float32]:
        rows = np.zeros((len(features), self.width), dtype=np.float32)
        for row, one in zip(rows, features, strict=True):
            columns, values = self.entries(one)
            row[columns] = values
        return rows

"""Seeded random inputs. The seed also picks the kind: whole numbers, decimals, tiny or huge."""

from collections.abc import Callable
from typing import Any

import numpy as np

Arguments = tuple[Any, ...]
_LABELS = [
    [0, 1],
    ["ward", "home", "ICU"],
    [0, 1, 2],
    [3, -1, 7],
    ["no", "yes"],
    [2, 0, 5, 1],
    [1, 2],
]


class Draw:
    def __init__(self, seed: int) -> None:
        # Unlike the newer generators, this one promises the same numbers in every NumPy release.
        self.random = np.random.RandomState(seed)
        self.seed = seed
        self.columns = [2, 3, 2, 1, 4, 2, 3, 2, 7, 2, 3][seed % 11]
        self.unit = [1, 1.0, 1.0, 1e-9, 1, 1.0, 1e12, 1.0][seed % 8]
        self.classes = np.array(_LABELS[seed % 7])

    def count(self, low: int, high: int) -> int:
        return int(self.random.randint(low, high + 1))

    def values(self, *shape: int) -> np.ndarray:
        if isinstance(self.unit, int):
            return self.random.randint(-30, 60, shape, dtype=np.int64)
        return self.random.uniform(-4, 9, shape).round(2) * self.unit

    def uneven(self, rows: int) -> np.ndarray:
        """Columns with different centres, spreads and shapes, so that scaling matters."""
        shape = self.random.standard_t(3, (rows, max(self.columns, 2))).clip(-9, 9)
        width = shape.shape[1]
        spread = self.random.permutation([4, 90, 15, 8, 200, 30, 5][:width])
        table = (shape + self.random.randint(-1, 6, width)) * spread
        if isinstance(self.unit, int):
            return table.round().astype(np.int64)
        return (table / 10).round(2) * self.unit

    def labels(self, count: int) -> np.ndarray:
        """At least two classes."""
        return self.random.permutation([*self.classes[:2], *self.pick(self.classes, count - 2)])

    def pick(self, options: Any, count: int, replace: bool = True) -> np.ndarray:
        return self.random.choice(options, count, replace)

    def points(self) -> Arguments:
        columns = 40 if self.seed == 5 else self.columns
        return self.values(columns), self.values(columns)

    def search(self) -> Arguments:
        # NumPy's partial sort puts short arrays fully in order, which would hide its misuse.
        rows, k = {1: (300, 151), 2: (45, 25)}.get(self.seed) or (self.count(6, 10), 0)
        k = k or [1, 3, 5, 3, 2, 1, 4, 5, rows][self.seed % 9]
        return self.values(rows, self.columns), self.values(self.columns), k

    def classification(self) -> Arguments:
        X, query, k = self.search()
        return X, self.labels(len(X)), query, k

    def regression(self) -> Arguments:
        X, query, k = self.search()
        return X, np.abs(self.values(len(X))) + self.unit, query, k

    def votes(self) -> Arguments:
        return (self.labels(self.count(4, 11)),)

    def weighted_votes(self) -> Arguments:
        labels = self.labels(self.count(3, 8))
        return labels, np.abs(self.values(len(labels))) + self.unit * (self.seed % 3 == 0)

    def table(self) -> Arguments:
        return (self.values(60 if self.seed == 5 else self.count(3, 6), self.columns),)

    def scaling(self) -> Arguments:
        low = np.abs(self.values(self.columns)) + self.unit
        high = low + np.abs(self.values(self.columns)) + self.unit
        return self.values(self.count(1, 5), self.columns), low, high

    def uneven_classification(self) -> Arguments:
        table = self.uneven(self.count(5, 9))
        k = [1, 3, 1, 3, 5, 1, 2, 3, len(table) - 1][self.seed % 9]
        return table[1:], self.labels(len(table) - 1), table[0], min(k, len(table) - 1)

    def split(self, rows: int, held_out: int) -> Arguments:
        table = self.uneven(rows + held_out)
        return table[:rows], self.labels(rows), table[rows:], self.labels(held_out)

    def validation(self) -> Arguments:
        rows = self.count(7, 11)
        return *self.split(rows, self.count(3, 7)), [1, 3, 5, 3, 1, 7, 3, 2, rows][self.seed % 9]

    def candidates(self) -> Arguments:
        rows = self.count(7, 11)
        ks = self.pick(range(1, rows + 1, 2), self.count(3, 4), replace=False)
        return *self.split(rows, self.count(3, 6)), ks

    def predictions(self) -> Arguments:
        rows = 300 if self.seed == 5 else self.count(7, 16)
        return self.pick([0, 1], rows), self.pick([0, 1], rows)

    def grouped_predictions(self) -> Arguments:
        y_true, y_pred = self.predictions()
        return y_true, y_pred, self.labels(len(y_true))

    def scores(self) -> Arguments:
        y_true = self.pick([0, 0, 1], self.count(7, 12))
        scores = (self.pick(range(8), len(y_true)) + 3 * y_true) / 10
        thresholds = self.pick(range(11), self.count(3, 6), replace=False) / 10
        return y_true, scores, thresholds, *self.pick([1, 2, 3, 5, 10], 2, replace=False).tolist()

    def two_tables(self) -> Arguments:
        if self.seed in (1, 2):  # rounding can put the square of a zero distance below zero
            A = self.values(12, 5)
            return A, A[:: 1 if self.seed == 1 else -1].copy()
        return tuple(self.values(self.count(1, 5), self.columns) for _ in "AB")

    def spread(self) -> Arguments:
        return self.values(self.count(3, 8), self.columns), self.values(self.columns)

    def categories(self) -> Arguments:
        known = self.pick(self.classes, len(self.classes) - self.seed % 2, replace=False)
        return self.labels(self.count(2, 7)), known


Recipe = Callable[[Draw], Arguments]

# For each exercise: its recipe, the seeds that the self-check shows, and the hidden seeds.
# Where each call may fit a scikit-learn model, a few seeds were picked that catch the most.
RECIPES: dict[str, tuple[Recipe, list[int], list[int]]] = {
    "l2_distance": (Draw.points, [], [*range(9)]),
    "l1_distance": (Draw.points, [], [*range(9)]),
    "nearest_neighbours": (Draw.search, [], [*range(15)]),
    "majority_vote": (Draw.votes, [], [*range(12)]),
    "knn_predict": (Draw.classification, [], [*range(30)]),
    "knn_regress": (Draw.regression, [], [*range(2, 15)]),
    "distance_shares": (Draw.points, [], [*range(9)]),
    "fit_standardizer": (Draw.table, [], [*range(15)]),
    "standardize": (Draw.scaling, [], [*range(15)]),
    "fit_min_max": (Draw.table, [], [*range(15)]),
    "min_max_scale": (Draw.scaling, [], [*range(15)]),
    "scaled_knn_predict": (Draw.uneven_classification, [0, 1, 2], [*range(3, 30)]),
    "weighted_vote": (Draw.weighted_votes, [], [*range(30)]),
    "validation_accuracy": (Draw.validation, [0, 1, 2], [*range(3, 14)]),
    "choose_k": (Draw.candidates, [0, 1, 2], [*range(3, 12)]),
    "precision_recall": (Draw.predictions, [], [*range(10)]),
    "best_threshold": (Draw.scores, [], [*range(30)]),
    "recall_by_group": (Draw.grouped_predictions, [], [*range(10)]),
    "pairwise_distances": (Draw.two_tables, [], [*range(15)]),
    "distance_contrast": (Draw.spread, [], [*range(15)]),
    "one_hot": (Draw.categories, [], [*range(10)]),
}

"""Seeded random inputs. The seed also picks the kind: whole numbers, decimals, tiny or huge."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from course_utils.marking.outcomes import RIGHT

Arguments = tuple[Any, ...]
# From this seed on, a table repeats a few rows, so exact matches and equal distances decide.
_REPETITIVE = 1000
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
        self.unit = [1, 1.0, 1.0, 1e-9, 1, 0.1, 1e12, 1.0][seed % 8]
        self.classes = np.array(_LABELS[seed % 7])

    def count(self, low: int, high: int) -> int:
        return int(self.random.randint(low, high + 1))

    def values(self, *shape: int) -> np.ndarray:
        if isinstance(self.unit, int):
            return self.random.randint(-30, 60, shape, dtype=np.int64)
        return self.random.uniform(-4, 9, shape).round(2) * self.unit

    def uneven(self, rows: int) -> np.ndarray:
        """Columns with different centres, spreads and shapes, so that scaling matters."""
        shape = self.random.standard_t(3, (rows, self.columns)).clip(-9, 9)
        width = shape.shape[1]
        spread = self.random.permutation([4, 90, 15, 8, 200, 30, 5][:width])
        table = (shape + self.random.randint(-1, 6, width)) * spread
        if self.seed >= _REPETITIVE:
            table = table[self.random.permutation([0, 1, *self.pick(range(6), rows - 2)])]
        elif self.seed % 5 == 0:
            table[self.pick(rows, 3, replace=False)] = table[self.count(0, rows - 1)]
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
        # NumPy's partial sort puts short arrays fully in order, so one long one must expose it.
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
        table = self.uneven(self.count(6, 10))
        k = [1, 3, 1, 3, 5, 1, 2, 3, len(table) - 1][self.seed % 9]
        return table[1:], self.labels(len(table) - 1), table[0], min(k, len(table) - 1)

    def split(self, rows: int, held_out: int, k: int) -> Arguments:
        table, y = self.uneven(rows + held_out), self.labels(rows)
        X, X_val = table[:rows], table[rows:]
        # Against random labels, a faulty method's gains and losses would cancel. So most labels
        # are what k-NN predicts.
        y_val = np.array([min(RIGHT.scaled_knn_predict(X, y, row, k)) for row in X_val], y.dtype)
        y_val[self.pick(held_out, 2)] = self.pick(y, 2)
        return X, y, X_val, y_val

    def validation(self) -> Arguments:
        rows = self.count(7, 10)
        k = [1, 3, 5, 3, 1, 7, 3, 2, rows][self.seed % 9]
        return *self.split(rows, self.count(3, 12), k), k

    def candidates(self) -> Arguments:
        rows = self.count(7, 10)
        ks = self.pick([1, 2, 3, 4, 5, 7] if self.seed % 3 else [1, 3, 5, 7], 3, replace=False)
        return *self.split(rows, self.count(7, 8), self.pick(ks, 1)[0]), ks

    def predictions(self) -> Arguments:
        rows = 300 if self.seed == 5 else self.count(7, 16)
        return self.pick([0, 1], rows), self.pick([0, 1], rows)

    def grouped_predictions(self) -> Arguments:
        y_true, y_pred = self.predictions()
        return y_true, y_pred, self.labels(len(y_true))

    def scores(self) -> Arguments:
        y_true = self.random.permutation([0, 1, *self.pick([0, 0, 1], self.count(5, 10))])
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


class Recipe(NamedTuple):
    draw: Callable[[Draw], Arguments]
    visible: Sequence[int] = ()
    hidden: Sequence[int] = range(15)
    further: Sequence[int] = ()  # tried only on an answer that has failed, to be surer of why


# Where a result is one label or one choice, most draws catch nothing. The seeds listed are those
# of the first few hundred that catch the most mistakes, and best tell them apart.
RECIPES = {
    "l2_distance": Recipe(Draw.points, hidden=range(9)),
    "l1_distance": Recipe(Draw.points, hidden=range(9)),
    "nearest_neighbours": Recipe(Draw.search),
    "majority_vote": Recipe(Draw.votes, hidden=range(12)),
    "knn_predict": Recipe(
        Draw.classification,
        visible=[16, 194],
        hidden=[2, 24, 50, 63, 118, 151, 162, 213, 244, 256, 278, 323, 331, 358, 399],
        further=[15, 30, 31, 37, 41, 106, 114, 150, 155, 173, 202, 209, 231, 283, 298,
                 303, 330, 344, 353, 356, 360, 362, 368, 393],
    ),
    "knn_regress": Recipe(Draw.regression, hidden=range(2, 15)),
    "distance_shares": Recipe(Draw.points, hidden=range(9)),
    "fit_standardizer": Recipe(Draw.table),
    "standardize": Recipe(Draw.scaling),
    "fit_min_max": Recipe(Draw.table),
    "min_max_scale": Recipe(Draw.scaling),
    "scaled_knn_predict": Recipe(
        Draw.uneven_classification,
        visible=[34, 49, 128, 212, 215, 236, 298, 396, 423],
        hidden=[68, 70, 134, 136, 151, 371, 507, 553, 685],
        further=[67, 130, 184, 198, 204, 220, 290, 299, 307, 310, 328, 330, 445, 448,
                 481, 492, 534, 535, 549, 569, 628, 670, 679, 680],
    ),
    "weighted_vote": Recipe(
        Draw.weighted_votes,
        visible=[89, 100, 258, 314],
        hidden=[51, 70, 107, 140, 179, 235, 246, 278, 332, 356, 388, 393],
        further=[7, 16, 83, 87, 109, 123, 139, 209, 216, 269, 275, 283, 302, 309, 317, 355],
    ),
    "validation_accuracy": Recipe(
        Draw.validation,
        visible=[31, 111, 172, 289],
        hidden=[4, 56, 103, 105, 155, 206, 278, 1000],
        further=[20, 67, 96, 141, 164, 166, 259, 272],
    ),
    "choose_k": Recipe(
        Draw.candidates,
        visible=[84, 175, 207, 223, 236, 276, 498],
        hidden=[1, 27, 118, 129, 132, 146, 169, 228, 1014, 2046],
        further=[21, 28, 52, 53, 63, 72, 137, 144, 147, 225, 237, 247, 252],
    ),
    "precision_recall": Recipe(Draw.predictions, hidden=range(10)),
    "best_threshold": Recipe(
        Draw.scores,
        visible=[23, 84, 311, 332, 351],
        hidden=[37, 70, 74, 91, 146, 158, 195, 235, 267, 316, 327, 334, 342, 388],
        further=[78, 79, 93, 96, 113, 162, 171, 182, 208, 242, 261, 320, 321, 346, 375, 384],
    ),
    "recall_by_group": Recipe(Draw.grouped_predictions, hidden=range(10)),
    "pairwise_distances": Recipe(Draw.two_tables),
    "distance_contrast": Recipe(Draw.spread),
    "one_hot": Recipe(Draw.categories, hidden=range(10)),
}  # fmt: skip

"""Hidden inputs that are lawful but easy to overlook. A list stands for a NumPy array.

Each aims at one kind of slip, so that a failure points to its cause. The right result never rests
on a tie, which would let a wrong answer through by luck.
"""

from typing import Any

from course_utils.marking.visible_inputs import Table

# Beyond any number that is likely to be typed in place of infinity, or of zero.
_HUGE, _TINY = 1e40, 1e-40
_EAST, _WEST = "intensive care unit, east wing", "intensive care unit, west wing"

_POINTS = [
    ([3, 3, 0, 2], [1, 1, 6, 0]),
    ([262144.0, 3.0], [262144.5, 3.0]),
    ([1.0, 0.0], [0.0, 5000.0]),
    ([3 * _TINY, 0.0], [0.0, 4 * _TINY]),
    ([i % 7 for i in range(300)], [i % 5 for i in range(300)]),
]
_VOTES: list[list[Any]] = [
    ["a", "", ""],
    [_EAST, _WEST, _WEST],
    ["1", "10", "10"],
    ["a", "a", "A", "A", "b", "b", "b"],
    [1, 1, 2, 3, 4, 5, 6, 6, 6, 7, 8, 8],  # the tally dips on both sides of the winner
]
# Two labels share the lead. The nearest, farthest, first, last, smallest and largest are all
# behind, and so is the winner by weight, by a larger k or over the whole table.
_TIED = [0, 1, 1, 2, 2, 3]
_TIED_ROWS = [[1], [11], [12], [13], [14], [15], [16], [17], [18]], [*_TIED, 0, 0, 0]
_TIED_ODD = [[5], [4], [1], [2], [3], [9]], [2, 2, 7, 1, 1, 7]
# Label 1 wins each, unless a row at the cut is lost, added or repeated, or a match is skipped.
_AT_THE_CUT: list[Any] = [
    ([[1], [4], [4], [4], [9]], [0, 1, 1, 1, 0], [0], 3),
    ([[1], [2], [3], [4], [5]], [2, 0, 1, 1, 0], [0], 4),
    ([[1], [2], [4], [4], [4], [4]], [1, 1, 0, 0, 0, 0], [0], 3),
    ([[1], [2], [3], [4], [5]], [2, 1, 1, 0, 2], [0], 4),
    ([[5], [0], [1]], [0, 1, 0], [0], 1),
    ([[3, 3], [4, 0], [0, 4], [9, 9]], [0, 1, 1, 0], [0, 0], 1),
]
# Far from the tied rows, 3 neighbours predict 4, and 5 or 6 predict 5.
_ASIDE = [[1001 + row] for row in range(6)], [4, 4, 5, 5, 5, 5]

# Whole numbers on one side and decimals on the other, where dropping the decimals changes the row.
_DECIMAL_TABLE = ([[0.9, 0.9], [1.1, 0.0], [5.0, 5.0]], [0, 1, 2], [0, 0], 1)
_DECIMAL_QUERY = ([[1, 0], [2, 0], [3, 5]], [0, 1, 2], [1.9, 0.2], 1)
_WIDE = ([[0] * 130, [10] * 130], [0, 1], [4] * 100 + [10] * 30, 1)
_COUNTDOWN = [[270 - row] for row in range(270)]
_LONG = (_COUNTDOWN, [0] * 268 + [1] * 2, [0], 3)
_CROWD = (_COUNTDOWN[-125:], [0] * 4 + [1] * 61 + [0] * 60, [0], 121)
_FAR = ([[3 * _HUGE], [_HUGE], [2 * _HUGE], [-5 * _HUGE]], [0, 1, 1, 0], [0.0], 3)
_SEARCHES: list[Any] = [_DECIMAL_TABLE, _DECIMAL_QUERY, _WIDE, _LONG, _CROWD, _FAR]
# The repeated rows narrow the first column's spread enough to change the nearest row.
_REPEATS = ([[0, 0], [16, 16], *[[0, 36]] * 8], [0, 1] + [2] * 8, [7, 13], 1)

_TALL = [[-row, row] for row in range(300)]
_TABLES = [
    (_TALL,),
    ([[row * column for column in range(1, 131)] for row in (1, 3)],),
    ([[2 * _HUGE, -_HUGE], [5 * _HUGE, -3 * _HUGE]],),
    ([[2 * _TINY], [5 * _TINY]],),
]
_SCALINGS = [
    ([[2.5, -0.75], [0.5, 6.25]], [1, 2], [3, 7]),
    ([[2, 9], [5, -1]], [1, 2], [2.5, 4.75]),
    ([[2, 9], [5, -1]], [0.5, 1.25], [2, 4]),
    ([[3, 5], [-8, 1]], [0, 0], [1, 1]),
    ([[90000.0], [-70000.0]], [1.0], [3.0]),
    ([[7e-14]], [1e-14], [4e-14]),  # scikit-learn takes a much narrower range for a constant
    (_TALL, [2, 30], [5, 80]),
]
_LINE = [[1], [2], [3], [8], [9]]
_SPLITS: list[Any] = [
    ([[1], [2], [9]], [0, 1, 0], [[1.9], [8.5]], [1, 0]),
    ([[0.1], [0.9], [1.8]], [0, 1, 0], [[1], [2]], [1, 0]),
]


def _voting(labels: list[Any]) -> tuple[Any, ...]:
    """A search whose neighbours have these labels, with one row left over."""
    return [[row + 1] for row in range(len(labels) + 1)], [*labels, labels[0]], [0], len(labels)


def _curve(hits: dict[int, int]) -> tuple[Any, ...]:
    """Arguments for `choose_k`, where each odd k gets that many of two validation rows right."""
    X, y = [], []
    for row in range(2):
        right = [int(hits.get(k, 0) > row) for k in range(1, max(hits) + 1, 2)]
        # The vote is always won by one, so the next two neighbours can keep it or turn it.
        y += [right[0]]
        for before, now in zip(right, right[1:], strict=False):
            y += [now, 1 - before]
        X += [[1000 * row + place + 1] for place in range(max(hits))]
    return X, y, [[0], [1000]], [1, 1], list(hits)


def _tempting(X: list[Any], y: list[int], outsiders: list[int], k: int) -> tuple[Any, ...]:
    """Arguments for `choose_k`, where k beats 3 only if one of the outsiders wins its tie."""
    X_val = [[1000]] + [[0]] * 2 * len(outsiders)
    return X + _ASIDE[0], y + _ASIDE[1], X_val, [4, *outsiders * 2], [3, k]


_CLASSIFICATIONS = [
    *_SEARCHES,
    *map(_voting, _VOTES),
    (*_TIED_ROWS, [0], 6),
    (*_TIED_ODD, [0], 5),
    *_AT_THE_CUT[:2],
]
_ALTERNATE = [0, 1, 0, 1]
AWKWARD: Table = {
    "l2_distance": _POINTS,
    "l1_distance": _POINTS,
    "distance_shares": _POINTS,
    "nearest_neighbours": [(X, query, k) for X, _, query, k in _SEARCHES],
    "majority_vote": [
        *((labels,) for labels in _VOTES),
        ([0] * 300 + [1] * 301 + [2] * 300,),
        (["a"] * 9 + ["b"] * 10,),
        (_TIED,),
    ],
    "knn_predict": _CLASSIFICATIONS,
    "knn_regress": _SEARCHES,
    "fit_standardizer": _TABLES,
    "fit_min_max": _TABLES,
    "standardize": _SCALINGS,
    "min_max_scale": [*_SCALINGS, ([[-1, 4], [2, 3]], [-4, 1], [0, 5])],
    "scaled_knn_predict": [*_CLASSIFICATIONS, *_AT_THE_CUT[2:], _REPEATS],
    "weighted_vote": [
        *((labels, [2 + i / 100 for i in range(len(labels))]) for labels in _VOTES),
        ([0] * 130 + [1] * 140, [2 + i / 10000 for i in range(270)]),
        ([0, 1, 1, 2, 2, 3, 3, 3], [3, 4, 4, 4, 4, 8, 8, 8]),
        ([*_TIED, 3, 3], [0, 0, 0, 0, 0, 0, 1, 2]),
        ([3, 1, 2, 0], [2.0, 0.0, 0.0, 1.0]),
        ([0, 1, 0], [_TINY, 0.0, 2 * _TINY]),
        ([0, 1, 0], [3 * _HUGE, _HUGE, 4 * _HUGE]),
    ],
    "validation_accuracy": [
        *((*split, 1) for split in _SPLITS),
        *((X, y, [query], [1], k) for X, y, query, k in (_WIDE, _CROWD, *_AT_THE_CUT)),
        (*_TIED_ROWS, [[0], [0], [0]], [0, 3, 3], 6),
        (*_TIED_ODD, [[0]], [7], 5),
        ([[1], [9]], [0, 1], [[2], [8]], [1, 0], 1),
        ([[1], [9]], ["no", "not yet"], [[2], [8]], ["no", "no"], 1),
        ([[1], [9]], ["a", "b"], [[2], [8], [7]], ["a", "b", "bc"], 1),
        ([[1], [9]], [0, 1], [[2]] * 60 + [[8]] * 5, [0] * 65, 1),
    ],
    "choose_k": [
        _curve({1: 1, 3: 0, 5: 0, 7: 0, 9: 0, 21: 2, 23: 0, 25: 1}),
        _curve({1: 0, 3: 1, 5: 0, 7: 2, 9: 0, 11: 1, 13: 0}),  # a false summit from either end
        _tempting(*_TIED_ROWS, [0, 3], 6),
        _tempting(*_TIED_ODD, [7], 5),
        _tempting(_TIED_ROWS[0], [0, 1, 1, 2, 2, 3, 3, 3, 3], [3], 6),
        *(
            (X, y, [query], [1], ks)
            for X, y, query, ks in [
                (*_AT_THE_CUT[0][:3], [1, 3]),
                (*_AT_THE_CUT[1][:3], [1, 4]),
                ([[1], [2], [3], [4], [5], [6], [7]], [2, 0, 1, 1, 0, 0, 0], [0], [7, 4]),
                ([[1], [2], [3], [4], [5], [6], [7]], [2, 1, 1, 0, 2, 2, 2], [0], [7, 4]),
                (*_AT_THE_CUT[2][:3], [5, 3]),
                ([[3, 3], [4, 0], [0, 4], [9, 9], [8, 8]], [0, 1, 1, 0, 0], [0, 0], [5, 1]),
                ([[3, 3], [4, 0], [0, 4], [9, 9], [8, 8]], [1, 0, 0, 1, 1], [0, 0], [1, 5]),
            ]
        ),
        # Losing the nearest row ties the two ks, so each must be the right one once.
        *(
            (X, [1, 0, 0], [query], [truth], [1, 3])
            for X, query in [
                ([[0], [1], [2]], [1e-6]),
                ([[0, 1], [1e-13, 0], [1e-13, 0]], [0, 0.4]),
            ]
            for truth in (0, 1)
        ),
        _curve({1: 1, 3: 0, 5: 2}),
        _curve({1: 2, 3: 0, 5: 1}),
        (_LINE, [0, 1, 0, 1, 1], [[2]] + [[9]] * 24, [0] + [1] * 24, [1, 3]),
        (_LINE, [0, 0, 1, 1, 1], [[0]], [1], [3, 3, 5, 1]),
        # 50, 51 and 50 right out of 101 are all 0.50 to two places.
        (_LINE, [1, 0, 0, 1, 1], [[0]] + [[9]] * 100, [0] + [0, 1] * 50, [1, 3, 5]),
        ([[1], [2], [4]], [0, 1, 0], [[1.9]], [1], [3, 1]),
    ],
    "precision_recall": [([1, 1], [1, 1]), ([1] * 280 + [0] * 20, [0] * 10 + [1] * 290)],
    "best_threshold": [
        (_ALTERNATE, [1, 2, 3, 4], [1, 2, 4], 0.4, 0.3),
        (_ALTERNATE, [1, 2, 3, 4], [0.5, 1.5, 3.5], 1, 0.3),
        (_ALTERNATE, [1.5, 2.5, 3.5, 4.5], [5, 4, 2], 0.4, 1),
        (_ALTERNATE, [0.1, 0.2, 0.3, 0.4], [0.1, 0.2, 0.4], 4 * _TINY, 3 * _TINY),
        (_ALTERNATE, [0.1, 0.2, 0.3, 0.4], [0.1, 0.2, 0.4], 4 * _HUGE, 3 * _HUGE),
        ([0, 1], [-1.5, -0.5], [0, -1, -2], 2, 3),
        ([0, 1], [1e-12, 3e-12], [0.0, 2e-12, 4e-12], 2, 3),
        ([0, 0], [0.2, 0.6], [0.1, 0.9, 0.5], 2, 3),
        ([1, 1], [0.2, 0.6], [0.9, 0.1, 0.5], 2, 3),
        ([1], [0.2], [0.7], 3, 2),
        # The cost climbs for a long way from either end before it falls to its least.
        ([1] * 12 + [0] * 25 + [1] * 13 + [0] * 6, list(range(56)), list(range(57)), 2, 1),
        ([0] * 280 + [1] * 20, [2] * 270 + [0] * 10 + [1] * 20, [1, 3], 5, 1),
    ],
    "recall_by_group": [
        ([1, 1, 1, 1, 1], [1, 0, 0, 1, 0], ["a", "A", "a ", "", "ab"]),
        ([1, 1, 1], [1, 0, 1], ["1", "10", "01"]),
        ([1, 1, 1], [1, 0, 1], [_EAST, _WEST, _WEST]),
        ([1] * 24, [1, 0, 0] * 8, list(range(12)) * 2),
    ],
    "pairwise_distances": [
        ([[0.5, 1.75], [2.25, -1.5]], [[1, 3], [0, 0], [4, 1]]),
        ([[1, 3], [0, 0], [4, 1]], [[0.5, 1.75], [2.25, -1.5]]),
        ([[1, 2], [5, 0], [1, 2]], [[3, 3], [3, 3]]),
        (_WIDE[0], [_WIDE[2]]),
        (_COUNTDOWN, [[0]]),
        ([[0]], _COUNTDOWN),
        ([[3 * _TINY], [_TINY]], [[7 * _TINY]]),
    ],
    "distance_contrast": [
        *((X, query) for X, _, query, _ in (_DECIMAL_TABLE, _WIDE, _LONG, _FAR)),
        ([[3 * _TINY], [_TINY]], [0.0]),
    ],
    "one_hot": [
        (["lab", "x"], ["lab work", "x"]),
        (["", "a ", "a"], ["a", ""]),
        ([_WEST], [_EAST, _WEST]),
        (["1", "01"], ["01", "1"]),
        ([1000001, 1000002], [1000002, 1000001]),
        ([299, 0], list(range(300))),
        ([0] * 299 + [1], [0, 1]),
    ],
}

"""Mistakes in choosing neighbours, and in predicting from them."""

import math
from typing import Any

import numpy as np

from course_utils.marking.mistakes.distances import METRIC
from course_utils.marking.mistakes.mistake import Mistake, in_knn, within
from course_utils.marking.mistakes.votes import VOTE, positions
from course_utils.marking.outcomes import (
    RIGHT,
    Array,
    Places,
    commonest,
    length,
    ranked,
    weighted,
    z_scores,
)


def exactly(rows: Any) -> Places:
    return [{int(row)} for row in rows]


def first(count: int, d: Array) -> Places:
    if not 0 < count <= len(d):
        raise ValueError("scikit-learn refuses this, and a slice does not")
    return ranked(d)[:count]


def order(d: Array) -> Array:
    if any(len(tied) > 1 for tied in ranked(d)):
        raise ValueError("the order depends on how ties are broken")
    return np.argsort(d)


def among(rows: Array, d: Array) -> Places:
    """The ranking of only some rows, given as a mask."""
    return ranked(np.where(rows, d, np.nan))[: rows.sum()]


def one_per_distance(d: Array, keep: int) -> Places:
    return exactly(np.flatnonzero(d == distance)[keep] for distance in sorted(set(d.tolist())))


def overwriting(d: Array, k: int) -> Places:
    slots = [(math.inf, -1)] * k
    for row, distance in enumerate(d.tolist()):
        beaten = [place for place in range(k) if distance < slots[place][0]]
        if beaten:
            slots[beaten[0]] = (distance, row)
    return exactly(row for _, row in slots)


def deleting(d: Array, k: int) -> Places:
    left, rows = d.tolist(), []
    for _ in range(k):
        rows.append(left.index(min(left)))
        del left[rows[-1]]
    return exactly(rows)


MEASURE = [
    *METRIC,
    Mistake(
        "Summed along the wrong axis",
        "You do not have one distance for each row. Check which axis you add along.",
        lambda X, query: length((X - query).T),
    ),
    Mistake(
        "Only one distance worked out",
        "Row 0 always wins, as if there were one distance in all. Look for a sum over the whole "
        "table, or a loop that returns early or keeps only its last distance.",
        lambda X, query: np.ones(1),
    ),
]

# Each version takes every row's distance, and k.
SELECT = [
    Mistake(
        "Farthest rows chosen",
        "These are the rows farthest from the query. Check which end of the order you take.",
        lambda d, k: ranked(-d)[:k],
        lambda d, k: ranked(d)[-k:],
    ),
    Mistake(
        "One neighbour too many",
        "k + 1 rows are taken. Check where your slice or loop stops.",
        lambda d, k: first(k + 1, d),
    ),
    Mistake(
        "One neighbour too few",
        "The k-th nearest row is left out. A slice, a range and `<` all stop before their end.",
        lambda d, k: first(k - 1, d),
        lambda d, k: among(d < np.sort(d)[k - 1], d),
    ),
    Mistake(
        "Nearest row skipped",
        "The very nearest row is left out. Positions count from 0.",
        lambda d, k: ranked(d)[1 : k + 1],
        lambda d, k: ranked(d)[1:k],
    ),
    Mistake(
        "Only the nearest row counts",
        "Whatever k is, the nearest row decides alone. Check that k different rows are taken, "
        "and that all of them are used.",
        lambda d, k: ranked(d)[:1],
        lambda d, k: exactly([d.argmin()] * k),
    ),
    Mistake(
        "k ignored",
        "The number of rows used does not depend on k: it is fixed, or all of them.",
        lambda d, k: ranked(d),
        lambda d, k: first(3, d),
        lambda d, k: first(5, d),
    ),
    Mistake(
        "k made odd",
        "An even k is changed, perhaps to avoid a tie. Use it as it is given.",
        lambda d, k: first(k - 1 + k % 2, d),
        lambda d, k: first(k + 1 - k % 2, d),
    ),
    Mistake(
        "Wrong part of the ranking",
        "The rows are ranked rightly, but the first k are not the ones taken. Check your slice.",
        lambda d, k: [ranked(d)[k]],
        lambda d, k: [ranked(d)[k - 1]],
        lambda d, k: ranked(d)[k:],
        lambda d, k: ranked(d)[:-k],
    ),
    Mistake(
        "First k rows, not nearest",
        "The table's first k rows are used, however far away. Print your distances, and check "
        "that sorting them keeps track of which row each belongs to.",
        lambda d, k: exactly(range(k)),
    ),
    Mistake(
        "Ranks in place of rows",
        "Each row's rank is mixed up with the row that holds each rank. Sort only once.",
        lambda d, k: exactly(np.argsort(order(d))[:k]),
        lambda d, k: exactly(np.flatnonzero(order(d) < k)),
    ),
    Mistake(
        "Exact match left out",
        "A row at distance 0 is skipped. It is the nearest neighbour there can be.",
        lambda d, k: among(d > 0, d)[:k],
    ),
    Mistake(
        "One row never considered",
        "The first or last row of the table is never a candidate. Check your range or slice.",
        lambda d, k: among(np.arange(len(d)) > 0, d)[:k],
        lambda d, k: ranked(d[:-1])[:k],
    ),
    Mistake(
        "Rows at equal distance lost",
        "Of rows at the same distance, only one survives. A dictionary or set keeps each distance "
        "just once.",
        lambda d, k: one_per_distance(d, -1)[:k],
        lambda d, k: one_per_distance(d, 0)[:k],
    ),
    Mistake(
        "Same row taken twice",
        "When distances are equal, one row is taken again in place of the other. Looking a row up "
        "by its distance always finds the same one.",
        lambda d, k: exactly(np.flatnonzero(d == near)[0] for near in np.sort(d)[:k]),
        lambda d, k: exactly(np.flatnonzero(d == near)[-1] for near in np.sort(d)[:k]),
    ),
    Mistake(
        "Cut by distance, not by count",
        "Rows are kept by comparing their distance with a limit, which need not leave exactly k.",
        lambda d, k: among(d <= np.sort(d)[k - 1], d),
        lambda d, k: among(d < np.sort(d)[k], d),
        lambda d, k: among(d <= k, d),
    ),
    Mistake(
        "Best rows overwritten",
        "A nearer row replaces one of your best so far, which is lost though it may still belong "
        "among the k nearest.",
        overwriting,
    ),
    Mistake(
        "Row numbers shift after a removal",
        "Removing a distance from the list moves the later ones up, so their positions are no "
        "longer their row numbers.",
        deleting,
    ),
    Mistake(
        "Distances rounded before ranking",
        "Rows at different distances are treated as tied. Look for rounding, or whole numbers.",
        lambda d, k: ranked(np.trunc(d))[:k],
        lambda d, k: ranked(np.round(d))[:k],
    ),
    Mistake(
        "Distances sorted as text",
        "As text, 10 comes before 9. An array that mixes distances with labels turns all to text.",
        lambda d, k: exactly(np.argsort(d.astype(str), kind="stable")[:k]),
    ),
]

NEAREST = [
    *in_knn("nearest_neighbours", measure=MEASURE, select=SELECT),
    *within(
        lambda finish, X, query, k: finish(X, length(X - query), k),
        [
            Mistake(
                "Distances in place of rows",
                "These are the k smallest distances. Return the numbers of the rows they are for.",
                lambda X, d, k: np.sort(d)[:k],
                lambda X, d, k: np.sort(d)[:k] ** 2,
            ),
            Mistake(
                "Rows in place of their numbers",
                "These are the neighbours' feature values. Return their positions in `X`.",
                lambda X, d, k: X[order(d)[:k]],
            ),
            Mistake(
                "Distances returned with the rows",
                "The right rows come back with their distances. Return the row numbers alone.",
                lambda X, d, k: sorted(zip(d, range(len(d)), strict=True))[:k],
                lambda X, d, k: sorted(zip(d**2, range(len(d)), strict=True))[:k],
                lambda X, d, k: sorted(enumerate(d), key=lambda pair: pair[1])[:k],
            ),
            Mistake(
                "Rows counted from 1",
                "Every row number is 1 too large. The first row is row 0.",
                lambda X, d, k: [{row + 1 for row in tied} for tied in ranked(d)[:k]],
            ),
            Mistake(
                "Right rows, wrong order",
                "These are the k nearest rows, but they should be listed nearest first.",
                lambda X, d, k: [set().union(*ranked(d)[:k])] * k,
                lambda X, d, k: np.flatnonzero(d <= np.sort(d)[k - 1]),
            ),
        ],
    ),
]

# Each version takes all the labels or targets, the neighbours' rows, and every row's distance.
NOT_COMBINED = Mistake(
    "Neighbours never combined",
    "You have the k neighbours' values. One step remains: make one prediction from them.",
    lambda y, rows, d: {tuple(y[rows][order(d[rows])])},
)
APART = (
    "Labels sorted apart from their rows",
    "`y` is sorted by its own values, so it no longer lines up with the distances.",
)
DECIDE = [
    NOT_COMBINED,
    Mistake(
        *APART,
        lambda y, rows, d: commonest(np.sort(y)[: len(rows)]),
        lambda y, rows, d: commonest(np.sort(y)[rows]),
    ),
    Mistake(
        "Position looked up in the wrong array",
        "The winner's position among the distinct labels is used to index some other labels.",
        lambda y, rows, d: {y[i] for i in positions(y[rows], commonest(y[rows]))},
        lambda y, rows, d: {
            y[rows][order(d[rows])][i] for i in positions(y[rows], commonest(y[rows]))
        },
    ),
    Mistake(
        "Vote on row numbers",
        "The result is a neighbour's row number. The vote should be on their labels in `y`.",
        lambda y, rows, d: set(rows),
    ),
    Mistake(
        "Vote on distances",
        "The result is a neighbour's distance. The vote should be on their labels in `y`.",
        lambda y, rows, d: commonest(d[rows]),
    ),
    Mistake(
        "Votes weighted by distance",
        "Nearer neighbours count for more. In this exercise each of the k has one equal vote.",
        lambda y, rows, d: weighted(y[rows], d[rows]),
    ),
]
AVERAGE = [
    NOT_COMBINED,
    Mistake(*APART, lambda y, rows, d: {np.sort(y)[: len(rows)].mean()}),
    Mistake(
        "Decimals dropped",
        "The mean of whole numbers is cut to a whole number, as `statistics.mean` does to NumPy's.",
        lambda y, rows, d: {y[rows].mean().astype(y.dtype)},
    ),
    Mistake(
        "Sum in place of a mean",
        "The neighbours' targets are added up, but the total is never shared out.",
        lambda y, rows, d: {y[rows].sum()},
    ),
    Mistake(
        "Divided by the wrong count",
        "The right targets are added up, but not divided by the number of neighbours.",
        lambda y, rows, d: {y[rows].sum() / len(y)},
        lambda y, rows, d: {y[rows].sum() / (len(rows) - 1)},
        lambda y, rows, d: {y[rows].sum() / (len(rows) + 1)},
        lambda y, rows, d: {y[rows].sum() / 2},
        lambda y, rows, d: {y[rows].sum() / 3},
        lambda y, rows, d: {y[rows].mean() / len(rows)},
    ),
    Mistake(
        "Another summary in place of the mean",
        "The right neighbours are found, but this is their median, midpoint or extreme.",
        lambda y, rows, d: {np.median(y[rows])},
        lambda y, rows, d: {(y[rows].min() + y[rows].max()) / 2},
        lambda y, rows, d: {y[rows].max()},
    ),
    Mistake(
        "Vote in place of a mean",
        "This is the commonest target. A number is predicted by averaging, not by voting.",
        lambda y, rows, d: commonest(y[rows]),
    ),
    Mistake(
        "Wrong values averaged",
        "This averages the neighbours' row numbers or distances, not their targets in `y`.",
        lambda y, rows, d: {np.mean(rows)},
        lambda y, rows, d: {d[rows].mean()},
    ),
    Mistake(
        "Only one target reaches the total",
        "One target is divided by k. Is a `return` inside your loop, or the total replaced?",
        lambda y, rows, d: set(y[rows] / len(rows)),
    ),
    Mistake(
        "Repeated targets counted once",
        "Neighbours with equal targets count as one. Each of the k should count.",
        lambda y, rows, d: {np.mean(list(set(y[rows])))},
    ),
    Mistake(
        "Mean weighted by distance",
        "The neighbours count unequally. This exercise asks for their plain mean.",
        lambda y, rows, d: {np.average(y[rows], weights=1 / d[rows])},
        lambda y, rows, d: {np.average(y[rows], weights=d[rows])},
    ),
]


def _scaled_anyway(exercise: str) -> Mistake:
    def version(X: Array, *others: Any) -> Any:
        *y, query, k = others
        return getattr(RIGHT, exercise)(z_scores(X, X), *y, z_scores(query, X), k)

    advice = "The features are standardized first. This exercise measures them as they are."
    return Mistake("Features scaled", advice, version)


MISTAKES = {
    "nearest_neighbours": [*NEAREST, _scaled_anyway("nearest_neighbours")],
    "knn_predict": [
        *in_knn("knn_predict", measure=MEASURE, select=SELECT, vote=VOTE, decide=DECIDE),
        _scaled_anyway("knn_predict"),
    ],
    "knn_regress": [
        *in_knn("knn_regress", measure=MEASURE, select=SELECT, decide=AVERAGE),
        Mistake(
            "Wrong values averaged",
            "This averages the neighbours' features, not their targets in `y`.",
            lambda X, y, query, k: X[order(length(X - query))[:k]].mean(),
            lambda X, y, query, k: X[order(length(X - query))[:k]].mean(axis=0),
        ),
    ],
}

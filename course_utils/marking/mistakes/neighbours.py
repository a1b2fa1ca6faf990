"""Mistakes in returning neighbours, and in predicting from them."""

from typing import Any

import numpy as np

from course_utils.marking.mistakes.mistake import Mistake, in_knn, within
from course_utils.marking.mistakes.ranking import MEASURE, SELECT, order
from course_utils.marking.mistakes.votes import OUTSIDER, VOTE, on_tie, positions
from course_utils.marking.outcomes import (
    RIGHT,
    Array,
    best,
    commonest,
    heaviest,
    length,
    ranked,
    weighted,
    z_scores,
)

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
        "One distance for each class",
        "Each class is judged by one distance, such as its average or its last row's. In k-NN"
        " the k nearest rows vote.",
        lambda y, rows, d: heaviest(y, -d, np.mean),
        lambda y, rows, d: heaviest(y, -d, lambda each: each[-1]),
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
    Mistake(
        OUTSIDER.name,
        OUTSIDER.advice,
        lambda y, rows, d: on_tie(commonest(y[rows]), best(y[rows], -d[rows])),
        lambda y, rows, d: on_tie(commonest(y[rows]), best(y[rows], d[rows])),
        lambda y, rows, d: on_tie(commonest(y[rows]), [y[min(rows)]]),
        lambda y, rows, d: on_tie(commonest(y[rows]), [y[max(rows)]]),
        lambda y, rows, d: on_tie(commonest(y[rows]), [min(y[rows])]),
        lambda y, rows, d: on_tie(commonest(y[rows]), [max(y[rows])]),
        lambda y, rows, d: on_tie(commonest(y[rows]), weighted(y[rows], d[rows])),
        lambda y, rows, d: on_tie(commonest(y[rows]), commonest(y)),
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

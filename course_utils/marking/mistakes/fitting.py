"""Mistakes in fitting a scaler."""

from typing import Any

import numpy as np

from course_utils.features import fit_min_max, fit_standardizer
from course_utils.marking.mistakes.mistake import (
    NOTHING_YET,
    ONE_EXTREME,
    Mistake,
    after,
    forgetful,
    highest_after_elif,
    truncated,
)
from course_utils.marking.mistakes.scaling import unit_range
from course_utils.marking.outcomes import Array, Step, z_scores


def _fitting(reference: Step, first: Step, second: Step, transform: Step) -> list[Mistake]:
    """Mistakes that either fitting function can make."""
    return [
        Mistake(
            "Whole table in place of each column",
            "One number is worked out for the whole table. Each column needs its own.",
            lambda X: (first(X), second(X)),
            lambda X: (first(X, 0), second(X)),
            lambda X: (first(X), second(X, 0)),
            lambda X: [[first(X)] * X.shape[1], [second(X)] * X.shape[1]],
        ),
        Mistake(
            "Rows in place of columns",
            "There is a number for each row, where each column needs one. Check the axis.",
            lambda X: (first(X, 1), second(X, 1)),
            lambda X: (first(X, 0), second(X, 1)),
            lambda X: (first(X, 1), second(X, 0)),
            lambda X: reference(X[np.arange(X.shape[1])].T),
        ),
        Mistake(
            "Scaled table returned",
            "This is the table after scaling. Fitting returns only the numbers it has learned.",
            lambda X: transform(X, X),
        ),
        *after(
            reference,
            Mistake("Pair in the wrong order", "The two results are exchanged.", np.flipud),
            Mistake(
                "One pair for each column",
                "The numbers are right but grouped by column. Return two arrays, each with a "
                "number for every column.",
                np.transpose,
            ),
            Mistake(
                "Half of the pair missing",
                "One of the two results is missing, or the other is given twice.",
                lambda pair: pair[0],
                lambda pair: pair[1],
                lambda pair: pair[[0, 0]],
                lambda pair: pair[[1, 1]],
            ),
            Mistake(
                "Only one column done",
                "Just one column's numbers come back. Is a `return` inside your loop, or the line "
                "that stores them outside it?",
                lambda pair: pair[:, 0],
                lambda pair: pair[:, -1],
            ),
        ),
        Mistake(
            "One column left out",
            "The first or last column is missing. Every column of the table is a feature.",
            lambda X: reference(X[:, :-1]),
            lambda X: reference(X[:, 1:]),
        ),
        Mistake(
            "Fitted after scaling",
            "The numbers describe the table after it has been shifted or scaled. Take them from "
            "the values as given.",
            lambda X: reference(transform(X, X)),
            lambda X: reference(X - first(X, 0)),
        ),
        Mistake(
            "Values carried from column to column",
            "Each column's numbers include the columns before it. Start afresh for each.",
            lambda X: [[f(X[:, : j + 1]) for j in range(X.shape[1])] for f in (first, second)],
        ),
        Mistake(
            "One row left out",
            "The first or last row is not included. Check your range or slice.",
            lambda X: reference(X[1:]),
            lambda X: reference(X[:-1]),
        ),
    ]


def _spread(X: Array, spread: Any) -> tuple[Array, Array]:
    return X.mean(0), spread


FIT_STANDARDIZER = [
    *_fitting(fit_standardizer, np.mean, np.std, z_scores),
    truncated(fit_standardizer),
    Mistake(
        "Repeated rows counted once",
        "Equal rows count as one. Each is a separate record, and should count.",
        lambda X: fit_standardizer(np.unique(X, axis=0)),
    ),
    Mistake(
        "The other scaler's numbers",
        "These are the lowest and highest values, which min-max scaling uses.",
        fit_min_max,
    ),
    Mistake(
        "Sample standard deviation",
        "Your spread divides by n - 1, as pandas and `statistics.stdev` do by default. The "
        "exercise asks for ddof = 0.",
        lambda X: _spread(X, X.std(0, ddof=1)),
    ),
    Mistake(
        "Variance in place of standard deviation",
        "Your spread is still in squared units: its square root has not been taken.",
        lambda X: _spread(X, X.var(0)),
        lambda X: _spread(X, X.var(0, ddof=1)),
        lambda X: _spread(X, X.var(0) / 2),
        lambda X: _spread(X, X.var(0) * len(X)),
    ),
    Mistake(
        "Another measure of spread",
        "The means are right, but the spread is not the standard deviation. Go through its steps "
        "in order: gaps from the mean, squares, average, root.",
        lambda X: _spread(X, abs(X - X.mean(0)).mean(0)),
        lambda X: _spread(X, np.ptp(X, 0)),
        lambda X: _spread(X, 0 * X[0]),
        lambda X: _spread(X, np.sqrt((X**2).mean(0))),
        lambda X: _spread(X, X.std(0) * np.sqrt(len(X))),
        lambda X: _spread(X, X.std(0) / np.sqrt(len(X))),
        lambda X: _spread(X, X.std(0) * np.sqrt(len(X) / X.shape[1])),
        lambda X: _spread(X, np.sqrt(X.std(0))),
        lambda X: _spread(X, np.sqrt(((X - X.mean()) ** 2).mean(0))),
    ),
    Mistake(
        "Another centre in place of the mean",
        "The first result is not each column's mean: it is the median, or a total that is not "
        "divided by the number of rows.",
        lambda X: (np.median(X, 0), X.std(0)),
        lambda X: (np.median(X, 0), np.sqrt(((X - np.median(X, 0)) ** 2).mean(0))),
        lambda X: (X.sum(0) // len(X), X.std(0)),
        lambda X: (X.sum(0), X.std(0)),
        lambda X: (X.sum(0) / X.shape[1], X.std(0)),
        lambda X: (m := X.sum(0) / X.shape[1], np.sqrt(((X - m) ** 2).sum(0) / X.shape[1])),
    ),
]

FIT_MIN_MAX = [
    *_fitting(fit_min_max, np.min, np.max, unit_range),
    Mistake(
        "Range in place of the highest value",
        "The second result is the width of each column, not its highest value.",
        lambda X: (X.min(0), np.ptp(X, 0)),
    ),
    Mistake(
        "Positions in place of values",
        "These are the rows where the extremes are. Return the values themselves.",
        lambda X: (X.argmin(0), X.argmax(0)),
    ),
    Mistake(
        "Whole rows in place of each column's extremes",
        "Two rows of the table are returned. Each column's extremes can be in different rows.",
        lambda X: (X[0], X[-1]),
        lambda X: (min(X.tolist()), max(X.tolist())),
    ),
    Mistake(
        "Search starts from zero",
        "A 0 that is not in the data is taken as an extreme. Start from a value in the column.",
        lambda X: (np.minimum(X.min(0), 0), np.maximum(X.max(0), 0)),
        lambda X: (X.min(0), np.maximum(X.max(0), 0)),
        lambda X: (np.minimum(X.min(0), 0), X.max(0)),
        lambda X: (0 * X[0], X.max(0)),
    ),
    Mistake(
        *ONE_EXTREME,
        lambda X: (X.min(0), highest_after_elif(X, -np.inf)),
        lambda X: (-highest_after_elif(-X, -np.inf), X.max(0)),
    ),
    Mistake(
        *NOTHING_YET,
        lambda X: [
            [forgetful(zip(x, sign * x, strict=True), 0).pop() for x in X.T] for sign in (-1, 1)
        ],
    ),
    Mistake(
        "Signs dropped",
        "Negative values are treated as positive. They are simply lower.",
        lambda X: fit_min_max(abs(X)),
        lambda X: (X.min(0), abs(X).max(0)),
    ),
    Mistake(
        "The other scaler's numbers",
        "These are the mean and standard deviation, which z-scores use.",
        fit_standardizer,
    ),
]


MISTAKES = {
    "fit_standardizer": FIT_STANDARDIZER,
    "fit_min_max": FIT_MIN_MAX,
}

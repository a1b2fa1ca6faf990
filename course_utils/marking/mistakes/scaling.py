"""Mistakes in fitting and applying a scaler."""

from typing import Any

import numpy as np

from course_utils.features import fit_min_max, fit_standardizer, min_max_scale, standardize
from course_utils.marking.mistakes.mistake import (
    BACKWARDS,
    PERCENT,
    TABLE,
    Mistake,
    after,
    truncated,
)
from course_utils.marking.outcomes import Array, Step, z_scores


def unit_range(X: Array, fitted_on: Array) -> Array:
    return (X - fitted_on.min(0)) / np.ptp(fitted_on, 0)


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


def _applying(reference: Step) -> list[Mistake]:
    """Mistakes that either scaling function can make."""
    return [
        truncated(reference),
        Mistake(
            "One scale for all columns",
            "Every column is scaled with the same numbers. Each has its own.",
            *(
                lambda X, a, b, picks=picks: reference(X, 0 * a + picks[0](a), 0 * b + picks[1](b))
                for picks in [(np.mean, np.mean), (np.min, np.max), (lambda x: x[0],) * 2]
            ),
        ),
        Mistake(
            "Numbers matched to rows, not columns",
            "The fitted numbers are applied row by row. There is one of each for every column.",
            lambda X, a, b: [reference(x, 0 * x + a[i], 0 * x + b[i]) for i, x in enumerate(X)],
        ),
        Mistake(
            "Part of the table left unscaled",
            "Some or all of the values come back as they went in. Check where your loop starts, "
            "stops and stores its results.",
            *(
                lambda X, a, b, done=done: np.where(
                    done(*np.indices(X.shape)), reference(X, a, b), X
                )
                for done in (
                    lambda i, j: i < 0,
                    lambda i, j: i == 0,
                    lambda i, j: j == 0,
                    lambda i, j: j > 0,
                    lambda i, j: j < j.max(),
                )
            ),
        ),
        *after(
            reference,
            BACKWARDS,
            *TABLE,
            Mistake(
                "Signs dropped",
                "Negative results are made positive. The sign says which side a value is on.",
                abs,
            ),
            Mistake(
                "Values clipped",
                "Results are held inside a fixed range. A new value may fall outside what the "
                "training rows covered, and should be left there.",
                lambda right: right.clip(0, 1),
                lambda right: right.clip(0, None),
                lambda right: right.clip(None, 1),
                lambda right: right.clip(-1, 1),
                lambda right: right.clip(-3, 3),
            ),
        ),
    ]


_REFITTED = (
    "Scaler refitted on the new rows",
    "The scale is worked out again from `X`. Use the numbers that you are given, which were "
    "learned from the training rows.",
)
_BRACKETS = ("Missing brackets", "Python divides before it subtracts. Check your brackets.")

STANDARDIZE = [
    *_applying(standardize),
    Mistake(
        *_REFITTED,
        lambda X, mean, std: z_scores(X, X),
        lambda X, mean, std: (X - X.mean(0)) / X.std(0, ddof=1),
        lambda X, mean, std: (X - X.mean()) / X.std(),
        lambda X, mean, std: (X - X.mean(0)) / std,
        lambda X, mean, std: (X - mean) / X.std(0),
    ),
    Mistake(*_BRACKETS, lambda X, mean, std: X - mean / std, lambda X, mean, std: X / std - mean),
    Mistake(
        "Not centred",
        "The mean is not taken away, so an average value does not become 0.",
        lambda X, mean, std: X / std,
        lambda X, mean, std: (X + mean) / std,
    ),
    Mistake(
        "Not divided by the spread",
        "The values are centred, but not divided by the standard deviation as it is given.",
        lambda X, mean, std: X - mean,
        lambda X, mean, std: (X - mean) * std,
        lambda X, mean, std: (X - mean) / std**2,
        lambda X, mean, std: (X - mean) / np.sqrt(std),
        lambda X, mean, std: (X - mean) / (std + 1),
        lambda X, mean, std: (X - mean) / mean,
    ),
    Mistake(
        "Mean and spread exchanged",
        "Each of the two is used where the other belongs.",
        lambda X, mean, std: (X - std) / mean,
    ),
    Mistake(
        "Scaling run backwards",
        "This turns z-scores back into raw values. Go the other way.",
        lambda X, mean, std: X * std + mean,
    ),
]

MIN_MAX_SCALE = [
    *_applying(min_max_scale),
    *after(min_max_scale, PERCENT),
    Mistake(
        *_REFITTED,
        lambda X, low, high: unit_range(X, X),
        lambda X, low, high: (X - X.min()) / np.ptp(X),
        lambda X, low, high: (X - X.min(0)) / (high - low),
        lambda X, low, high: (X - low) / np.ptp(X, 0),
        lambda X, low, high: (X - low) / (X.max(0) - low),
    ),
    Mistake(
        *_BRACKETS,
        lambda X, low, high: (X - low) / high - low,
        lambda X, low, high: X - low / (high - low),
        lambda X, low, high: X - low / high - low,
    ),
    Mistake(
        "Not divided by the range",
        "`high` does not end up at 1. Divide by how wide the training range is.",
        lambda X, low, high: (X - low) / high,
        lambda X, low, high: X / high,
        lambda X, low, high: X - low,
        lambda X, low, high: (X - low) / (high + low),
        lambda X, low, high: (X - low) * (high - low),
        lambda X, low, high: (X - low) / (high - low + 1),
    ),
    Mistake(
        "Not measured from the low end",
        "`low` does not end up at 0. Check what you measure each value from.",
        lambda X, low, high: X / (high - low),
        lambda X, low, high: (X - high) / (high - low),
        lambda X, low, high: (high - X) / (high - low),
        lambda X, low, high: (X + low) / (high - low),
        lambda X, low, high: (X - X.mean(0)) / (high - low),
        lambda X, low, high: (X - (low + high) / 2) / (high - low),
        lambda X, low, high: 2 * (X - low) / (high - low) - 1,
    ),
    Mistake(
        "Low and high taken as the target range",
        "Values are mapped into the range from `low` to `high`. Those are the training rows' "
        "extremes, which should become 0 and 1.",
        lambda X, low, high: low + unit_range(X, X) * (high - low),
        lambda X, low, high: low + X * (high - low),
        lambda X, low, high: low + (X - X.min()) / np.ptp(X) * (high - low),
    ),
]

MISTAKES = {
    "fit_standardizer": FIT_STANDARDIZER,
    "fit_min_max": FIT_MIN_MAX,
    "standardize": STANDARDIZE,
    "min_max_scale": MIN_MAX_SCALE,
}

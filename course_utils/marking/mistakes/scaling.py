"""Mistakes in applying a scaler."""

from operator import itemgetter

import numpy as np

from course_utils.features import min_max_scale, standardize
from course_utils.marking.mistakes.mistake import (
    BACKWARDS,
    LOOKED_UP,
    PERCENT,
    TABLE,
    Mistake,
    after,
    first_places,
    truncated,
)
from course_utils.marking.outcomes import Array, Step, z_scores


def unit_range(X: Array, fitted_on: Array) -> Array:
    return (X - fitted_on.min(0)) / np.ptp(fitted_on, 0)


def _applying(reference: Step) -> list[Mistake]:
    """Mistakes that either scaling function can make."""
    return [
        truncated(reference),
        Mistake(
            *LOOKED_UP,
            lambda X, a, b: [
                reference(x[None], a[j := first_places(x)], b[j])[0].tolist() for x in X
            ],
        ),
        Mistake(
            "One scale for all columns",
            "Every column is scaled with the same numbers. Each has its own.",
            *(
                lambda X, a, b, picks=picks: reference(X, 0 * a + picks[0](a), 0 * b + picks[1](b))
                for picks in [
                    (np.mean, np.mean),
                    (np.min, np.max),
                    (itemgetter(0),) * 2,
                    (itemgetter(-1),) * 2,
                ]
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
        lambda X, mean, std: z_scores(X.T, X.T).T,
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
        "Gaps squared",
        "The gap from the mean is squared, which loses its sign. Only the spread needed squares.",
        lambda X, mean, std: (X - mean) ** 2 / std,
        lambda X, mean, std: ((X - mean) / std) ** 2,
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
        lambda X, low, high: unit_range(X.T, X.T).T,
        lambda X, low, high: unit_range(X, np.vstack([X, low, high])),
    ),
    Mistake(
        *_BRACKETS,
        lambda X, low, high: (X - low) / high - low,
        lambda X, low, high: X - low / (high - low),
        lambda X, low, high: X - low / high - low,
        lambda X, low, high: X / high - low,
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
    "standardize": STANDARDIZE,
    "min_max_scale": MIN_MAX_SCALE,
}

"""Mistakes in one-hot encoding."""

import numpy as np

from course_utils.features import one_hot
from course_utils.marking.mistakes.mistake import TABLE, Mistake, after
from course_utils.marking.outcomes import Array


def unknown(right: Array) -> Array:
    return 1 - right.sum(axis=1, keepdims=True)


def codes(right: Array, missing: float) -> Array:
    return np.where(right.any(axis=1), right.argmax(axis=1), missing)


ONE_HOT = [
    Mistake(
        "Categories sorted",
        "The columns are in sorted order. They should follow `categories` as it is given.",
        lambda values, categories: one_hot(values, np.sort(categories)),
    ),
    Mistake(
        "Categories taken from the values",
        "The columns come from the values that happen to appear. They should come from "
        "`categories`, so that new data gets the same ones.",
        lambda values, categories: one_hot(values, np.unique(values)),
        lambda values, categories: one_hot(values, list(dict.fromkeys(values))),
        lambda values, categories: one_hot(values, categories[np.isin(categories, values)]),
    ),
    Mistake(
        "Value used as a column number",
        "A value's column is its position in `categories`, which need not be the value itself.",
        lambda values, categories: np.eye(len(categories))[values.tolist()],
    ),
    Mistake(
        "Part of a name matches",
        "One name matches another that merely contains it. Only equal ones should.",
        lambda values, categories: [[c in v for c in categories] for v in values],
        lambda values, categories: [[v in c for c in categories] for v in values],
        lambda values, categories: np.char.startswith(
            values.astype(str)[:, None], categories.astype(str)
        ),
    ),
    Mistake(
        "Capitals ignored",
        "Names that differ only in their capitals are matched. Compare them exactly as they are.",
        lambda values, categories: [[v.lower() == c.lower() for c in categories] for v in values],
    ),
    Mistake(
        "Names cut short",
        "A text array has a fixed width, so longer names lose their ends when converted to its "
        "type. Compare them as they are.",
        lambda values, categories: values.astype(categories.dtype)[:, None] == categories,
        lambda values, categories: values[:, None] == categories.astype(values.dtype),
    ),
    Mistake(
        "Zero taken for missing",
        "A value of 0, or empty text, never gets its 1. `if` treats both as false.",
        lambda values, categories: one_hot(values, categories) * [[bool(v)] for v in values],
    ),
    *after(
        one_hot,
        *TABLE,
        Mistake(
            "Unknown value given a column",
            "A value that is not among the categories gets a 1 somewhere. Its row should be all 0.",
            lambda right: np.eye(right.shape[1])[codes(right, 0)],
            lambda right: np.eye(right.shape[1])[codes(right, -1)],
            lambda right: np.hstack([right, unknown(right)]),
        ),
        Mistake(
            "Unknown value's row dropped",
            "A value that is not among the categories gets no row. Every value needs one.",
            lambda right: right[right.any(axis=1)],
        ),
        Mistake("0 and 1 exchanged", "The 1 should mark the match.", lambda right: 1 - right),
        Mistake(
            "Codes in place of columns",
            "Each value becomes one number, which invents an order among the categories. Each "
            "category needs a column of its own.",
            lambda right: codes(right, np.nan),
        ),
        Mistake(
            "One column left out",
            "The first or last category has no column. Here every category gets one.",
            lambda right: right[:, 1:],
            lambda right: right[:, :-1],
        ),
        Mistake(
            "One column never filled",
            "The first or last column stays 0. Check your range, and remember that `if` treats "
            "position 0 as false.",
            lambda right: np.hstack([0 * right[:, :1], right[:, 1:]]),
            lambda right: np.hstack([right[:, :-1], 0 * right[:, -1:]]),
        ),
        Mistake(
            "Row not cleared between values",
            "Each row keeps the 1s of the rows before it. Start each from zeros.",
            lambda right: np.maximum.accumulate(right),
        ),
        Mistake(
            "Repeated value marked once",
            "Only the first row with each value gets its 1. A look-up finds just the first.",
            lambda right: right * (right.cumsum(axis=0) == 1),
        ),
    ),
]

MISTAKES = {"one_hot": ONE_HOT}

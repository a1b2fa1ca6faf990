"""Read a student's own DataFrame for an explorer, or say plainly why it cannot be used."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from . import style

MAX_ROWS = 20_000
MIN_ROWS = 3
LARGEST = 1e100


class Unusable(ValueError):
    """What the student passed cannot be drawn. The message is shown with no traceback."""


@dataclass(frozen=True)
class Table:
    """Numeric features `X`, and each row's class `y` as a position in the sorted `classes`."""

    X: np.ndarray
    y: np.ndarray
    features: list[str]
    label: str
    classes: list[str]
    rows: Sequence[str] = ()
    row_noun: str = "row"


def read(
    table: Any, features: Sequence[Any] | None = None, label: Any = None, count: int | None = 2
) -> Table:
    """Check a DataFrame and take `count` features from it, or any number if that is None.

    The label is the last column unless named, and the features are the first of the others.
    """
    _check_shape(table)
    label = table.columns[-1] if label is None else label
    _check_column(table, label)
    if features is None:
        features = [name for name in table.columns if name != label][:count]
    is_list = pd.api.types.is_list_like(features) and not isinstance(features, pd.DataFrame)
    features = list(features) if is_list else [features]
    for name in features:
        _check_column(table, name)
    if label in features:
        raise Unusable(f"{label!r} is the label, so it cannot be a feature as well.")
    if len(set(features)) != (count or len(features)) or len(set(features)) < max(1, len(features)):
        raise Unusable(
            f"This explorer needs {count or 'one or more'} different feature columns beside the "
            f"label {label!r}, and it was given {_listed(features) or 'none'}."
        )
    X = np.column_stack([_numbers(table, name) for name in features])
    y, classes = pd.factorize(table[label], sort=True)
    if not 2 <= len(classes) <= len(style.CLASSES):
        raise Unusable(
            f"The label should have 2 to {len(style.CLASSES)} classes, and {label!r} has "
            f'{len(classes):,}. Name the column to predict with label="...".'
        )
    names, rows = [str(name) for name in features], [str(row) for row in table.index]
    noun = str(table.index.name or "row")
    return Table(X, y, names, str(label), [str(value) for value in classes], rows, noun)


def check_k(k: Any, rows: int, voters: int | None = None) -> None:
    """Refuse a k that does not suit a table of `rows`, of which only `voters` may be neighbours."""
    if not isinstance(k, Integral) or int(k) < 1:
        raise Unusable(f"k counts neighbours, so it must be a whole number from 1 up, not {k!r}.")
    if voters is not None and int(k) > voters:
        raise Unusable(
            f"k is {k}, but only {voters:,} rows can vote, since the rest are to be predicted. "
            f"Choose a k from 1 to {voters}."
        )
    if int(k) > rows:
        raise Unusable(f"k is {k}, but there are only {rows:,} rows. Choose a k from 1 to {rows}.")


def starting_k(k: int | None, usual: int, rows: int) -> int:
    """Return the k that a student asked for, or else the usual one, cut down to a small table."""
    if k is None:
        return min(usual, rows)
    check_k(k, rows)
    return k


def k_values(k: int, rows: int, most: int = 25) -> range:
    """Return the values for a k slider that starts at `k`."""
    return range(1, min(rows, max(most, k)) + 1)


def _listed(names: Iterable[Any]) -> str:
    shown = [repr(name) for name in names]
    return ", ".join(shown[:12]) + (", …" if len(shown) > 12 else "")


def _check_shape(table: Any) -> None:
    if not isinstance(table, pd.DataFrame):
        raise Unusable(
            f"This explorer needs a pandas DataFrame, and it was given a {type(table).__name__}. "
            "pd.DataFrame(...) or pd.read_csv(...) will make one."
        )
    if len(table) > MAX_ROWS:
        raise Unusable(
            f"The table has {len(table):,} rows, and an explorer takes up to {MAX_ROWS:,}. "
            f"Try table.sample({MAX_ROWS})."
        )
    if len(table) < MIN_ROWS:
        raise Unusable(
            f"An explorer needs at least {MIN_ROWS} rows, and this table has {len(table)}."
        )
    if table.shape[1] < 2:
        raise Unusable(
            f"An explorer needs columns for features and a label, and this table has "
            f"{table.shape[1]}. If it came from a file, check the sep= given to pd.read_csv."
        )


def _check_column(table: pd.DataFrame, name: Any) -> None:
    if not pd.api.types.is_hashable(name):
        raise Unusable('Give columns by name, as in features=["age", "height"], label="group".')
    matches = list(table.columns).count(name)
    if matches == 0:
        raise Unusable(f"There is no column {name!r}. The columns are {_listed(table.columns)}.")
    if matches > 1:
        raise Unusable(f"{matches} columns are called {name!r}. Give each a name of its own.")
    if missing := table[name].isna().sum():
        raise Unusable(
            f"{name!r} has missing values in {missing:,} of {len(table):,} rows. "
            f"Fill them in, or leave those rows out with table.dropna(subset=[{name!r}])."
        )


def _numbers(table: pd.DataFrame, name: Any) -> np.ndarray:
    column = table[name].infer_objects()
    if column.dtype.kind not in "biuf":
        numeric = _listed(table.select_dtypes("number").columns) or "none"
        raise Unusable(
            f"{name!r} holds text or other values that are not numbers, and a distance needs "
            f"numbers. Choose columns with features=[...]. Columns of numbers here: {numeric}."
        )
    values = column.to_numpy(dtype=float)
    if np.abs(values).max() > LARGEST:
        raise Unusable(f"{name!r} has a value that is infinite or too large to square. Remove it.")
    if np.ptp(values) < 1 / LARGEST:
        raise Unusable(
            f"{name!r} is the same in every row, so it cannot tell rows apart. "
            "Choose other columns with features=[...]."
        )
    return values

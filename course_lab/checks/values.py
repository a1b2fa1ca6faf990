"""Compare and show results by their value, whatever container they came in.

An expected result is plain data, with three additions. A set means any one of its members. A list
of sets is a ranking, where each set holds the rows tied for that place. `...` and NaN leave a
result open, which only a known mistake's prediction does.
"""

import math
import numbers
import re
from collections.abc import Iterator, Mapping, Sequence, Set, ValuesView
from decimal import Decimal
from itertools import islice
from typing import Any

import numpy as np

# Honest formulas differ by about 1e-15, and float32 by about 1e-7.
PRECISION = 1e-9
_MOST_ITEMS = 10_000
_DEEPEST = 5


def plain(value: Any, depth: int = 0) -> Any:
    """The same value as Python scalars, lists and dicts. Unknown objects stay as they are."""
    if value is None or type(value) in (float, str):
        return value
    if type(value) is int:
        return value if abs(value) < 1e300 else math.inf
    if depth > _DEEPEST:  # it may contain itself
        return ...
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufU":
        return (value.astype(float) if value.dtype.kind == "f" else value).tolist()
    if isinstance(value, str | bytes | type):
        return value
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, Mapping):
        return {key: plain(item, depth + 1) for key, item in value.items()}
    if hasattr(type(value), "__array__"):
        return plain(np.asarray(value).tolist(), depth + 1)
    if isinstance(value, Sequence | Set | ValuesView | Iterator):
        return [plain(item, depth + 1) for item in islice(value, _MOST_ITEMS)]
    return value


def unwrap(value: Any) -> Any:
    """A container of one value counts as that value."""
    for _ in range(_DEEPEST):
        if isinstance(value, list | tuple) and len(value) == 1:
            value = value[0]
    return value


def leaves(value: Any) -> list[Any]:
    """Every scalar in a plain value."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple | set):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]


def is_open(expected: Any) -> bool:
    return any(
        x is ... or (isinstance(x, float) and not math.isfinite(x)) for x in leaves(expected)
    )


def agrees(actual: Any, expected: Any, precision: float = PRECISION) -> bool:
    """Whether a plain result is one that `expected` allows."""
    if isinstance(expected, set):
        return any(agrees(actual, option, precision) for option in expected)
    if isinstance(expected, list) and expected and isinstance(expected[0], set):
        return _fills(unwrap(actual), expected)
    sizes = [abs(x) for x in leaves(expected) if isinstance(x, int | float) and math.isfinite(x)]
    return _same(actual, expected, precision, max(sizes, default=0))


def _fills(actual: Any, places: list[set[int]]) -> bool:
    rows = [unwrap(row) for row in actual] if isinstance(actual, list) else [actual]
    if len(rows) != len(places) or not all(isinstance(row, int | float) for row in rows):
        return False
    return all(
        row in tied and (len(tied) == 1 or rows.count(row) == 1)
        for row, tied in zip(rows, places, strict=True)
    )


def _same(actual: Any, expected: Any, precision: float, largest: float) -> bool:
    if isinstance(actual, list) or isinstance(expected, list | tuple):
        actual, expected = unwrap(actual), unwrap(expected)
    if isinstance(expected, int | float):
        if not math.isfinite(expected):
            return True
        # A square root magnifies the rounding left over where the true result is zero.
        floor = largest * (1e-6 if abs(expected) < 1e-12 * largest else 1e-12)
        slack = max(precision * abs(expected), floor)
        return isinstance(actual, int | float) and expected - slack <= actual <= expected + slack
    if isinstance(expected, list | tuple):
        return (
            isinstance(actual, list)
            and len(actual) == len(expected)
            and all(_same(a, e, precision, largest) for a, e in zip(actual, expected, strict=True))
        )
    if isinstance(expected, dict):
        return (
            isinstance(actual, dict)
            and actual.keys() == expected.keys()
            and all(_same(actual[key], expected[key], precision, largest) for key in expected)
        )
    return expected is ... or (isinstance(actual, str | None) and actual == expected)


def show(value: Any, digits: int = 6) -> str:
    """A value as a student would type it, cut short if it is long."""
    if isinstance(value, np.ndarray):
        return f"np.array({show(value.tolist(), digits)})"
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        if 1e9 <= abs(value) < math.inf:
            return np.format_float_scientific(value, digits - 1, trim="-")
        return repr(float(f"{value:.{digits}g}"))
    if isinstance(value, dict):
        items = [f"{show(key)}: {show(item, digits)}" for key, item in islice(value.items(), 12)]
        return "{" + ", ".join(items) + "}"
    if isinstance(value, list | tuple):
        items = [show(item, digits) for item in value[: 20 if len(value) <= 20 else 6]]
        more = f", ... {len(value)} in all" if len(items) < len(value) else ""
        return ("({})" if isinstance(value, tuple) else "[{}]").format(", ".join(items) + more)
    return one_line(re.sub(r" at 0x\w+", "", repr(value)), 80)


def one_line(text: str, most: int) -> str:
    """A student's text, made fit to stand between backticks in a message."""
    text = " ".join(text[: 2 * most].replace("`", "'").split())
    return text if len(text) <= most else text[:most] + "..."

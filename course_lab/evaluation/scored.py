"""Read a table of scores and true answers, for the explorers that apply a threshold."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from .. import tables
from ..explorers import Slider
from .clinic import clinic_votes


@dataclass(frozen=True)
class Scored:
    """A table whose first feature is a score, and which of its rows are truly `positive`."""

    table: tables.Table
    scores: np.ndarray
    positive: np.ndarray
    positive_name: str
    negative_name: str


def read(table: Any, features: Sequence[str] | None, label: str | None, count: int) -> Scored:
    """Check the table. The positive class is 1 or True, or else the one that scores higher."""
    past = tables.read(clinic_votes() if table is None else table, features, label, count)
    if len(past.classes) != 2:
        raise tables.Unusable(
            f"A threshold sorts rows into two classes, and {past.label!r} has {len(past.classes)}. "
            "Make a column that is 1 for the class you want to catch and 0 for the rest."
        )
    scores = past.X[:, 0]
    says_which = past.classes[1].lower() in ("1", "1.0", "true", "yes")
    high = int(says_which or scores[past.y == 1].mean() >= scores[past.y == 0].mean())
    names = [f"{past.label} = {name}" for name in past.classes]
    return Scored(past, scores, past.y == high, names[high], names[1 - high])


def round_steps(column: np.ndarray, most: int) -> list[float]:
    """Return round, evenly spaced values from the column's lowest to just past its highest."""
    locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=bool((column % 1 == 0).all()))
    ticks = list(locator.tick_values(column.min(), column.max()))
    steps = [float(f"{tick:.15g}") for tick in [*ticks, 2 * ticks[-1] - ticks[-2]]]
    first, last = np.searchsorted(steps, [column.min(), column.max()], side="right")
    return steps[max(first - 1, 0) : last + 1]


def threshold_slider(scores: np.ndarray, start: float | None) -> Slider:
    """Return a slider from flagging every row to flagging none, set near `start` or half-way."""
    steps = round_steps(scores, 25)
    goal = steps[len(steps) // 2] if start is None else start
    if not isinstance(goal, Real) or not np.isfinite(goal):
        raise tables.Unusable(f"The threshold must be a number, not {start!r}.")
    return Slider("Threshold", steps, min(steps, key=lambda step: abs(step - goal)), "{:.15g}")


def share(part: int, whole: int) -> str:
    """Write a rate, which does not exist when there is nothing to count."""
    return f"{part / whole:.3f}" if whole else "undefined"

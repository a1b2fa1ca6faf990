"""What the pictures of feature space share: the points, the neighbours and the vote in words."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from sklearn.metrics import DistanceMetric

from . import data, style
from .explorers import Slider
from .tables import LARGEST, Table, Unusable

_ANGLES = np.linspace(0, 2 * np.pi, 181)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
DIAMOND = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
METRICS = {"L2": ("euclidean", CIRCLE), "L1": ("manhattan", DIAMOND)}
FEW = 8  # rows: up to this many are named on a picture or in a sentence
_NAME_TAG: dict[str, Any] = {
    "textcoords": "offset points",
    "ha": "center",
    "bbox": {"color": "white", "boxstyle": "round,pad=0.1"},
}


def class_names(table: Table) -> list[str]:
    """Name each class, adding the label's name to one that is a bare number."""
    return [
        name if name[:1].isalpha() else data.title(f"{table.label} = {name}")
        for name in table.classes
    ]


def scatter(axes: Axes, table: Table, size: float = 6.5) -> None:
    """Draw the table's first two features, class by class, on labelled axes."""
    size = size if len(table.X) <= 500 else 3
    for number, name in enumerate(class_names(table)):
        x, y = table.X[table.y == number].T[:2]
        style.class_marks(axes, number, x, y, ms=size, mew=size / 13, label=name)
    axes.set(xlabel=data.title(table.features[0]), ylabel=data.title(table.features[1]))


def ring(axes: Axes) -> Polygon:
    """Add the outline that will be drawn round the neighbours, leaving the axes' limits alone."""
    outline = Polygon(CIRCLE, facecolor=(style.GOLD, 0.13), edgecolor=style.INK, linewidth=1.1)
    axes.add_artist(outline)
    return outline


def new_case(table: Table, new: Any) -> np.ndarray:
    """Return the point that a student gave as `new`, or else the middle of the table."""
    if new is None:
        return table.X.mean(axis=0)
    values = np.array(new, dtype=object).ravel()
    if len(values) != 2 or not all(isinstance(v, Real) and abs(float(v)) < LARGEST for v in values):
        raise Unusable(f"new should be two numbers, for {' and '.join(table.features)}.")
    return values.astype(float)


def newcomer(table: Table) -> str:
    """Return what a picture's key calls the star."""
    return "new patient" if table.features[0] in data.TITLES else "new case"


class Neighbourhood:
    """A table's rows as points, a new case as a star, and a ring round its nearest rows."""

    def __init__(self, axes: Axes, table: Table, new: np.ndarray, named: bool = True) -> None:
        self.table = table
        few = named and len(table.X) <= FEW
        scatter(axes, table, size=8 if few else 6.5)
        self.points = list(axes.lines)
        self.names = [
            axes.annotate(f"{table.row_noun} {name}", tuple(point), (0, 11), **_NAME_TAG)
            for name, point in zip(table.rows, table.X, strict=False)
            if few
        ]
        axes.margins(0.18 if few else 0.05)
        self.ring, self.voters = ring(axes), style.halos(axes, ms=14 if few else 11)
        self.star = style.star(axes, *new, label=newcomer(table))
        self.moving = [self.ring, self.voters, self.star]

    def find(
        self, new: ArrayLike, k: int, metric: str = "L2", weights: ArrayLike = 1
    ) -> tuple[np.ndarray, np.ndarray]:
        """Ring the k rows nearest once each feature is multiplied by its weight.

        Returns their positions and distances. The picture stays in the table's own units, so
        unequal weights show as a stretched ring.
        """
        name, shape = METRICS[metric]
        new, weights = np.asarray(new, dtype=float), np.asarray(weights)
        measure = DistanceMetric.get_metric(name)
        distances = measure.pairwise([new * weights], self.table.X * weights)[0]
        # Rounding keeps floating-point noise from reshuffling rows that are equally far.
        digits, exponents = np.frexp(distances)
        rows = np.ldexp(digits.round(11), exponents).argsort(kind="stable")[:k]
        self.star.set_data(new[:, None])
        self.voters.set_data(self.table.X[rows].T)
        self.ring.set_xy(new + shape * distances[rows[-1]] / weights)
        return rows, distances[rows]


def position_slider(name: str, column: np.ndarray, start: float | None = None) -> Slider:
    """Return a slider in round steps over a column's range, from `start` or near the mean."""
    steps = MaxNLocator(100, steps=[1, 2, 5, 10]).tick_values(column.min(), column.max())
    values = {float(f"{step:.12g}") for step in steps}
    if start is None:
        start = min(values, key=lambda value: abs(value - column.mean()))
    return Slider(data.title(name), sorted(values | {start}), start, "{:.12g}")


def listed(words: Sequence[str]) -> str:
    """Join words as a sentence would, cutting a long list short."""
    if len(words) > FEW:
        words = [*words[: FEW - 1], f"{len(words) - FEW + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def rows_in_words(table: Table, rows: np.ndarray) -> str:
    """Name some rows, as in "rows 3, 2 and 1"."""
    return f"{table.row_noun}{'s' * (len(rows) > 1)} {listed([table.rows[row] for row in rows])}"


def number(value: float) -> str:
    """Write a number to four figures or more, with no exponent unless it is extreme."""
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"


def vote_in_words(table: Table, rows: np.ndarray) -> str:
    """Say who votes, and the result."""
    votes = np.bincount(table.y[rows], minlength=len(table.classes))
    names = class_names(table)
    leaders = [name for name, count in zip(names, votes, strict=True) if count == votes.max()]
    if len(rows) == 1:
        return f"The one nearest neighbour decides alone. Prediction: {leaders[0]}."
    tally = ", ".join(f"{n} for {name}" for name, n in zip(names, votes, strict=True) if n)
    result = f"Prediction: {leaders[0]}" if len(leaders) == 1 else "The vote is a tie"
    return f"The {len(rows)} nearest neighbours vote: {tally}. {result}."

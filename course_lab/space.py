"""What the pictures of feature space share: the points, the neighbours and the vote in words."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from . import data, style
from .explorers import Slider
from .tables import Table

_ANGLES = np.linspace(0, 2 * np.pi, 181)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
DIAMOND = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])


def scatter(axes: Axes, table: Table, size: float = 6.5) -> None:
    """Draw the table's first two features, class by class, on labelled axes."""
    size = size if len(table.X) <= 500 else 3
    for number, name in enumerate(table.classes):
        x, y = table.X[table.y == number].T[:2]
        style.class_marks(axes, number, x, y, ms=size, mew=size / 13, label=name)
    axes.set(xlabel=data.title(table.features[0]), ylabel=data.title(table.features[1]))


def ring(axes: Axes) -> Polygon:
    """Add the outline that will be drawn round the neighbours, leaving the axes' limits alone."""
    outline = Polygon(CIRCLE, facecolor=(style.GOLD, 0.13), edgecolor=style.INK, linewidth=1.1)
    axes.add_artist(outline)
    return outline


def position_slider(name: str, column: np.ndarray, start: float | None = None) -> Slider:
    """Return a slider in round steps over a column's range, starting near `start` or the mean."""
    steps = MaxNLocator(100, steps=[1, 2, 5, 10]).tick_values(column.min(), column.max())
    values = list(dict.fromkeys(float(f"{step:.12g}") for step in steps))
    goal = column.mean() if start is None else start
    return Slider(data.title(name), values, min(values, key=lambda v: abs(v - goal)), "{:.12g}")


def vote_in_words(table: Table, rows: np.ndarray) -> str:
    """Say who votes, and the result."""
    votes = np.bincount(table.y[rows], minlength=len(table.classes))
    names = [name if name[:1].isalpha() else f"{table.label} = {name}" for name in table.classes]
    leaders = [name for name, count in zip(names, votes, strict=True) if count == votes.max()]
    if len(rows) == 1:
        return f"The one nearest neighbour decides alone. Prediction: {leaders[0]}."
    tally = ", ".join(f"{n} for {name}" for name, n in zip(names, votes, strict=True) if n)
    result = f"Prediction: {leaders[0]}" if len(leaders) == 1 else "The vote is a tie"
    return f"The {len(rows)} nearest neighbours vote: {tally}. {result}."

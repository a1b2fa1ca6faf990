"""Score models on folds, and draw each score with its spread."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.model_selection import StratifiedKFold, cross_val_score

from .. import style
from ..pictures import picture
from ..tables import Table, Unusable

FOLDS = 5


def require_enough_rows(table: Table) -> None:
    """Refuse a table with a class too small to be both learned from and scored on."""
    counts = np.bincount(table.y)
    if counts.min() < FOLDS:
        raise Unusable(
            f"Scoring a model needs at least {FOLDS} rows of each class, and {table.label} = "
            f"{table.classes[counts.argmin()]} has {counts.min()}. Add rows, or drop that class."
        )


def require_k_within(k: int, training_rows: int) -> None:
    """Refuse a k that the table could meet, but its training part cannot."""
    if k > training_rows:
        raise Unusable(
            f"k is {k}, but only {training_rows:,} rows can vote, since the rest are to be "
            f"predicted. Choose a k from 1 to {training_rows}."
        )


def fold_scores(model: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the model's accuracy on each fold. The notebook uses the same folds."""
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    return cross_val_score(model, X, y, cv=folds)


def in_words(scores: np.ndarray) -> str:
    """Give the mean of some folds' scores, and their range."""
    return f"{scores.mean():.2f} (folds from {scores.min():.2f} to {scores.max():.2f})"


@picture
def plot_scores(scores: Mapping[str, np.ndarray], title: str = "") -> tuple[Figure, str]:
    """Draw a row for each model: its accuracy on every fold, and their mean."""
    figure = style.new_figure(height=1.1 + 0.36 * len(scores) + 0.25 * bool(title))
    axes = figure.subplots()
    for row, folds in enumerate(scores.values()):
        # Staggered, so that folds with equal scores do not hide each other.
        heights = row + np.linspace(-0.22, 0.22, len(folds))
        dots = style.class_marks(axes, 0, folds, heights, ms=5.5, label="one fold")
        (mean,) = axes.plot(folds.mean(), row, "|", color=style.RED, ms=17, mew=2.5, label="mean")
        axes.text(folds.max() + 0.012, row, f"mean {folds.mean():.2f}", va="center")
    axes.set_yticks(range(len(scores)), list(scores))
    lowest = min(0.5, *(folds.min() - 0.02 for folds in scores.values()))
    axes.set(xlim=(lowest, 1.01), ylim=(len(scores) - 0.5, -0.5))
    axes.set(title=title, xlabel="Accuracy on rows that the model did not train on")
    axes.grid(axis="x")
    style.legend(figure, [dots, mean])
    listed = "; ".join(f"{name}: {in_words(folds)}" for name, folds in scores.items())
    return figure, f"{title or 'Accuracy on each fold'}. {listed}."

"""Score models on folds, and draw each score with its spread."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from . import style
from .pictures import picture
from .tables import Table, Unusable

FOLDS = 5
DEAL = StratifiedKFold(FOLDS, shuffle=True, random_state=0)


def require_enough_rows(table: Table) -> None:
    """Refuse a table with a class too small to be both learned from and scored on."""
    counts = np.bincount(table.y)
    if counts.min() < FOLDS:
        raise Unusable(
            f"Scoring a model needs at least {FOLDS} rows of each class, and {table.label} = "
            f"{table.classes[counts.argmin()]} has {counts.min()}. Add rows, or drop that class."
        )


def fold_scores(model: Any, X: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Return the model's accuracy on each fold."""
    return cross_val_score(model, X, y, cv=DEAL)


def five_scores(classifier: Any, X: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Return a classifier's accuracy on each fold, with z-scores fitted on the other four."""
    return fold_scores(make_pipeline(StandardScaler(), classifier), X, y)


def in_words(scores: np.ndarray) -> str:
    """Give the mean of some folds' scores, and their range."""
    return f"{scores.mean():.2f} (folds from {scores.min():.2f} to {scores.max():.2f})"


@picture
def plot_scores(scores: Mapping[str, np.ndarray], title: str = "") -> tuple[Figure, str]:
    """Draw a row for each model: its accuracy on every fold, and their mean."""
    scores = dict(scores)  # a DataFrame with a column for each model will do
    figure = style.new_figure(height=1.1 + 0.62 * len(scores) + 0.25 * bool(title))
    axes = figure.subplots()
    for row, folds in enumerate(scores.values()):
        if row % 2 == 0:
            axes.axhspan(row - 0.5, row + 0.5, color=style.INK, alpha=0.07, lw=0)
        # Each fold has a level of its own, so that equal scores do not hide each other.
        heights = row + np.linspace(-0.12, 0.38, len(folds))
        dots = style.class_marks(axes, 0, folds, heights, ms=4.5, mew=0, zorder=3, label="one test")
        (mean,) = axes.plot([folds.mean()] * 2, [row - 0.17, row + 0.43], style.RED, label="mean")
        axes.text(folds.mean(), row - 0.19, f"{folds.mean():.2f}", ha="center", va="bottom")
    axes.set_yticks(range(len(scores)), list(scores))
    lowest = min(folds.min() for folds in scores.values()) - 0.05
    axes.set(xlim=(lowest, 1.01), ylim=(len(scores) - 0.5, -0.5))
    axes.set(title=title, xlabel="Accuracy on rows that the model did not train on")
    style.legend(figure, [dots, mean])
    listed = "; ".join(f"{name}: {in_words(folds)}" for name, folds in scores.items())
    return figure, f"{title or 'Accuracy on each fold'}. {listed}."

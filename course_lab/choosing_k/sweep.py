"""Cross-validate every k, scaler and weighting, and show the spread across the folds."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.patches import Polygon
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

from .. import style, tables, votes
from ..explorers import Explorer, Scene, Slider, Switch
from ..scores import DEAL, require_enough_rows
from .cohorts import biopsies

SCALERS = {"raw": FunctionTransformer, "z-score": StandardScaler, "min–max": MinMaxScaler}
WEIGHTS = {"equal": "uniform", "1/distance": "distance"}


def _training_biopsies() -> pd.DataFrame:
    """Return the rows that the lesson trains on, so that its test set stays unseen."""
    table = biopsies()
    return train_test_split(table, test_size=0.25, stratify=table["diagnosis"], random_state=0)[0]


@Explorer
def explore_validation(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int = 5,
) -> Scene:
    """Sweep k, the scaler and the weights over five folds of a table's rows."""
    past = tables.read(_training_biopsies() if table is None else table, features, label, None)
    X, y = past.X, past.y
    require_enough_rows(past)
    folds = list(DEAL.split(X, y))
    ks = votes.k_steps(k, len(y), min(len(known) for known, _ in folds))
    scores: dict[str, list[dict[str, np.ndarray]]] = {name: [] for name in SCALERS}
    for name, scaler in SCALERS.items():
        for known, held in folds:
            Z = scaler().fit(X[known]).transform(X)
            scores[name].append(votes.accuracy_by_k(Z[known], y[known], Z[held], y[held], ks))
    baseline = np.bincount(y).max() / len(y)
    by_fold = {
        (scaling, weights): np.array([fold[WEIGHTS[weights]] for fold in scores[scaling]])
        for scaling in SCALERS
        for weights in WEIGHTS
    }
    # The axis holds every mean and most of every band, and does not stretch for one bad fold.
    lowest = min(min(*each.mean(axis=0), np.median(each.min(axis=0))) for each in by_fold.values())

    figure = style.new_figure()
    axes = figure.subplots()
    for each in by_fold.values():
        other = axes.plot(ks, each.mean(axis=0), color=style.GREY, lw=0.9, alpha=0.7)[0]
    other.set_label("other settings")
    curve = axes.plot([], [], color=style.BLUE, lw=2.5, label="mean of the folds")[0]
    band = Polygon([[1, 1]], fc=(style.BLUE, 0.2), lw=0, label="worst to best fold")
    axes.add_artist(band)
    dot = axes.plot([], [], "o", ms=9, color=style.GOLD, mec=style.INK, label="your k")[0]
    # A baseline far below would squash the curves, so then only the sentence gives it.
    if baseline > lowest - 0.05:
        axes.axhline(baseline, color=style.INK, lw=1, ls="--", label="baseline")
        lowest = min(lowest, baseline)
    axes.set(xscale="log", xlabel="Neighbours, k (log scale)", ylabel="Accuracy on held-out rows")
    axes.set_xticks([1, 3, 5, 9, 15, 25, 51, 101])
    axes.set(xlim=(0.9, ks[-1] * 1.1), ylim=(lowest - 0.01, 1.005))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    axes.grid(axis="y")
    style.legend(figure)

    def move(k: int, scaling: str, weights: str) -> str:
        each = by_fold[scaling, weights]
        mean, low, high, at = each.mean(axis=0), each.min(axis=0), each.max(axis=0), ks.index(k)
        curve.set_data(ks, mean)
        band.set_xy(np.column_stack([ks + ks[::-1], [*low, *high[::-1]]]))
        dot.set_data([k], [mean[at]])
        return (
            f"At k = {k} the mean accuracy is {mean[at]:.3f}, and the five folds run from "
            f"{low[at]:.3f} to {high[at]:.3f}. This curve peaks at {mean.max():.3f}, at "
            f"k = {ks[mean.argmax()]}. The baseline, which always says "
            f"{past.classes[np.bincount(y).argmax()]}, scores {baseline:.3f}."
        )

    return Scene(
        figure,
        controls={
            "k": Slider("Neighbours, k", ks, k),
            "scaling": Switch("Scaling", list(SCALERS), "raw"),
            "weights": Switch("Weights", list(WEIGHTS), "equal"),
        },
        moving=[band, curve, dot],
        move=move,
        alt="Validation accuracy against k, with a band for the folds. Other settings are grey.",
    )

"""Add columns of noise to a table, and watch "nearest" lose its meaning."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from .. import style, tables
from ..explorers import Explorer, Scene, Slider
from . import scores
from .examples import wines

ADDED = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500)
ROWS_PER_CLASS = 400
BINS = np.linspace(0, 100, 41)


def _sample(y: np.ndarray, rng: np.random.RandomState) -> np.ndarray:
    """Choose few enough rows to score quickly, keeping the classes in proportion."""
    share = min(1, ROWS_PER_CLASS / np.bincount(y).max())
    groups = [rng.permutation(np.flatnonzero(y == number)) for number in np.unique(y)]
    kept = [rows[: max(scores.FOLDS, round(share * len(rows)))] for rows in groups]
    return np.sort(np.concatenate(kept))


def _percent_of_farthest(X: np.ndarray) -> np.ndarray:
    """Return how far the other rows are from the first, nearest first."""
    z = StandardScaler().fit_transform(X)
    (found,), _ = NearestNeighbors(n_neighbors=len(z) - 1).fit(z[1:]).kneighbors(z[:1])
    return 100 * (found / (found[-1] or 1))


@Explorer
def explore_dimensions(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int = 5,
) -> Scene:
    """Add irrelevant columns to a table's features, and see the distances and the accuracy."""
    if table is None:
        table, features = wines(), ["alcohol", "flavanoids"] if features is None else features
    real = tables.read(table, features, label, count=None)
    tables.k_values(k, len(real.X))
    scores.require_enough_rows(real)
    rng = np.random.RandomState(1)
    rows = _sample(real.y, rng)
    scores.require_k_within(k, len(rows) * (scores.FOLDS - 1) // scores.FOLDS)

    X, y = real.X[rows], real.y[rows]
    noise = rng.normal(size=(len(rows), max(ADDED)))
    widened = [np.hstack([X, noise[:, :added]]) for added in ADDED]
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(k))
    accuracy = np.array([scores.fold_scores(model, wide, y) for wide in widened])
    baseline = scores.fold_scores(DummyClassifier(), X, y).mean()
    percents = [_percent_of_farthest(wide) for wide in widened]
    counts = np.array([np.histogram(percent, BINS)[0] for percent in percents])
    sampled = f" These figures use a sample of {len(rows):,} rows." * (len(rows) < len(real.X))

    figure = style.new_figure(height=3.3)
    left, right = figure.subplots(1, 2)
    bars = left.stairs(counts[0], BINS, fill=True, color=style.SKY)
    nearest = left.axvline(0, color=style.RED, lw=2, label="nearest row")
    left.set(title="How far the other rows are from the first", ylabel="Rows")
    left.set(xlabel="Distance (% of the farthest row's)", xlim=(0, 100))
    left.set_ylim(0, 1.05 * counts.max())
    (curve,) = right.plot([], [], "o-", color=style.BLUE, ms=5, label="k-NN, with range of folds")
    ranges = LineCollection([], color=style.BLUE, lw=1)
    right.add_collection(ranges)
    floor = right.axhline(baseline, color=style.GREY, ls="--", label="baseline")
    right.set(title=f"How well k-NN predicts, with k = {k}", xlabel="Irrelevant columns")
    right.set(ylabel="Accuracy", xlim=(-0.5, len(ADDED) - 0.5), ylim=(0, 1.03))
    right.set_xticks(range(len(ADDED)), map(str, ADDED), size=8.5)
    style.legend(figure, [nearest, curve, floor])

    def move(added: int) -> str:
        step = ADDED.index(added)
        so_far = accuracy[: step + 1]
        bars.set_data(counts[step])
        nearest.set_xdata([percents[step][0]] * 2)
        curve.set_data(range(step + 1), so_far.mean(axis=1))
        ranges.set_segments([[(i, s.min()), (i, s.max())] for i, s in enumerate(so_far)])
        return (
            f"Real columns: {X.shape[1]}. Irrelevant ones: {added}. The nearest row is "
            f"{percents[step][0]:.0f}% as far away as the farthest. Accuracy is "
            f"{scores.in_words(accuracy[step])}, against a baseline of {baseline:.2f}.{sampled}"
        )

    return Scene(
        figure,
        controls={"added": Slider("Irrelevant columns", ADDED, 0)},
        moving=[bars, nearest, curve, ranges],
        move=move,
        alt="A histogram of distances from one row, and accuracy as irrelevant columns are added.",
    )

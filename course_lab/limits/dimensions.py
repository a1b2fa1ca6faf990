"""Add columns of noise to a table, and watch "nearest" lose its meaning."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.preprocessing import StandardScaler

from .. import scores, style, tables
from ..explorers import Explorer, Scene, Slider
from .examples import wines

ADDED = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500)
ROWS_PER_CLASS = 400
BINS = 70


def _sample(y: np.ndarray, rng: np.random.RandomState) -> np.ndarray:
    """Choose few enough rows to score quickly, keeping the classes in proportion."""
    share = min(1, ROWS_PER_CLASS / np.bincount(y).max())
    groups = [rng.permutation(np.flatnonzero(y == number)) for number in np.unique(y)]
    kept = [rows[: max(scores.FOLDS, round(share * len(rows)))] for rows in groups]
    return np.sort(np.concatenate(kept))


def _distances(X: np.ndarray) -> np.ndarray:
    """Return how far the other rows are from the first, in z-scores, nearest first."""
    z = StandardScaler().fit_transform(X)
    # The plain search takes a shortcut that leaves equal rows a rounding error apart.
    search = NearestNeighbors(n_neighbors=len(z) - 1, algorithm="ball_tree").fit(z[1:])
    return search.kneighbors(z[:1])[0][0]


def _contrast_in_words(near: float, far: float) -> str:
    if near == 0:
        return "The first row has a twin at distance 0, so there is no contrast to give."
    return (
        f"The nearest row is {near:.3g} away and the farthest {far:.3g}, "
        f"so the contrast is {far / near - 1:,.2f}."
    )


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
    scores.require_enough_rows(real)
    rng = np.random.RandomState(1)
    rows = _sample(real.y, rng)
    tables.check_k(k, len(real.X), len(rows) * (scores.FOLDS - 1) // scores.FOLDS)

    X, y = real.X[rows], real.y[rows]
    noise = rng.normal(size=(len(rows), max(ADDED)))
    widened = [np.hstack([X, noise[:, :added]]) for added in ADDED]
    accuracy = np.array([scores.five_scores(KNeighborsClassifier(k), wide, y) for wide in widened])
    baseline = scores.fold_scores(DummyClassifier(), X, y).mean()
    distances = np.array([_distances(wide) for wide in widened])
    edges = np.linspace(0, 1.03 * distances.max(), BINS + 1)
    counts = np.array([np.histogram(found, edges)[0] for found in distances])
    sampled = f" These figures use a sample of {len(rows):,} rows." * (len(rows) < len(real.X))

    figure = style.new_figure(height=3.3)
    left, right = figure.subplots(1, 2)
    bars = left.stairs(counts[0], edges, fill=True, color=style.SKY)
    nearest = left.axvline(0, color=style.RED, lw=1.5, label="nearest row")
    farthest = left.axvline(0, color=style.INK, lw=1.5, ls=":", label="farthest row")
    left.set(title="How far the other rows are from the first", ylabel="Rows")
    left.set(xlabel="L2 distance (z-scores)", xlim=(-0.02 * edges[-1], edges[-1]))
    left.set_ylim(0, 1.05 * counts.max())
    (curve,) = right.plot([], [], "o-", color=style.BLUE, ms=5, label="k-NN, with range of folds")
    ranges = LineCollection([], color=style.BLUE, lw=1)
    right.add_collection(ranges)
    floor = right.axhline(baseline, color=style.GREY, ls="--", label="baseline")
    right.set(title=f"How well k-NN predicts, with k = {k}", xlabel="Irrelevant columns")
    right.set(ylabel="Accuracy", xlim=(-0.5, len(ADDED) - 0.5), ylim=(0, 1.03))
    right.set_xticks(range(len(ADDED)), map(str, ADDED), size=8.5)
    style.legend(figure, [nearest, farthest, curve, floor])

    def move(added: int) -> str:
        step = ADDED.index(added)
        so_far = accuracy[: step + 1]
        bars.set_data(counts[step])
        near, far = distances[step, [0, -1]]
        nearest.set_xdata([near, near])
        farthest.set_xdata([far, far])
        curve.set_data(range(step + 1), so_far.mean(axis=1))
        ranges.set_segments([[(i, s.min()), (i, s.max())] for i, s in enumerate(so_far)])
        return (
            f"Real columns: {X.shape[1]}. Irrelevant ones: {added}. "
            f"{_contrast_in_words(near, far)} Accuracy is "
            f"{scores.in_words(accuracy[step])}, against a baseline of {baseline:.2f}.{sampled}"
        )

    return Scene(
        figure,
        controls={"added": Slider("Irrelevant columns", ADDED, 0)},
        moving=[bars, nearest, farthest, curve, ranges],
        move=move,
        alt="A histogram of distances from one row, and accuracy as irrelevant columns are added.",
    )

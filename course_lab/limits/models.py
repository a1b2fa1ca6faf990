"""Set k-NN beside a linear support vector machine, on the same training rows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from .. import data, scores, style, tables
from ..explorers import Explorer, Scene, Slider
from .examples import safe_range

SIZES = (10, 20, 30, 50, 100, 200, 400, 1_000, 2_000)
GRID = 100


def _split(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return training and scoring rows. The former open with one row of every class."""
    train, held_out = train_test_split(range(len(y)), test_size=1 / 3, stratify=y, random_state=0)
    _, firsts = np.unique(y[train], return_index=True)
    return np.r_[np.take(train, firsts), np.delete(train, firsts)], np.array(held_out)


def _verdict(knn_right: np.ndarray, svm_right: np.ndarray) -> str:
    """Say who leads, if the lead is more than two standard errors of the paired difference."""
    gaps = knn_right.astype(int) - svm_right
    margin = 2 * gaps.std(ddof=1) / np.sqrt(len(gaps))
    # Rounding first makes the lead agree with the two scores that the student reads.
    lead = abs(round(float(knn_right.mean()), 2) - round(float(svm_right.mean()), 2))
    if round(lead, 2) <= round(margin, 2):
        return f"The gap is {lead:.2f}, give or take {margin:.2f}: too close to call."
    leader = "k-NN" if gaps.mean() > 0 else "The SVM"
    return f"{leader} leads by {lead:.2f}, give or take {margin:.2f}."


@Explorer
def explore_models(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int = 5,
) -> Scene:
    """Give k-NN and a linear SVM more and more rows, and see the regions that each predicts."""
    cases = tables.read(safe_range() if table is None else table, features, label)
    scores.require_enough_rows(cases)
    train, held_out = _split(cases.y)
    tables.check_k(k, len(cases.X), len(train))
    sizes = [size for size in SIZES if k <= size < len(train)] + [len(train)]

    pad = 0.04 * np.ptp(cases.X, axis=0)
    low, high = cases.X.min(axis=0) - pad, cases.X.max(axis=0) + pad
    mesh = np.meshgrid(*np.linspace(low, high, GRID).T)
    grid = np.dstack(mesh).reshape(-1, 2)
    regions, right = {}, {}
    for size in sizes:
        X, y = cases.X[train[:size]], cases.y[train[:size]]
        models = [KNeighborsClassifier(k), LinearSVC(dual=False, random_state=0), DummyClassifier()]
        fitted = [make_pipeline(StandardScaler(), model).fit(X, y) for model in models]
        regions[size] = [model.predict(grid).reshape(GRID, GRID) for model in fitted[:2]]
        right[size] = [model.predict(cases.X[held_out]) == cases.y[held_out] for model in fitted]

    figure = style.new_figure(height=3.6)
    panels = figure.subplots(1, 2, sharey=True)
    panels[0].set_ylabel(data.title(cases.features[1]))
    ms = 4.5 if len(train) <= 500 else 2.5
    marks = []
    for axes, title in zip(panels, [f"Local: k-NN, k = {k}", "Global: linear SVM"], strict=True):
        axes.set(title=title, xlabel=data.title(cases.features[0]))
        axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
        marks.append(
            [
                style.class_marks(axes, number, ms=ms, mew=ms / 13, label=name)
                for number, name in enumerate(cases.classes)
            ]
        )
    style.legend(figure, marks[0])
    # Showing one ready-made outline is several times quicker than resampling an image.
    shades = {
        axes.contourf(
            *mesh, region == number, [0.5, 1.5], colors=style.CLASSES[number][0], alpha=0.2
        ): size
        for size in sizes
        for axes, region in zip(panels, regions[size], strict=True)
        for number in np.unique(region)
    }

    def move(size: int) -> str:
        X, y = cases.X[train[:size]], cases.y[train[:size]]
        for shade, trained_on in shades.items():
            shade.set_visible(trained_on == size)
        for panel_marks in marks:
            for number, mark in enumerate(panel_marks):
                mark.set_data(X[y == number].T)
        knn, svm, baseline = right[size]
        return (
            f"Trained on {size:,} rows and scored on {len(held_out):,} others, k-NN's accuracy is "
            f"{knn.mean():.2f}, the SVM's is {svm.mean():.2f}, and always guessing the "
            f"commonest training class scores {baseline.mean():.2f}. {_verdict(knn, svm)}"
        )

    return Scene(
        figure,
        controls={"size": Slider("Training rows", sizes, sizes[0], "{:,}")},
        moving=[*shades, *marks[0], *marks[1]],
        move=move,
        alt="The training rows, twice, over the regions that k-NN and a linear SVM predict.",
    )

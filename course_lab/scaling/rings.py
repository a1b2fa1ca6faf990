"""Explorers that rescale the features and ring the neighbours that result."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler

from .. import data, space, style, tables
from ..explorers import Explorer, Scene, Slider

RANGES = [digit * 10**power for power in range(6) for digit in (1, 2, 3, 5)][:-2]


@Explorer
def explore_range(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int | None = None,
) -> Scene:
    """Widen or narrow the range of the second feature, with no scaling."""
    past = tables.read(data.scattered_patients() if table is None else table, features, label)
    point = space.new_case(past, (79, 0.5) if table is None else None)
    k = tables.starting_k(k, 9, len(past.X))
    name = "CRP" if table is None else past.features[1]
    low, span = past.X[:, 1].min(), np.ptp(past.X[:, 1])
    figure = style.new_figure(height=3.5)
    axes = figure.subplots()
    view = space.Neighbourhood(axes, past, point)
    axes.set_yticks(low + span * np.linspace(0, 1, 5), [f"{p}%" for p in range(0, 101, 25)])
    axes.set_ylabel(f"{name} (% of its range)")
    style.legend(figure)

    def move(top: int, k: int) -> str:
        rows, _ = view.find(point, k, weights=[1, top / span])
        covered = 100 * np.ptp(past.X[rows], axis=0) / np.ptp(past.X, axis=0)
        return (
            f"With {name} running from 0 to {top:,}, the neighbours fit within "
            f"{covered[0]:.0f}% of the range of {past.features[0]} and {covered[1]:.0f}% of the "
            f"range of {name}. The tighter the fit, the more say that feature has. "
            f"{space.vote_in_words(past, rows)}"
        )

    return Scene(
        figure,
        {
            "top": Slider(f"{name} runs from 0 to", RANGES, 30, "{:,}"),
            "k": Slider("Neighbours, k", tables.k_values(k, len(past.X)), k),
        },
        view.moving,
        move,
        f"A scatter plot of {name} against {past.features[0]}, with a ring round the neighbours.",
    )


@Explorer
def explore_stretch(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int | None = None,
    new: Sequence[float] | None = None,
) -> Scene:
    """Multiply every feature by the same factor, c."""
    past = tables.read(data.past_patients() if table is None else table, features, label)
    k = tables.starting_k(k, 5, len(past.X))
    lesson = table is None and features is None and new is None
    point = space.new_case(past, (85, 88) if lesson else new)
    # Measuring from the star keeps it in the middle while everything else spreads out.
    gaps = tables.Table(past.X - point, past.y, past.features, past.label, past.classes)
    figure = style.new_figure(height=3.7)
    axes = figure.subplots()
    view = space.Neighbourhood(axes, gaps, np.zeros(2), named=False)
    reach = 2.2 * view.find([0, 0], k)[1][-1] or np.abs(gaps.X).max()
    axes.set(xlim=(-2.4 * reach, 2.4 * reach), ylim=(-reach, reach), aspect="equal")
    axes.set_xlabel(f"{data.title(past.features[0])}:\ngap from the star × c")
    axes.set_ylabel(f"{data.title(past.features[1])}:\ngap from the star × c")
    style.legend(figure)

    def move(c: float) -> str:
        rows, distances = view.find([0, 0], k, weights=c)
        for number, marks in enumerate(view.points):
            marks.set_data(c * gaps.X[past.y == number].T)
        view.voters.set_data(c * gaps.X[rows].T)
        view.ring.set_xy(distances[-1] * space.CIRCLE)
        return (
            f"With c = {c:g}, the ring's radius is {space.number(distances[-1])}, and it holds "
            f"{space.rows_in_words(past, rows)}. {space.vote_in_words(past, rows)}"
        )

    return Scene(
        figure,
        {"c": Slider("Stretch, c", [tenths / 10 for tenths in range(5, 21)], 1.0, "{:.1f}")},
        [*view.points, *view.moving],
        move,
        "The points spread out from the star as c grows, and so does the ring round the nearest.",
    )


@Explorer
def explore_standardizing(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int | None = None,
    new: Sequence[float] | None = None,
) -> Scene:
    """Go by degrees from raw values to z-scores."""
    if table is None and features is None:
        features, new = ["heart_rate", "lactate"], (92, 3.2) if new is None else new
    past = tables.read(data.past_patients() if table is None else table, features, label)
    k = tables.starting_k(k, 5, len(past.X))
    point = space.new_case(past, new)
    spreads = StandardScaler().fit(past.X).scale_
    figure = style.new_figure(height=3.5)
    view = space.Neighbourhood(figure.subplots(), past, point)
    style.legend(figure)

    def move(degree: float) -> str:
        rows, distances = view.find(point, k, weights=spreads**-degree)
        state = "Raw values" if degree == 0 else "Z-scores" if degree == 1 else "Part way"
        return (
            f"{state}: the ring is at a distance of {space.number(distances[-1])}, and holds "
            f"{space.rows_in_words(past, rows)}. {space.vote_in_words(past, rows)}"
        )

    return Scene(
        figure,
        {"degree": Slider("From raw to z-scores", [n / 20 for n in range(21)], 0.0, "{:.0%}")},
        view.moving,
        move,
        f"A scatter plot of {past.features[1]} against {past.features[0]} in their own units, "
        "with a ring round the star's neighbours.",
    )

"""Follow one prediction, Mira's, from five cases to a vote."""

from collections.abc import Callable

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from .. import space, style, tables
from ..explorers import Explorer, Scene, Slider, Switch
from .cohorts import AXES, five_cases

MIRA = np.array([0.70, 5])
SD = np.array([0.10, 10])


def _map_of_cases(axes: Axes) -> tuple[list[Artist], Callable[[np.ndarray, int], str]]:
    """Draw the cases. Return what moves, and a function that holds the vote in given units."""
    cases = five_cases()
    past = tables.read(cases)
    near = space.Neighbourhood(axes, past, MIRA, named=False)
    near.star.set_label("Mira")
    for name, place in zip(cases.index, past.X, strict=True):
        axes.annotate(name, place, xytext=(8, 6), textcoords="offset points", weight="bold")
    # One SD is about as long on either axis, so the ring of z-scores looks round.
    axes.set(xlim=(0.28, 1.0), ylim=(-2, 30), **AXES)

    def vote(unit: np.ndarray, k: int) -> str:
        rows, gaps = near.find(MIRA, k, weights=1 / unit)
        order = ", ".join(
            f"{name} ({gap:.3f})" for name, gap in zip(cases.index[rows], gaps, strict=True)
        )
        return f"Nearest first: {order}. {space.vote_in_words(past, rows)}"

    return list(near.moving), vote


@Explorer
def explore_trace() -> Scene:
    """See which of the five cases vote on Mira, with and without z-scores."""
    figure = style.new_figure(height=3.7)
    moving, vote = _map_of_cases(figure.subplots())
    style.legend(figure)
    units = {"raw": np.ones(2), "z-score": SD}
    return Scene(
        figure,
        controls={
            "k": Slider("Neighbours, k", range(1, 6), 1),
            "scaling": Switch("Scaling", list(units), "z-score"),
        },
        moving=moving,
        move=lambda k, scaling: vote(units[scaling], k),
        alt="Cases A to E by attendance and days, Mira as a star, and a ring round those who vote.",
    )


@Explorer
def explore_units() -> Scene:
    """Type attendance in other units, with no scaling, and see which feature takes over."""
    figure = style.new_figure(height=3.3)
    left, right = figure.subplots(1, 2, width_ratios=[2.6, 1])
    moving, vote = _map_of_cases(left)
    style.legend(figure)
    bars = right.bar(["attendance", "days"], 0, width=0.6, color=[style.GREEN, style.PINK])
    right.set(ylim=(0, 1), ylabel="Share of a typical squared distance")
    right.yaxis.set_major_formatter("{x:.0%}")

    def move(full: int) -> str:
        unit = np.array([1 / full, 1])
        spread = SD / unit
        shares = spread**2 / (spread @ spread)
        for bar, share in zip(bars, shares, strict=True):
            bar.set_height(share)
        return (
            f"Mira's attendance is typed as {MIRA[0] * full:g}. The SD is {spread[0]:g} for "
            f"attendance and {spread[1]:g} for days, so attendance makes up {shares[0]:.2%} of a "
            f"typical squared distance. {vote(unit, 3)}"
        )

    return Scene(
        figure,
        controls={"full": Slider("Attendance out of", [1, 10, 100, 1000], 1, "{:,}")},
        moving=[*moving, *bars],
        move=move,
        alt="A ring round Mira's three nearest cases, and a bar for each feature's share.",
    )

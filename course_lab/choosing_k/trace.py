"""Follow one prediction, Mira's, from her neighbours to a vote."""

import numpy as np

from .. import space, style, tables
from ..explorers import Explorer, Scene, Slider, Switch
from .cohorts import AXES, MIRA, five_cases, past_students

SD = np.array([0.10, 10])
VOTERS = 15
TICKS = [0.5, 0.7, 0.9]


@Explorer
def explore_trace() -> Scene:
    """See which of the five cases vote on Mira, with and without z-scores."""
    cases = five_cases()
    past = tables.read(cases)
    figure = style.new_figure(height=3.7)
    axes = figure.subplots()
    near = space.Neighbourhood(axes, past, MIRA, named=False)
    near.star.set_label("Mira")
    for name, place in zip(cases.index, past.X, strict=True):
        axes.annotate(name, place, xytext=(8, 6), textcoords="offset points", weight="bold")
    # One SD is about as long on either axis, so the ring of z-scores looks round.
    axes.set(xlim=(0.28, 1.0), ylim=(-2, 30), **AXES)
    style.legend(figure)
    units = {"raw": np.ones(2), "z-score": SD}

    def move(k: int, scaling: str) -> str:
        rows, gaps = near.find(MIRA, k, weights=1 / units[scaling])
        order = ", ".join(
            f"{name} ({gap:.3f})" for name, gap in zip(cases.index[rows], gaps, strict=True)
        )
        return f"Nearest first: {order}. {space.vote_in_words(past, rows)}"

    return Scene(
        figure,
        controls={
            "k": Slider("Neighbours, k", range(1, 6), 1),
            "scaling": Switch("Scaling", list(units), "z-score"),
        },
        moving=near.moving,
        move=move,
        alt="Cases A to E by attendance and days, Mira as a star, and a ring round those who vote.",
    )


@Explorer
def explore_units() -> Scene:
    """Type attendance in other units, with no scaling, and see who becomes Mira's neighbour."""
    past = tables.read(past_students())
    figure = style.new_figure(height=3.9)
    left, right = figure.subplots(1, 2, width_ratios=[3, 1])
    near = space.Neighbourhood(left, past, MIRA)
    near.star.set_label("Mira")
    left.set(xlabel="Attendance, as typed", ylabel=AXES["ylabel"])
    # Unseen labels keep room for ones that move, which is quicker than redrawing the axis.
    left.set_xticks(TICKS, ["0"] * len(TICKS), alpha=0)
    under = left.get_xaxis_transform()
    ticks = [left.text(x, -0.03, "", transform=under, ha="center", va="top") for x in TICKS]
    style.legend(figure)
    bars = right.bar(["attendance", "days"], 0, width=0.6, color=[style.GREEN, style.PINK])
    right.set(ylim=(0, 1), ylabel="Share of a typical squared distance")
    right.yaxis.set_major_formatter("{x:.0%}")

    def move(full: int) -> str:
        for tick, x in zip(ticks, TICKS, strict=True):
            tick.set_text(f"{x * full:g}")
        spread = past.X.std(axis=0) * [full, 1]
        shares = spread**2 / (spread @ spread)
        for bar, share in zip(bars, shares, strict=True):
            bar.set_height(share)
        rows, _ = near.find(MIRA, VOTERS, weights=[full, 1])
        typed = past.X[rows] * [full, 1]
        low, high = typed.min(axis=0), typed.max(axis=0)
        return (
            f"The SD is {spread[0]:.3g} for attendance and {spread[1]:.3g} for days, so attendance "
            f"makes up {shares[0]:.2%} of a typical squared distance. Mira is at "
            f"({MIRA[0] * full:g}, {MIRA[1]:g}). Her neighbours' attendance runs from {low[0]:g} "
            f"to {high[0]:g}, and their days from {low[1]:g} to {high[1]:g}. "
            f"{space.vote_in_words(past, rows)}"
        )

    return Scene(
        figure,
        controls={"full": Slider("Attendance out of", [1, 10, 100, 1000], 1, "{:,}")},
        moving=[*near.moving, *bars, *ticks],
        move=move,
        alt="The past students, a ring round Mira's nearest, and a bar for each feature's share.",
    )

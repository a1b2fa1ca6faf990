"""The CRP anti-example: change one feature's unit, and see each feature's share of the distance."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from .. import data, space, style, tables
from ..explorers import Explorer, Scene, Slider, Switch

FACTORS = [float(f"{digit}e{power}") for power in range(-4, 3) for digit in (1, 2, 5)] + [1000.0]
CRP_UNITS = {0.001: "g/L", 0.1: "mg/dL", 1: "mg/L", 1000: "µg/L"}
SHOWN = 3
PATIENT_1 = (92, 1000)


def _crp_patients() -> pd.DataFrame:
    return pd.DataFrame(
        {"oxygen": [90, 80, 80], "crp": [2000, 3000, 1100], "outcome": data.outcomes([0, 1, 1])},
        index=pd.Index([2, 3, 4], name="patient"),
    )


class _Shares:
    """A bar for each of the nearest rows, split between the two features."""

    def __init__(self, axes: Axes, names: list[str]) -> None:
        places = np.arange(SHOWN)
        self.first = axes.barh(places, 50, 0.4, color=style.GREEN, label=names[0])
        self.second = axes.barh(places, 50, 0.4, color=style.INK, alpha=0.7, label=names[1])
        self.captions = [axes.text(0, place - 0.27, "") for place in places]
        axes.set(xlim=(0, 100), ylim=(SHOWN - 0.6, -0.65), yticks=[], xticks=[0, 50, 100])
        axes.set(title="Nearest first, with distances", xlabel="Share of the squared distance (%)")
        axes.spines["left"].set_visible(False)
        self.moving = [*self.first, *self.second, *self.captions]

    def show(self, captions: list[str], percents: np.ndarray) -> None:
        for place, (first, second) in enumerate(percents):
            self.first[place].set_width(first)
            self.second[place].set(x=first, width=second)
            self.captions[place].set_text(captions[place])


def _percent(value: float) -> str:
    if 0 < value < 0.05:
        return "under 0.1%"
    return "over 99.9%" if 99.95 <= value < 100 else f"{value:.1f}%"


@Explorer
def explore_units(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    new: Sequence[float] | None = None,
) -> Scene:
    """Change the second feature's unit, with or without scaling, and see who is nearest."""
    past = tables.read(_crp_patients() if table is None else table, features, label)
    point = space.new_case(past, PATIENT_1 if table is None and new is None else new)
    names = ["CRP" if name == "crp" else name for name in past.features]
    scalers = {
        "z-score": 1 / StandardScaler().fit(past.X).scale_,
        "min–max": MinMaxScaler().fit(past.X).scale_,
    }
    figure = style.new_figure(height=3.5)
    axes, bars = figure.subplots(1, 2, width_ratios=[5, 4])
    view, shares = space.Neighbourhood(axes, past, point), _Shares(bars, names)
    if table is None:
        view.star.set_label("patient 1")
    # The picture stays put while the unit changes, so only this axis's text is redrawn.
    low, high = axes.get_ylim()
    ticks = [tick for tick in MaxNLocator(3).tick_values(low, high) if low <= tick <= high]
    axes.set_yticks(ticks, [" " * 15] * len(ticks))
    axes.set_ylabel(" ")
    title = figure.text(0.015, 0.5, "", rotation=90, va="center")
    beside = axes.get_yaxis_transform()
    numbers = [axes.text(-0.03, y, "", transform=beside, ha="right", va="center") for y in ticks]
    style.legend(figure)

    def move(factor: float, scaling: str) -> str:
        # A scaler fitted after the change of unit divides that change out again.
        weights = scalers.get(scaling, np.array([1, factor]))
        rows, distances = view.find(point, SHOWN, weights=weights)
        view.find(point, 1, weights=weights)
        parts = ((past.X[rows] - point) * weights) ** 2
        percents = 100 * parts / np.where(distances > 0, parts.sum(axis=1), 1)[:, None]
        who = [space.rows_in_words(past, row) for row in rows[:, None]]
        away = [space.number(distance) for distance in distances]
        shares.show([f"{a}: {b}" for a, b in zip(who, away, strict=True)], percents)
        for text, tick in zip(numbers, ticks, strict=True):
            text.set_text(space.number(tick * factor))
        outcome = space.class_names(past)[past.y[rows[0]]]
        known = table is None and factor in CRP_UNITS
        unit = f"in {CRP_UNITS[factor]}" if known else f"multiplied by {factor:g}"
        title.set_text(f"{names[1]} {unit}")
        return (
            f"With {names[1]} {unit} and {scaling} values, {who[0]} "
            f"({outcome}) is nearest, at {away[0]}. Of that distance "
            f"squared, {names[0]} gives {_percent(percents[0, 0])} and {names[1]} gives "
            f"{_percent(percents[0, 1])}."
        )

    return Scene(
        figure,
        {
            "factor": Slider(f"Unit of {names[1]}", FACTORS, 1.0, "× {:g}"),
            "scaling": Switch("Scaling", ["raw", *scalers], "raw"),
        },
        [*view.moving, *shares.moving, *numbers, title],
        move,
        f"Left: {names[1]} against {names[0]}, with a ring from the star to its nearest neighbour. "
        "Right: for the three nearest, a bar split into each feature's share of the distance.",
    )

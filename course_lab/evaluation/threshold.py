"""The four things that can happen to a flag, and what the two errors cost."""

from collections.abc import Sequence
from numbers import Real

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from sklearn.metrics import confusion_matrix

from .. import style, tables
from ..explorers import Explorer, Scene, Slider
from ..pictures import picture
from . import scored

RATIOS = [0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50]


@picture
def plot_confusion(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Figure, str]:
    """Show the confusion matrix of 0/1 predictions of who needs intensive care."""
    counts = confusion_matrix(y_true, y_pred, labels=[0, 1])
    names = [["cleared", "false alarms"], ["missed", "caught"]]
    terms = [["true negatives", "false positives"], ["false negatives", "true positives"]]
    figure = style.new_figure(5.6, 2.6)
    axes = figure.subplots()
    for (row, column), count in np.ndenumerate(counts):
        colour = style.BLUE if row == column else style.RED
        axes.add_patch(Rectangle((column, row), 1, 1, fc=(colour, 0.2), ec="white", lw=4))
        x, words = column + 0.5, f"{count:,} {names[row][column]}"
        axes.text(x, row + 0.48, words, ha="center", size=13, weight="bold")
        axes.text(x, row + 0.72, terms[row][column], ha="center")
    axes.set(xlim=(0, 2), ylim=(2, 0), frame_on=False)
    axes.set_xticks([0.5, 1.5], ["Not flagged (0)", "Flagged (1)"])
    axes.set_yticks([0.5, 1.5], ["Did not need ICU (0)", "Needed ICU (1)"])
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    cells = ", ".join(f"{n} {names[row][column]}" for (row, column), n in np.ndenumerate(counts))
    return figure, f"A confusion matrix: {cells}."


def _histogram(
    axes: Axes, counts: np.ndarray, edges: np.ndarray, colour: str, name: str
) -> tuple[Rectangle, Text, Text]:
    """Draw one class's scores. Return the flagged zone, and a caption for each side of it."""
    axes.bar(edges[:-1], counts, np.diff(edges), align="edge", color=colour, ec="white", lw=0.5)
    axes.set(xlim=(edges[0], edges[-1]), ylim=(0, counts.max() * 1.35), ylabel="Rows")
    axes.set_title(f"Rows where {name}")
    axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    zone = axes.axvspan(edges[0], edges[-1], ymax=0.8, fc=(style.GOLD, 0.13), ec=style.INK, lw=1)
    left = axes.text(0.02, 0.86, "", transform=axes.transAxes, weight="bold")
    right = axes.text(0.98, 0.86, "", transform=axes.transAxes, weight="bold", ha="right")
    return zone, left, right


@Explorer
def explore_threshold(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    threshold: float | None = None,
    miss_cost: float = 1,
) -> Scene:
    """Flag the rows whose score reaches a threshold, and price the misses and false alarms.

    The one feature is the score: the table's first column, unless another is named.
    """
    rows = scored.read(table, features, label, 1)
    if not isinstance(miss_cost, Real) or not 0.001 <= float(miss_cost) <= 1000:
        raise tables.Unusable(f"miss_cost must be a number from 0.001 to 1,000, not {miss_cost!r}.")
    slider = scored.threshold_slider(rows.scores, threshold)
    steps = list(slider.values)
    ill, well = (
        np.histogram(rows.scores[side], steps)[0] for side in (rows.positive, ~rows.positive)
    )
    missed, cleared = np.cumsum([0, *ill]), np.cumsum([0, *well])
    caught, alarms = ill.sum() - missed, well.sum() - cleared
    # A bar of whole votes is centred on its number, so the threshold falls between two bars.
    edges = np.array(steps) - (0.5 if (rows.scores % 1 == 0).all() else 0)

    figure = style.new_figure()
    panels = figure.subplot_mosaic("ac;bc", width_ratios=[1.5, 1])
    top = _histogram(panels["a"], ill, edges, style.RED, rows.positive_name)
    bottom = _histogram(panels["b"], well, edges, style.BLUE, rows.negative_name)
    panels["b"].set_xlabel(f"Score ({rows.table.features[0]}), shaded where flagged")
    axes = panels["c"]
    curve = axes.plot([], [], color=style.GREEN, lw=2, label="model")[0]
    dot = axes.plot([], [], "o", ms=9, color=style.GOLD, mec=style.INK, label="your threshold")[0]
    everybody = axes.axhline(1, color=style.BLUE, lw=1.5, ls="--", label="flag everybody")
    nobody = axes.axhline(1, color=style.RED, lw=1.5, ls=":", label="flag nobody")
    ratios = sorted({*RATIOS, float(miss_cost)})
    axes.set(
        xlim=(edges[0], 2 * steps[-1] - steps[-2]), ylim=(0, ratios[-1] * ill.sum() + well.sum())
    )
    axes.set(xlabel="Threshold", title="Total cost (a false alarm is 1)")
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter("{x:,.10g}")
    style.legend(figure)
    for panel in panels.values():
        panel.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    # What moves is left out of the layout, so settle that with the largest costs on the axis.
    figure.draw_without_rendering()
    figure.set_layout_engine("none")

    def move(threshold: float, ratio: float) -> str:
        at = steps.index(threshold)
        costs = ratio * missed + alarms
        axes.set_ylim(0, 1.08 * costs.max())
        curve.set_data(steps, costs)
        dot.set_data([threshold], [costs[at]])
        everybody.set_ydata([costs[0]] * 2)
        nobody.set_ydata([costs[-1]] * 2)
        for (zone, left, right), unflagged, flagged in [
            (top, f"missed: {missed[at]:,}", f"caught: {caught[at]:,}"),
            (bottom, f"cleared: {cleared[at]:,}", f"false alarms: {alarms[at]:,}"),
        ]:
            zone.set_x(edges[at])
            left.set_text(unflagged)
            right.set_text(flagged)
        return (
            f"Flagging at {threshold:.15g} or more catches {caught[at]:,} of {ill.sum():,} "
            f"(recall {scored.share(caught[at], ill.sum())}); false alarms: {alarms[at]:,} "
            f"(precision {scored.share(caught[at], caught[at] + alarms[at])}). "
            f"Total cost: {ratio:g} × {missed[at]:,} + {alarms[at]:,} = {costs[at]:,.10g}. "
            f"Flagging everybody costs {costs[0]:,.10g}, and flagging nobody costs "
            f"{costs[-1]:,.10g}. The cheapest threshold is "
            f"{steps[costs.argmin()]:.15g}, at a cost of {costs.min():,.10g}."
        )

    return Scene(
        figure,
        controls={
            "threshold": slider,
            "ratio": Slider("Cost of a miss", ratios, miss_cost, "{:g}"),
        },
        moving=[*top, *bottom, axes.yaxis, everybody, nobody, curve, dot],
        move=move,
        alt="Each true class's scores with the flagged ones shaded, and total cost by threshold.",
    )

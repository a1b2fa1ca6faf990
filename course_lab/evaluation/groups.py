"""Compare recall between groups, and show how much of a gap luck could explain."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict

from .. import style
from ..explorers import Explorer, Scene, Slider
from ..pictures import picture
from . import scored
from .intervals import gap_interval, interval

Span = tuple[float, float, float]


def _recalls(counts: np.ndarray) -> list[Span | None]:
    """Return each group's recall and then their gap, with intervals, where there are cases."""
    first, second = (
        interval(caught, caught + missed) if caught + missed else None
        for _, _, missed, caught in counts
    )
    return [first, second, gap_interval(first, second) if first and second else None]


@Explorer
def explore_groups(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    threshold: float | None = None,
) -> Scene:
    """Split a table into two groups and compare their recall.

    The two features are a score, then the number by which to split, such as age.
    """
    rows = scored.read(table, features, label, 2)
    name, column = rows.table.features[1], rows.table.X[:, 1]
    # A cut near either end leaves a group so small that its interval would fill the picture.
    low, high = np.quantile(column, [0.15, 0.85])
    cuts = [cut for cut in scored.round_steps(column, 15)[1:-1] if low <= cut <= high]
    cuts = cuts or [column.max()]
    middle = min(cuts, key=lambda cut: abs(cut - np.median(column)))
    slider = scored.threshold_slider(rows.scores, threshold)

    def count(cut: float, threshold: float) -> np.ndarray:
        """Return the cleared, false alarms, missed and caught on each side of the cut."""
        cell = 4 * (column >= cut) + 2 * rows.positive + (rows.scores >= threshold)
        return np.bincount(cell, minlength=8).reshape(2, 4)

    gaps = [_recalls(count(cut, step))[2] for cut in cuts for step in slider.values]
    reach = [-0.1, 0.1, *(end for gap in gaps if gap for end in gap)]
    order = "older minus younger" if name.lower() == "age" else "higher minus lower"

    figure = style.new_figure(height=2.9)
    left, right = figure.subplots(1, 2, width_ratios=[1, 1.3])
    looks = [(left, style.GREEN, "s"), (left, style.PINK, "D"), (right, style.INK, "o")]
    heights = [1, 0, 0.5]
    bars = [axes.plot([], [], "|-", color=c, lw=2.5, ms=10, mew=2)[0] for axes, c, _ in looks]
    dots = [axes.plot([], [], shape, color=c, ms=8, mec="white")[0] for axes, c, shape in looks]
    left.set(xlim=(-0.02, 1.02), ylim=(-0.6, 1.6), title="Each group, with its 95% interval")
    left.set_xlabel(f"Recall of rows where {rows.positive_name}")
    left.set_yticks([])
    tags = [left.text(0.02, height + 0.25, "", weight="bold") for height in heights[:2]]
    right.set(xlim=(min(reach) - 0.02, max(reach) + 0.02), ylim=(-0.6, 1.6), yticks=[])
    right.set(title="The gap between them", xlabel=f"Gap in recall, {order}")
    right.xaxis.set_major_locator(MaxNLocator(9, steps=[1, 2, 5, 10]))
    for axes in (left, right):
        axes.grid(axis="x")
        axes.spines["left"].set_visible(False)
    right.axvline(0, color=style.INK, lw=1, ls="--")
    right.text(0, 1.4, "no gap ", ha="right")

    def move(cut: float, threshold: float, times: int) -> str:
        counts = times * count(cut, threshold)
        words = [f"Pretending to have {times} times the rows."] if times > 1 else []
        sides = [f"{name} under {cut:.15g}", f"{name} {cut:.15g} and over"]
        for side, tag, (cleared, alarms, missed, caught) in zip(sides, tags, counts, strict=True):
            cases, others = caught + missed, cleared + alarms
            tag.set_text(side)
            words.append(
                f"With {side}: caught {caught:,} of {cases:,} (recall "
                f"{scored.share(caught, cases)}), false alarms for {alarms:,} of {others:,} "
                f"({scored.share(alarms, others)})."
            )
        *spans, gap = _recalls(counts)
        for span, height, bar, dot in zip([*spans, gap], heights, bars, dots, strict=True):
            value, *ends = span or [np.nan] * 3
            dot.set_data([value], [height])
            bar.set_data(ends, [height] * 2)
        if gap is None:
            return " ".join(
                [*words, "One group has no case to catch, so there is no gap to measure."]
            )
        verdict = "includes 0" if gap[1] <= 0 <= gap[2] else "leaves out 0"
        ending = "The gap in recall is {:+.3f}, and its interval, {:+.3f} to {:+.3f},".format(*gap)
        return " ".join([*words, ending, f"{verdict}."])

    return Scene(
        figure,
        controls={
            "cut": Slider(f"Cut {name} at", cuts, middle, "{:.15g}"),
            "threshold": slider,
            "times": Slider("Pretend more data", [1, 2, 4, 8, 16, 32], 1, "× {}"),
        },
        moving=[*bars, *dots, *tags],
        move=move,
        alt="Two groups' recall and the gap between them, each as a point with a 95% interval.",
    )


@picture
def plot_chance_gaps(gaps: np.ndarray, observed: float) -> tuple[Figure, str]:
    """Show the gaps between groups made at random, beside the gap that was observed."""
    sizes, seen = np.abs(gaps), abs(observed)
    # Gaps come in steps. Bars one step wide, with an edge at the observed gap, hold one value each.
    step = np.diff(np.unique(np.round(gaps, 9))).min(initial=0.05)
    inner = np.linspace(0, seen, round(seen / step), endpoint=False)
    edges = np.append(inner, np.arange(seen, max(sizes.max(), seen) + 2 * step, step))
    figure = style.new_figure(height=2.9)
    axes = figure.subplots()
    for sign, side in [(-1, gaps < 0), (1, gaps >= 0)]:
        counts = np.histogram(sizes[side] + 1e-6, edges)[0]
        bars = np.array([sign * edges[:-1], counts, sign * np.diff(edges)])
        look: dict[str, Any] = {"align": "edge", "ec": "white"}
        narrow = axes.bar(*bars[:, : len(inner)], color=style.SKY, label="narrower", **look)
        wide = axes.bar(*bars[:, len(inner) :], color=style.RED, hatch="//", **look)
        line = axes.axvline(sign * seen, color=style.INK, lw=1.5, label="our gap, either way")
    wide.set_label("at least as wide")
    axes.set(xlabel="Gap in recall between two groups made at random", ylabel="Shuffles")
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    style.legend(figure, [narrow, wide, line])
    return figure, (
        f"A histogram of {len(gaps):,} gaps, of which {(sizes + 1e-6 >= seen).sum():,} are at "
        f"least as wide as the observed gap of {observed:.2f}."
    )


@picture
def plot_districts(
    people: pd.DataFrame, model: Any, choices: dict[str, list[str]]
) -> tuple[Figure, str]:
    """Learn past referrals from each choice of features, and show each district's recall."""
    flags = {"Past referrals (no model)": people["referred"]}
    for choice, features in choices.items():
        flags[choice] = cross_val_predict(model, people[features], people["referred"], cv=5)
    figure = style.new_figure(height=1.2 + 0.6 * len(flags))
    axes = figure.subplots()
    told = []
    for north, (district, colour, shape) in enumerate(
        [("South", style.GREEN, "s"), ("North", style.PINK, "D")]
    ):
        here = (people["north"] == north).to_numpy()
        for row, (name, flagged) in enumerate(flags.items()):
            truth, said = people["needed"][here], np.asarray(flagged)[here]
            missed, caught = confusion_matrix(truth, said, labels=[0, 1])[1]
            value, low, high = interval(caught, caught + missed)
            y = row + 0.3 * north - 0.15
            axes.plot([low, high], [y, y], color=colour, lw=2.5)
            axes.plot(value, y, shape, color=colour, ms=7, label=None if row else district)
            axes.text(high + 0.012, y, f"{value:.2f}", va="center")
            told.append(f"{name}, {district}: {value:.2f}")
    axes.set_yticks(range(len(flags)), list(flags))
    axes.set(xlim=(0, 1.06), ylim=(len(flags) - 0.5, -0.5))
    axes.set_xlabel("Recall among people who needed care (95% interval)")
    axes.grid(axis="x")
    style.legend(figure)
    return figure, f"Recall by district. {'; '.join(told)}."

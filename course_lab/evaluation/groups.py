"""Compare recall between groups, and show how much of a gap luck could explain."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from sklearn.metrics import confusion_matrix

from .. import style
from ..explorers import Explorer, Scene, Slider
from ..pictures import picture
from . import scored

Z = 1.96


def interval(hits: float, total: float) -> tuple[float, float, float]:
    """Return a rate and the two ends of its 95% Wilson interval."""
    centre = (hits + Z**2 / 2) / (total + Z**2)
    reach = Z * np.sqrt(hits * (total - hits) / total + Z**2 / 4) / (total + Z**2)
    return hits / total, max(centre - reach, 0), min(centre + reach, 1)


def gap_interval(first: Sequence[float], second: Sequence[float]) -> tuple[float, float, float]:
    """Return the second rate minus the first, and Newcombe's 95% interval for that gap."""
    (a, a_low, a_high), (b, b_low, b_high) = first, second
    gap = b - a
    return gap, gap - np.hypot(b - b_low, a_high - a), gap + np.hypot(b_high - b, a - a_low)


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
    cuts = scored.round_steps(column, 15)[1:-1] or [column.max()]
    middle = min(cuts, key=lambda cut: abs(cut - np.median(column)))

    figure = style.new_figure(height=2.9)
    left, right = figure.subplots(1, 2, width_ratios=[1.25, 1])
    looks = [(left, style.GREEN, "s"), (left, style.PINK, "D"), (right, style.INK, "o")]
    heights = [1, 0, 0.5]
    bars = [axes.plot([], [], "|-", color=c, lw=2.5, ms=10, mew=2)[0] for axes, c, _ in looks]
    dots = [axes.plot([], [], shape, color=c, ms=8, mec="white")[0] for axes, c, shape in looks]
    left.set(xlim=(-0.02, 1.02), ylim=(-0.6, 1.6), title="Each group, with its 95% interval")
    left.set_xlabel(f"Recall of rows where {rows.positive_name}")
    left.set_yticks([1, 0], [f"{name}\nbelow the cut", f"{name}\nfrom the cut"])
    left.grid(axis="x")
    right.set(xlim=(-1.02, 1.02), ylim=(-0.6, 1.6), yticks=[], title="The gap between them")
    right.set_xlabel("Recall from the cut, minus below it")
    right.spines["left"].set_visible(False)
    right.axvline(0, color=style.GREY, lw=1, ls="--")
    right.text(-0.04, 1.4, "no gap", ha="right")

    def move(cut: float, threshold: float, times: int) -> str:
        cell = 4 * (column >= cut) + 2 * rows.positive + (rows.scores >= threshold)
        counts = times * np.bincount(cell, minlength=8).reshape(2, 4)
        words = [f"Pretending to have {times} times the rows."] if times > 1 else []
        spans: list[tuple[float, float, float] | None] = []
        for side, (cleared, alarms, missed, caught) in zip(["below", "from"], counts, strict=True):
            cases, others = caught + missed, cleared + alarms
            spans.append(interval(caught, cases) if cases else None)
            words.append(
                f"With {name} {side} {cut:.15g}: caught {caught:,} of {cases:,} (recall "
                f"{scored.share(caught, cases)}), false alarms for {alarms:,} of {others:,} "
                f"({scored.share(alarms, others)})."
            )
        gap = gap_interval(spans[0], spans[1]) if spans[0] and spans[1] else None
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
            "threshold": scored.threshold_slider(rows.scores, threshold),
            "times": Slider("Pretend more data", [1, 2, 4, 8, 16, 32], 1, "× {}"),
        },
        moving=[*bars, *dots],
        move=move,
        alt="Two groups' recall and the gap between them, each as a point with a 95% interval.",
    )


@picture
def plot_chance_gaps(gaps: np.ndarray, observed: float) -> tuple[Figure, str]:
    """Show the gaps between groups made at random, beside the gap that was observed."""
    sizes, counts = np.unique(np.round(gaps, 9), return_counts=True)
    as_wide = np.abs(sizes) >= round(abs(observed), 9)
    width = 0.85 * np.diff(sizes).min(initial=0.05)
    figure = style.new_figure(height=2.9)
    axes = figure.subplots()
    axes.bar(sizes[~as_wide], counts[~as_wide], width, color=style.SKY, label="narrower")
    label = "at least as wide, either way"
    axes.bar(sizes[as_wide], counts[as_wide], width, color=style.RED, hatch="///", label=label)
    axes.axvline(observed, color=style.INK, lw=1.5, label="the gap we saw")
    axes.set(xlabel="Gap in recall between two groups made at random", ylabel="Shuffles")
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    style.legend(figure)
    return figure, (
        f"A histogram of {counts.sum():,} chance gaps, of which {counts[as_wide].sum():,} are at "
        f"least as wide as the observed gap of {observed:.2f}."
    )


@picture
def plot_districts(people: pd.DataFrame, flags: dict[str, ArrayLike]) -> tuple[Figure, str]:
    """Show how many of those in need each set of flags reaches, in each district."""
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

"""The still pictures and the table of distances in 02_scaling."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.metrics import DistanceMetric
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from .. import data, style
from ..pictures import picture


def ranking(past: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    """Return `past`, nearest first, with each row's L2 distance from the one row of `new`."""
    distances = DistanceMetric.get_metric("euclidean").pairwise(new[past.columns], past)[0]
    return past.assign(distance=distances).sort_values("distance", kind="stable")


@picture
def plot_rulers(column: pd.Series, new: float) -> tuple[Figure, str]:
    """Show one feature's training values and a new value on raw, z-score and min–max rulers."""
    training, everyone = column.to_numpy()[:, None], np.append(column, new)[:, None]
    rulers = {
        data.title(str(column.name)): everyone,
        "z-score": StandardScaler().fit(training).transform(everyone),
        "min–max": MinMaxScaler().fit(training).transform(everyone),
    }
    # Equal values are stacked, so that each row has a dot.
    heights = 0.3 * column.groupby(column).cumcount().to_numpy()
    figure = style.new_figure(height=2.7)
    for axes, (name, values) in zip(figure.subplots(3), rulers.items(), strict=True):
        past = np.unique(values[:-1])
        marks = axes.plot(values[:-1], heights, "o", color=style.INK, label="training rows")
        marks.append(style.star(axes, values[-1], [0], label="new patient"))
        for mark in marks:
            mark.set_clip_on(False)
        axes.set_xticks([*past, *values[-1]], [f"{v:.3g}" for v in [*past, *values[-1]]])
        axes.set(yticks=[], ylim=(0, 1))
        axes.set_ylabel(name, rotation=0, ha="right", va="center", y=0)
        axes.tick_params(pad=7)
        axes.spines["left"].set_visible(False)
    style.legend(figure, marks)
    readings = ", ".join(f"{values[-1, 0]:.3g} for {name}" for name, values in rulers.items())
    return figure, f"The same points on three rulers. The new patient reads {readings}."


@picture
def plot_variance(table: pd.DataFrame) -> tuple[Figure, str]:
    """Show each column's share of a table's total variance."""
    percents = (100 * table.var() / table.var().sum()).sort_values()
    figure = style.new_figure(height=3.4)
    axes = figure.subplots()
    bars = axes.barh(percents.index, percents, color=style.BLUE)
    axes.bar_label(bars, [f"{p:.1f}%" if p >= 0.05 else "under 0.1%" for p in percents], padding=4)
    axes.set(xlabel="Share of the total variance (%)", xlim=(0, 115), xticks=range(0, 101, 25))
    axes.margins(y=0.02)
    return figure, (
        f"A bar for each column's share of the variance. The largest is {percents.index[-1]}, "
        f"with {percents.iloc[-1]:.1f}%."
    )

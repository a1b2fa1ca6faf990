"""The pictures and explorers of 01_neighbours."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from . import space, style, tables
from .data import past_patients
from .explorers import Explorer, Scene, Slider, Switch
from .pictures import picture

ARRIVAL = (100, 90)


def _map(past: tables.Table, new: np.ndarray) -> tuple[Figure, space.Neighbourhood, str]:
    """Draw feature space to scale, or return a caveat if that would flatten it to a line."""
    figure = style.new_figure(height=3.9)
    axes = figure.subplots()
    view = space.Neighbourhood(axes, past, new)
    style.legend(figure)
    width, height = np.ptp(past.X, axis=0)
    if 1 / 3 < width / height < 8:
        axes.set_aspect("equal", adjustable="datalim")
        return figure, view, ""
    return figure, view, " The two axes have very different scales, so the ring looks stretched."


def _scene(
    table: pd.DataFrame | None,
    features: Sequence[str] | None,
    label: str | None,
    k: int | None,
    new: Sequence[float] | None,
    choose_metric: bool,
) -> Scene:
    past = tables.read(past_patients() if table is None else table, features, label)
    if table is None and features is None and new is None:
        new = ARRIVAL
    start = space.new_case(past, new)
    # A wide ring shows its shape best.
    k = tables.starting_k(k, 15 if choose_metric else 7, len(past.X))
    controls = {"metric": Switch("Metric", list(space.METRICS), "L2")} if choose_metric else {}
    sliders = {"k": Slider("Neighbours, k", tables.k_values(k, len(past.X), most=60), k)}
    for name, feature, column, value in zip("xy", past.features, past.X.T, start, strict=True):
        sliders[name] = space.position_slider(feature, column, None if new is None else value)
    figure, view, caveat = _map(past, start)

    def move(k: int, x: float, y: float, metric: str = "L2") -> str:
        rows, distances = view.find([x, y], k, metric)
        words = space.vote_in_words(past, rows)
        if view.names:
            words += f" Nearest{' first' * (k > 1)}: {space.rows_in_words(past, rows)}."
        if choose_metric:
            words += f" The ring is at an {metric} distance of {space.number(distances[-1])}."
        return words + caveat

    alt = (
        f"A scatter plot of {past.features[1]} against {past.features[0]}. A star marks the "
        f"{space.newcomer(past)}, and a ring encloses its k nearest neighbours."
    )
    return Scene(figure, {**controls, **sliders}, [*view.moving, *view.names], move, alt)


@Explorer
def explore_neighbours(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int | None = None,
    new: Sequence[float] | None = None,
) -> Scene:
    """Move a new case among the rows of a table, and see which k rows vote.

    `features` names two columns of numbers (the first two, if left out) and `label` the column
    to predict (the last). `new` is where the star starts.
    """
    return _scene(table, features, label, k, new, choose_metric=False)


@Explorer
def explore_metric(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int | None = None,
    new: Sequence[float] | None = None,
) -> Scene:
    """Like `explore_neighbours`, with a switch between the L2 and L1 distances."""
    return _scene(table, features, label, k, new, choose_metric=True)


@Explorer
def explore_gaps() -> Scene:
    """Set two gaps, and read their L2 and L1 distances off a ruler."""
    figure = style.new_figure(height=3.7)
    axes = figure.subplots()
    axes.set(xlim=(-0.4, 24.4), ylim=(-0.7, 10.6), aspect="equal")
    axes.set(xticks=range(25), yticks=range(0, 11, 2), ylabel="Gap up")
    axes.set_xlabel("Gap across, and a ruler for both distances")
    axes.grid(axis="x")
    (steps,) = axes.plot([], [], "--s", color=style.PINK, lw=2, markevery=[-1], label="L1")
    (line,) = axes.plot([], [], "-o", color=style.GREEN, lw=2, markevery=[-1], label="L2")
    (swing,) = axes.plot([], [], ":o", color=style.GREEN, markevery=[-1])
    (fold,) = axes.plot([], [], ":s", color=style.PINK, markevery=[-1])
    axes.plot([], [], ":", color=style.GREY, label="swung down onto the ruler")
    style.legend(figure)

    def move(across: int, up: int) -> str:
        length = math.hypot(across, up)
        steps.set_data([0, across, across], [0, 0, up])
        line.set_data([0, across], [0, up])
        turn = np.linspace(1, 0, 40)
        angles = turn * math.atan2(up, across)
        swing.set_data(length * np.cos(angles), length * np.sin(angles))
        fold.set_data(across + up * np.cos(turn * np.pi / 2), up * np.sin(turn * np.pi / 2))
        low = math.floor(length)
        reading = f"at exactly {low}" if length == low else f"between {low} and {low + 1}"
        return (
            f"With gaps of {across} and {up}, the straight line (L2) lands {reading} on the "
            f"ruler. The two steps laid end to end (L1) reach {across + up}."
        )

    return Scene(
        figure,
        {"across": Slider("Gap across", range(15), 12), "up": Slider("Gap up", range(11), 5)},
        [steps, line, swing, fold],
        move,
        "A right triangle made of two gaps. Its long side, and its two short sides end to end, "
        "are swung down onto a ruler.",
    )


@picture
def plot_patients() -> tuple[Figure, str]:
    """Show the past patients and the new arrival in feature space."""
    figure, view, _ = _map(tables.read(past_patients()), np.array(ARRIVAL))
    view.ring.remove()
    return figure, (
        "Oxygen against heart rate for the simulated patients. Those who needed no ICU gather at "
        "the upper left, and those who did at the lower right. The new patient lies between."
    )


@picture
def plot_two_routes(a: Sequence[float], b: Sequence[float]) -> tuple[Figure, str]:
    """Show the straight and the stepped route between two (heart rate, oxygen) points."""
    figure = style.new_figure(height=2.9)
    axes = figure.subplots()
    axes.plot([a[0], b[0]], [a[1], b[1]], color=style.GREEN, lw=2.5, label="L2: straight there")
    corner = [a[0], b[0], b[0]], [a[1], a[1], b[1]]
    axes.plot(*corner, "--", color=style.PINK, lw=2.5, label="L1: one feature at a time")
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    for text, point, offset in [
        (f"({a[0]}, {a[1]})", a, (0, 8)),
        (f"({b[0]}, {b[1]})", b, (0, -16)),
        (f"gap of {across:g}", ((a[0] + b[0]) / 2, a[1]), (0, 8)),
        (f"gap of {down:g}", (b[0], (a[1] + b[1]) / 2), (28, -3)),
    ]:
        axes.annotate(text, (point[0], point[1]), offset, textcoords="offset points", ha="center")
    axes.plot([a[0], b[0]], [a[1], b[1]], "o", color=style.INK)
    axes.set(xlabel="Heart rate (beats/min)", ylabel="Oxygen saturation (%)", aspect="equal")
    axes.margins(0.16, 0.3)
    axes.locator_params(integer=True)
    style.legend(figure)
    return figure, (
        f"Two patients, {across:g} apart in heart rate and {down:g} in oxygen. L2 is the long side "
        "of the right triangle between them, and L1 runs along its two short sides."
    )


@picture
def plot_vote(table: pd.DataFrame, new: Sequence[float], k: int) -> tuple[Figure, str]:
    """Show a small table, with a ring round the new case's k nearest rows."""
    past = tables.read(table)
    tables.check_k(k, len(past.X))
    point = space.new_case(past, new)
    figure, view, _ = _map(past, point)
    rows, _distances = view.find(point, k)
    figure.axes[0].update_datalim(view.ring.get_xy())
    figure.axes[0].margins(0.06)
    figure.axes[0].set_title(space.vote_in_words(past, rows), wrap=True)
    return figure, (
        f"A ring round the {space.newcomer(past)} takes in {space.rows_in_words(past, rows)}. "
        f"{space.vote_in_words(past, rows)}"
    )

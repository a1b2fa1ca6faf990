"""Maps of what a rule, or k-NN, would predict at every spot in feature space."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from contourpy import contour_generator
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from .. import space, style, tables, votes
from ..explorers import Explorer, Scene, Slider, Switch
from ..pictures import picture
from .cohorts import AXES, MIRA, past_students

ACROSS, UP = 180, 90
TINT = 0.2
LAST_K = 51  # The lesson asks what lies beyond it.
NOWHERE = Path(np.empty((0, 2)))


@picture
def plot_rule(cutoff: float = 0.65) -> tuple[Figure, str]:
    """Show the past students, and whom a cut-off on attendance would flag."""
    figure = style.new_figure()
    axes = figure.subplots()
    space.scatter(axes, tables.read(past_students()))
    style.star(axes, *MIRA, label="Mira")
    limits = axes.get_xlim()
    axes.axvspan(
        0, cutoff, color=style.RED, alpha=TINT, lw=0, zorder=0, label="flagged by the rule"
    )
    axes.set(xlim=limits, **AXES)
    style.legend(figure)
    return figure, (
        f"Past students by attendance and days since last activity. Attendance below {cutoff} is "
        "shaded. A pocket of students who withdrew lies at high attendance and many days. "
        "Mira is marked with a star."
    )


def _outline(xs: np.ndarray, ys: np.ndarray, inside: np.ndarray) -> Path:
    """Return the shape of the grid's true cells, which is far quicker to draw than an image."""
    grid = inside.reshape(len(ys), len(xs))
    (points,), (codes,) = contour_generator(xs, ys, grid, fill_type="ChunkCombinedCode").filled(  # type: ignore[misc]
        0.5, 2
    )
    return NOWHERE if points is None else Path(points, codes)


def _row_to_flip(y: np.ndarray, nearest: np.ndarray) -> int:
    """Pick a row whose flip is easy to see: amid its own class, with room round it."""
    agreed = (y[nearest[:7]] == y[nearest[0]]).sum(axis=0)
    return int(np.bincount(nearest[0, agreed == agreed.max()]).argmax())


@Explorer
def explore_regions(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int = 1,
) -> Scene:
    """Colour every spot by the vote of its k nearest rows, measured in z-scores."""
    past = tables.read(past_students() if table is None else table, features, label)
    ks = [step for step in votes.k_steps(k, len(past.X)) if step <= max(k, LAST_K)]
    figure = style.new_figure(height=4)
    axes = figure.subplots()
    space.scatter(axes, past)
    points, stars = list(axes.lines), []
    if table is None and features is None:
        axes.set(**AXES)
        stars.append(style.star(axes, *MIRA, label="Mira"))
    xs, ys = np.linspace(*axes.get_xlim(), ACROSS), np.linspace(*axes.get_ylim(), UP)
    axes.set_autoscale_on(False)

    scaler = StandardScaler().fit(past.X)
    spots = scaler.transform(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2))
    search = NearestNeighbors(n_neighbors=ks[-1]).fit(scaler.transform(past.X))
    nearest = search.kneighbors(spots, return_distance=False).T.copy()
    row = _row_to_flip(past.y, nearest)
    labels = {"as recorded": past.y.astype("u1"), "flipped": past.y.astype("u1")}
    tie = len(past.classes)
    labels["flipped"][row] = (past.y[row] + 1) % tie
    ballots = {state: y[nearest] for state, y in labels.items()}

    colours = [colour for colour, _ in style.CLASSES[:tie]]
    patches = [PathPatch(NOWHERE, fc=(colour, TINT), lw=0) for colour in colours]
    patches.append(PathPatch(NOWHERE, fc=(style.INK, 0.35), lw=0, label="tied vote"))
    for patch in patches:
        axes.add_artist(patch)
    halo = style.halos(axes, *past.X[row], ms=14, label="label to flip")
    style.legend(figure)

    names = space.class_names(past)

    def winners(state: str, k: int) -> np.ndarray:
        tally = np.array([(ballots[state][:k] == n).sum(axis=0, dtype="u2") for n in range(tie)])
        leads = tally == tally.max(axis=0)
        return np.where(leads.sum(axis=0) > 1, tie, leads.argmax(axis=0))

    def move(k: int, state: str) -> str:
        won = winners(state, k)
        for number, patch in enumerate(patches):
            patch.set_path(_outline(xs, ys, won == number))
        for number, marks in enumerate(points):
            marks.set_data(past.X[labels[state] == number].T)
        shares = np.bincount(won, minlength=tie + 1) / len(won)
        parts = [f"{name} on {shares[n]:.0%}" for n, name in enumerate(names)]
        words = f"With k = {k}, the map predicts {space.listed(parts)} of its area."
        if shares[tie]:
            words += f" The vote is tied on {shares[tie]:.1%} (grey)."
        if state == "flipped":
            changed = (won != winners("as recorded", k)).mean()
            amount = f"{changed:.2%} of the map" if changed else "nothing on the map"
            words += f" Flipping the ringed label has changed {amount}."
        return words

    return Scene(
        figure,
        controls={
            "k": Slider("Neighbours, k", ks, k),
            "state": Switch("Ringed label", list(labels), "as recorded"),
        },
        moving=[*patches, *points, halo, *stars],
        move=move,
        alt="The rows as points, on a map coloured by the class that k-NN predicts at each spot.",
    )

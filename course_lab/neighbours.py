"""The data, pictures and explorers of 01_neighbours."""

from collections.abc import Sequence

import pandas as pd
from sklearn.metrics import DistanceMetric

from . import space, style, tables
from .data import past_patients
from .explorers import Explorer, Scene, Slider


@Explorer
def explore_neighbours(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int = 3,
) -> Scene:
    """Move a new case among the rows of a table, and see which k rows vote."""
    past = tables.read(past_patients() if table is None else table, features, label)
    metric = DistanceMetric.get_metric("euclidean")
    figure = style.new_figure()
    axes = figure.subplots()
    space.scatter(axes, past)
    axes.set_aspect("equal", adjustable="datalim")
    ring, voters, star = space.ring(axes), style.halos(axes), style.star(axes, label="new patient")
    style.legend(figure)

    def move(k: int, x: float, y: float) -> str:
        distances = metric.pairwise([[x, y]], past.X)[0]
        rows = distances.argsort(kind="stable")[:k]
        star.set_data([x], [y])
        voters.set_data(past.X[rows].T)
        ring.set_xy(distances[rows[-1]] * space.CIRCLE + [x, y])
        return space.vote_in_words(past, rows)

    return Scene(
        figure,
        controls={
            "k": Slider("Neighbours, k", tables.k_values(k, len(past.X)), k),
            "x": space.position_slider(past.features[0], past.X[:, 0]),
            "y": space.position_slider(past.features[1], past.X[:, 1]),
        },
        moving=[ring, voters, star],
        move=move,
        alt="Past cases as points, the new case as a star, and a ring round its neighbours.",
    )

"""See how the numbers chosen for a category decide who a new row's neighbours are."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import OneHotEncoder, StandardScaler, minmax_scale

from .. import data, style, tables
from ..explorers import Explorer, Scene, Slider, Switch
from . import scores
from .examples import clinic_visits

RAW, SCALED, ONE_HOT = ENCODINGS = ("raw, with codes", "z-scores, with codes", "z-scores, one-hot")


def _bookings() -> pd.DataFrame:
    """Return 200 of the clinic's visits, and then a new booking for counselling."""
    some = clinic_visits()[["days_since_last", "travel_km", "type"]][:1000:5].to_numpy().tolist()
    names = ["Time since the last visit (days)", "travel (km)", "type"]
    return pd.DataFrame([*some, [90, 7.0, "counselling"]], columns=names)


def _z_scores(X: np.ndarray) -> np.ndarray:
    """Scale every row by a scaler that has not seen the last, which is the new one."""
    return StandardScaler().fit(X[:-1]).transform(X)


def _neighbours(table: tables.Table, codes: np.ndarray, encoding: str, k: int) -> np.ndarray:
    """Return the k rows nearest to the last."""
    if encoding == ONE_HOT:
        flags = OneHotEncoder(sparse_output=False).fit_transform(table.y[:, None])
        X = np.hstack([_z_scores(table.X), flags])
    else:
        X = np.column_stack([table.X, codes[table.y]])
        X = _z_scores(X) if encoding == SCALED else X
    return NearestNeighbors(n_neighbors=k).fit(X[:-1]).kneighbors(X[-1:])[1][0]


def _in_words(table: tables.Table, rows: np.ndarray) -> str:
    counts = np.bincount(table.y[rows], minlength=len(table.classes))
    tally = [f"{n} for {name}" for name, n in zip(table.classes, counts, strict=True) if n]
    return (
        f"The new row's {table.label} is {table.classes[table.y[-1]]}. "
        f"Its neighbours, by {table.label}: {', '.join(tally)}."
    )


@Explorer
def explore_encoding(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int = 15,
) -> Scene:
    """Renumber the categories in the column `label`, and see the last row's neighbours change."""
    cases = tables.read(_bookings() if table is None else table, features, label)
    tables.k_values(k, len(cases.X))
    scores.require_k_within(k, len(cases.X) - 1)
    own, count = cases.y[-1], len(cases.classes)
    others = np.arange(1, count)
    numberings = {
        code: np.insert(others + (others >= code), own, code) for code in range(1, count + 1)
    }
    found = {
        (code, encoding): _neighbours(cases, codes, encoding, k)
        for code, codes in numberings.items()
        for encoding in ENCODINGS
    }
    across, within = cases.X[:, 0], minmax_scale(cases.X[:, 1], (-0.36, 0.36))

    figure = style.new_figure(height=4.0)
    axes = figure.subplots()
    for code in range(1, count + 1, 2):
        axes.axhspan(code - 0.5, code + 0.5, color=style.INK, alpha=0.07, lw=0)
    size = 5.5 if len(across) <= 500 else 2.5
    dots = style.class_marks(axes, 0, across, within, ms=size, mew=size / 13, label="past row")
    voters, star = style.halos(axes, ms=10, label="neighbour"), style.star(axes, label="new row")
    axes.set(xlabel=data.title(cases.features[0]), ylim=(0.5, count + 0.5))
    axes.set_title(f"Within each lane, higher means more {data.title(cases.features[1])}")
    # Invisible labels keep a margin clear for the names, which change lanes.
    axes.set_yticks(list(numberings), [f"{name} = 0" for name in cases.classes], alpha=0)
    lane = axes.get_yaxis_transform()
    names = [axes.text(-0.015, 0, "", transform=lane, ha="right", va="center") for _ in numberings]
    style.legend(figure)

    def move(encoding: str, code: int) -> str:
        codes, rows = numberings[code], found[code, encoding]
        height = codes[cases.y] + within
        dots.set_data(across[:-1], height[:-1])
        voters.set_data(across[rows], height[rows])
        star.set_data(across[-1:], height[-1:])
        for text, name, number in zip(names, cases.classes, codes, strict=True):
            text.set(y=number, text=name if encoding == ONE_HOT else f"{name} = {number}")
        return _in_words(cases, rows)

    return Scene(
        figure,
        controls={
            "encoding": Switch("Representation", ENCODINGS, RAW),
            "code": Slider(f"Code for {cases.classes[own]}", list(numberings), int(own) + 1),
        },
        moving=[dots, voters, star, *names],
        move=move,
        alt="Past rows in a lane for each category, with the new row's neighbours ringed.",
    )

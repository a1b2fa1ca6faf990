"""See how the numbers chosen for a category decide who a new row's neighbours are."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import OneHotEncoder, StandardScaler, minmax_scale

from .. import data, space, style, tables
from ..explorers import Explorer, Scene, Slider, Switch
from .examples import clinic_visits

RAW, SCALED, ONE_HOT = ENCODINGS = ("raw, with codes", "z-scores, with codes", "z-scores, one-hot")


def _bookings() -> pd.DataFrame:
    """Return a sample of the clinic's visits, and then a new booking for counselling."""
    columns = ["days_since_last", "travel_km", "missed", "type"]
    some = clinic_visits()[columns][:1000:5].replace({"missed": {0: "attended", 1: "missed"}})
    names = ["Time since the last visit (days)", "travel (km)", "outcome", "type"]
    # The new row's outcome only fills the cell: it is neither drawn nor counted.
    return pd.DataFrame(
        [*some.to_numpy().tolist(), [90, 7.0, "missed", "counselling"]], columns=names
    )


def _swapped(count: int, own: int, code: int) -> np.ndarray:
    """Number the categories from 1, but let category `own` trade with the one that has `code`."""
    codes = np.arange(1, count + 1)
    codes[[own, code - 1]] = codes[[code - 1, own]]
    return codes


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
    return f"The neighbours, by {table.label}: {', '.join(tally)}."


@Explorer
def explore_encoding(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int = 15,
    outcome: str | None = None,
) -> Scene:
    """Renumber the categories in the column `label`, and see the last row's neighbours change.

    Name an `outcome` column to see their vote too.
    """
    rows_are = "past rows"
    if table is None:
        table, outcome, rows_are = _bookings(), "outcome", "visits, a sample of the clinic's"
    cases = tables.read(table, features, label)
    results = None if outcome is None else tables.read(table, cases.features, outcome)
    tables.check_k(k, len(cases.X), len(cases.X) - 1)
    own, count = cases.y[-1], len(cases.classes)
    numberings = {code: _swapped(count, own, code) for code in range(1, count + 1)}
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
    kinds = np.zeros(len(across) - 1) if results is None else results.y[:-1]
    dots = [
        style.class_marks(axes, number, ms=size, mew=size / 13, label=name)
        for number, name in enumerate(["past row"] if results is None else results.classes)
    ]
    voters, star = style.halos(axes, ms=10, label="neighbour"), style.star(axes, label="new row")
    axes.set(xlabel=data.title(cases.features[0]), ylim=(0.5, count + 0.5))
    axes.update_datalim(np.column_stack([across, np.ones_like(across)]))
    axes.autoscale_view(scaley=False)
    higher = data.title(cases.features[1])
    axes.set_title(f"{len(kinds):,} {rows_are}. In each lane, higher means more {higher}.")
    # Invisible labels keep a margin clear for the names, which change lanes.
    axes.set_yticks(list(numberings), [f"{name} = 0" for name in cases.classes], alpha=0)
    lane = axes.get_yaxis_transform()
    names = [axes.text(-0.015, 0, "", transform=lane, ha="right", va="center") for _ in numberings]
    style.legend(figure)

    def move(encoding: str, code: int) -> str:
        codes, rows = numberings[code], found[code, encoding]
        height = codes[cases.y] + within
        for number, marks in enumerate(dots):
            marks.set_data(across[:-1][kinds == number], height[:-1][kinds == number])
        voters.set_data(across[rows], height[rows])
        star.set_data(across[-1:], height[-1:])
        for text, name, number in zip(names, cases.classes, codes, strict=True):
            text.set(y=number, text=name if encoding == ONE_HOT else f"{name} = {number}")
        new = cases.classes[own]
        traded = f", and it has swapped codes with {cases.classes[code - 1]}" * int(code != own + 1)
        vote = "" if results is None else f" {space.vote_in_words(results, rows)}"
        return f"The new row's {cases.label} is {new}{traded}. {_in_words(cases, rows)}{vote}"

    return Scene(
        figure,
        controls={
            "encoding": Switch("Representation", ENCODINGS, RAW),
            "code": Slider(f"Code for {cases.classes[own]}", list(numberings), int(own) + 1),
        },
        moving=[*dots, voters, star, *names],
        move=move,
        alt="Past rows in a lane for each category, with the new row's neighbours ringed.",
    )

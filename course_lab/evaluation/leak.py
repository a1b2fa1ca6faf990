"""Let validation rows leak into the training set, and watch the score swell."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from .. import style, tables, votes
from ..explorers import Explorer, Scene, Slider
from ..scores import require_enough_rows
from .cohorts import vendor_patients

SHARES = [n / 20 for n in range(21)]
VENDORS = SHARES.index(0.75)


@Explorer
def explore_leak(
    table: pd.DataFrame | None = None,
    features: Sequence[str] | None = None,
    label: str | None = None,
    k: int = 1,
) -> Scene:
    """Hold back a quarter of a table's rows, then copy some of them into the training set."""
    past = tables.read(vendor_patients() if table is None else table, features, label, None)
    require_enough_rows(past)
    y = past.y
    known, held = train_test_split(np.arange(len(y)), test_size=0.25, stratify=y, random_state=0)
    ks = [step for step in votes.k_steps(k, len(y), len(known)) if step <= max(k, 25)]
    Z = StandardScaler().fit(past.X[known]).transform(past.X)
    copies = [round(share * len(held)) for share in SHARES]
    leaky = [np.concatenate([known, held[::-1][:count]]) for count in copies]
    scores = np.array(
        [votes.accuracy_by_k(Z[rows], y[rows], Z[held], y[held], ks)["uniform"] for rows in leaky]
    )
    baseline = (y[held] == np.bincount(y[known]).argmax()).mean()

    figure = style.new_figure(height=3.4)
    axes = figure.subplots()
    curve = axes.plot([], [], ".-", color=style.RED, lw=2, label="reported score")[0]
    axes.axhline(baseline, color=style.INK, lw=1, ls="--", label="baseline")
    dot = axes.plot([], [], "o", ms=9, color=style.GOLD, mec=style.INK, label="your leak")[0]
    axes.set(xlim=(-0.02, 1.02), ylim=(min(baseline, scores.min()) - 0.02, 1.01))
    axes.set(xlabel="Validation rows with a copy in the training set", ylabel="Validation accuracy")
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="y")
    style.legend(figure)

    def move(share: float, k: int) -> str:
        line, at = scores[:, ks.index(k)], SHARES.index(share)
        # Only the stretch from the start is drawn, so that the end can still be guessed.
        travelled = slice(min(at, VENDORS), max(at, VENDORS) + 1)
        curve.set_data(SHARES[travelled], line[travelled])
        dot.set_data([share], [line[at]])
        return (
            f"{copies[at]:,} of the {len(held):,} validation rows have a copy in the training set. "
            f"With k = {k} the reported accuracy is {line[at]:.3f}. The baseline, which always "
            f"gives the commonest answer, scores {baseline:.3f}."
        )

    return Scene(
        figure,
        controls={
            "share": Slider("Rows leaked", SHARES, SHARES[VENDORS], "{:.0%}"),
            "k": Slider("Neighbours, k", ks, k),
        },
        moving=[curve, dot],
        move=move,
        alt="Validation accuracy against the share of leaked rows, drawn as the slider moves.",
    )

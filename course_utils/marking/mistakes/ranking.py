"""Mistakes in deciding which rows are nearest, shared by every exercise that does so."""

import math
from typing import Any

import numpy as np

from course_utils.marking.mistakes.distances import METRIC
from course_utils.marking.mistakes.mistake import Mistake
from course_utils.marking.outcomes import (
    Array,
    Places,
    length,
    ranked,
)


def exactly(rows: Any) -> Places:
    return [{int(row)} for row in rows]


def first(count: int, d: Array) -> Places:
    if not 0 < count <= len(d):
        raise ValueError("scikit-learn refuses this, and a slice does not")
    return ranked(d)[:count]


def order(d: Array) -> Array:
    if any(len(tied) > 1 for tied in ranked(d)):
        raise ValueError("the order depends on how ties are broken")
    return np.argsort(d)


def among(rows: Array, d: Array) -> Places:
    """The ranking of only some rows, given as a mask."""
    return ranked(np.where(rows, d, np.inf))[: rows.sum()]


def one_per_distance(d: Array, keep: int) -> Places:
    return exactly(np.flatnonzero(d == distance)[keep] for distance in sorted(set(d.tolist())))


def overwriting(d: Array, k: int) -> Places:
    slots = [(math.inf, -1)] * k
    for row, distance in enumerate(d.tolist()):
        beaten = [place for place in range(k) if distance < slots[place][0]]
        if beaten:
            slots[beaten[0]] = (distance, row)
    return exactly(row for _, row in slots)


def deleting(d: Array, k: int) -> Places:
    left, rows = d.tolist(), []
    for _ in range(k):
        rows.append(left.index(min(left)))
        del left[rows[-1]]
    return exactly(rows)


MEASURE = [
    *METRIC,
    Mistake(
        "Summed along the wrong axis",
        "You do not have one distance for each row. Check which axis you add along.",
        lambda X, query: length((X - query).T),
    ),
    Mistake(
        "Only one distance worked out",
        "Row 0 always wins, as if there were one distance in all. Look for a sum over the whole "
        "table, or a loop that returns early or keeps only its last distance.",
        lambda X, query: np.ones(1),
    ),
]

# Each version takes every row's distance, and k.
SELECT = [
    Mistake(
        "Farthest rows chosen",
        "These are the rows farthest from the query. Check which end of the order you take.",
        lambda d, k: ranked(-d)[:k],
        lambda d, k: ranked(d)[-k:],
    ),
    Mistake(
        "One neighbour too many",
        "k + 1 rows are taken. Check where your slice or loop stops.",
        lambda d, k: first(k + 1, d),
    ),
    Mistake(
        "One neighbour too few",
        "The k-th nearest row is left out. A slice, a range and `<` all stop before their end.",
        lambda d, k: first(k - 1, d),
        lambda d, k: among(d < np.sort(d)[k - 1], d),
    ),
    Mistake(
        "Nearest row skipped",
        "The very nearest row is left out. Positions count from 0.",
        lambda d, k: ranked(d)[1 : k + 1],
        lambda d, k: ranked(d)[1:k],
    ),
    Mistake(
        "Only the nearest row counts",
        "Whatever k is, the nearest row decides alone. Check that k different rows are taken, "
        "and that all of them are used.",
        lambda d, k: ranked(d)[:1],
        lambda d, k: exactly([d.argmin()] * k),
    ),
    Mistake(
        "k ignored",
        "The number of rows used does not depend on k: it is fixed, or all of them.",
        lambda d, k: ranked(d),
        lambda d, k: first(3, d),
        lambda d, k: first(5, d),
    ),
    Mistake(
        "k made odd",
        "An even k is changed, perhaps to avoid a tie. Use it as it is given.",
        lambda d, k: first(k - 1 + k % 2, d),
        lambda d, k: first(k + 1 - k % 2, d),
    ),
    Mistake(
        "Wrong part of the ranking",
        "The rows are ranked rightly, but the first k are not the ones taken. Check your slice.",
        lambda d, k: [ranked(d)[k]],
        lambda d, k: [ranked(d)[k - 1]],
        lambda d, k: ranked(d)[k:],
        lambda d, k: ranked(d)[:-k],
    ),
    Mistake(
        "First k rows, not nearest",
        "The table's first k rows are used, however far away. Print your distances, and check "
        "that sorting them keeps track of which row each belongs to.",
        lambda d, k: exactly(range(k)),
        lambda d, k: ranked(d[:k]),
    ),
    Mistake(
        "Ranks in place of rows",
        "Each row's rank is mixed up with the row that holds each rank. Sort only once.",
        lambda d, k: exactly(np.argsort(order(d))[:k]),
        lambda d, k: exactly(np.flatnonzero(order(d) < k)),
    ),
    Mistake(
        "Exact match left out",
        "A row at distance 0 is skipped. It is the nearest neighbour there can be.",
        lambda d, k: among(d > 0, d)[:k],
        lambda d, k: ranked(d[d > 0])[:k],
    ),
    Mistake(
        "One row never considered",
        "The first or last row of the table is never a candidate. Check your range or slice.",
        lambda d, k: among(np.arange(len(d)) > 0, d)[:k],
        lambda d, k: ranked(d[:-1])[:k],
        lambda d, k: ranked(d[1:])[:k],
    ),
    Mistake(
        "Rows at equal distance lost",
        "Of rows at the same distance, only one survives. A dictionary or set keeps each distance "
        "just once.",
        lambda d, k: one_per_distance(d, -1)[:k],
        lambda d, k: one_per_distance(d, 0)[:k],
    ),
    Mistake(
        "Same row taken twice",
        "When distances are equal, one row is taken again in place of the other. Looking a row up "
        "by its distance always finds the same one.",
        lambda d, k: exactly(np.flatnonzero(d == near)[0] for near in np.sort(d)[:k]),
        lambda d, k: exactly(np.flatnonzero(d == near)[-1] for near in np.sort(d)[:k]),
    ),
    Mistake(
        "Cut by distance, not by count",
        "Rows are kept by comparing their distance with a limit, which need not leave exactly k.",
        lambda d, k: among(d <= np.sort(d)[k - 1], d),
        lambda d, k: among(d < np.sort(d)[k], d),
        lambda d, k: among(d <= k, d),
        lambda d, k: among(d < k, d),
    ),
    Mistake(
        "Best rows overwritten",
        "A nearer row replaces one of your best so far, which is lost though it may still belong "
        "among the k nearest.",
        overwriting,
    ),
    Mistake(
        "Row numbers shift after a removal",
        "Removing a distance from the list moves the later ones up, so their positions are no "
        "longer their row numbers.",
        deleting,
    ),
    Mistake(
        "Distances rounded before ranking",
        "Rows at different distances are treated as tied. Look for rounding, `float32` or "
        "an array of whole numbers.",
        lambda d, k: ranked(np.trunc(d))[:k],
        lambda d, k: ranked(d.round())[:k],
    ),
    Mistake(
        "Distances sorted as text",
        "As text, 10 comes before 9. An array that mixes distances with labels turns all to text.",
        lambda d, k: exactly(np.argsort(d.astype(str), kind="stable")[:k]),
    ),
]

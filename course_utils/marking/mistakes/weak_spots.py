"""Kinds of input that trip up an otherwise right answer, in whatever way.

One is named when no particular mistake fits, and the answer fails on that kind alone.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np

from course_lab.checks.diagnosis import Suspect
from course_lab.checks.exercises import EXERCISES
from course_utils.marking import cases
from course_utils.marking.mistakes.votes import tally
from course_utils.marking.outcomes import Array, length, ranked

_NUMERIC = "a b X query mean std low high X_train X_val A B scores thresholds"


class Inputs:
    """One case, seen by the part that each argument plays. A missing part raises KeyError."""

    def __init__(self, name: str, position: int) -> None:
        self.name = name
        arguments, self.expected, _ = cases.every(name)[position]
        self.given = dict(zip(EXERCISES[name].parameters, arguments, strict=True))

    def __getitem__(self, parameters: str) -> Any:
        found = [self.given[name] for name in parameters.split() if name in self.given]
        return found[0] if found else self.given[parameters]

    @property
    def labels(self) -> Array:
        return self["labels" if self.name == "knn_regress" else "labels y y_train groups values"]

    @property
    def data(self) -> Array:
        return self["a X X_train A distances"]

    @property
    def table(self) -> Array:
        return self["a X X_train A"]

    @property
    def distances(self) -> Array:
        if "A" in self.given:
            return length(self["A"][:, None] - self["B"]).ravel()
        if "distances" in self.given:
            return self["distances"]
        return np.atleast_1d(length(self.table - self["b query"]))

    @property
    def size(self) -> float:
        return abs(np.asarray(self["a X X_train A distances miss_cost"])).max()

    def mixes_types(self) -> bool:
        return len({self.given[name].dtype for name in _NUMERIC.split() if name in self.given}) > 1

    def has_close_distances(self) -> bool:
        ordered = np.sort(self.distances)
        gaps = np.diff(ordered)
        return bool(((gaps > 1e-9 * ordered[1:]) & (gaps < 0.01)).any())

    def has_empty_class(self) -> bool:
        y_true, y_pred = self["y_true"], self["y_pred"]
        if "groups" in self.given:
            return any(not y_true[self["groups"] == group].any() for group in self["groups"])
        return not (y_true.any() and y_pred.any())


def _unsorted(values: Array) -> bool:
    return values.tolist() != sorted(values.tolist())


_MEASURING = ("l2_distance", "l1_distance", "nearest_neighbours", "pairwise_distances")
_COUNTING = "Labels are names. They can be text or negative, and need not be 0, 1, 2 and so on."

# A name, advice, and a test of whether a case is of that kind.
_KINDS: list[tuple[str, str, Callable[[Inputs], Any]]] = [
    ("Fails on text labels", _COUNTING, lambda c: c.labels.dtype.kind == "U"),
    (
        "Fails on negative labels",
        _COUNTING,
        lambda c: c.labels.dtype.kind == "i" and min(c.labels) < 0,
    ),
    (
        "Labels treated as counting numbers",
        _COUNTING,
        lambda c: c.labels.dtype.kind == "U" or not 0 <= min(c.labels) <= max(c.labels) <= 9,
    ),
    (
        "Works only for some labels",
        "It works when the labels are 0 and 1. There can be other labels, and more than two.",
        lambda c: not set(c.labels.tolist()) <= {0, 1},
    ),
    (
        "Fails with three or more classes",
        "It works with two classes. There can be more, and then a winner may have under half.",
        lambda c: len(tally(c.labels)) > 2,
    ),
    (
        "Needs more than half the votes",
        "It works when one label has over half the votes. The commonest may have fewer.",
        lambda c: c.name == "majority_vote" and 2 * max(tally(c.labels).values()) <= len(c.labels),
    ),
    (
        "Fails on a tie",
        "It works when there is one winner. In a tie, return any one of those tied, and only one.",
        lambda c: isinstance(c.expected, set) and len(c.expected) > 1,
    ),
    (
        "Fails on equal distances",
        "It works when all distances differ. Rows at the same distance are still separate rows.",
        lambda c: "A" not in c.given and any(len(tied) > 1 for tied in ranked(c.distances)),
    ),
    (
        "Fails at distance zero",
        "It works until a distance is 0. Trace that case: it can divide by zero, or leave a hair "
        "below zero under a root.",
        lambda c: not c.distances.all(),
    ),
    (
        "Close distances treated as equal",
        "It works until distances are tiny or nearly equal. Look for rounding, `float32` or a "
        "small constant.",
        lambda c: c.has_close_distances(),
    ),
    (
        "Fails on very small values",
        "It works at ordinary sizes. A small constant, a tolerance or rounding can swamp data in "
        "small units, and the exercise needs none.",
        lambda c: 0 < c.size < 1e-6,
    ),
    (
        "Fails on very large values",
        "It works at ordinary sizes. Is some large number standing in for infinity, or a value "
        "held in a type too small for it?",
        lambda c: c.size >= 1e5,
    ),
    (
        "Fails on whole-number arrays",
        "It works on decimals. An array of whole numbers cannot hold a decimal or infinity, and "
        "neither can a copy of it.",
        lambda c: c.data.dtype.kind == "i",
    ),
    (
        "Fails on decimals",
        "It works on whole numbers. Look for a step that drops decimals or refuses them.",
        lambda c: (
            c.data.dtype.kind == "f" or c["b query a X X_train A distances"].dtype.kind == "f"
        ),
    ),
    (
        "Fails when whole numbers meet decimals",
        "It works when the arrays are of one type. An array made like one of whole numbers, or "
        "converted to its type, drops the other's decimals.",
        Inputs.mixes_types,
    ),
    (
        "Works only with two features",
        "It works with two features. There can be any number.",
        lambda c: c.table.shape[-1] != 2,
    ),
    (
        "Fails with one feature",
        "It works with several features. There may be just one.",
        lambda c: c.table.shape[-1] == 1,
    ),
    (
        "Features combined wrongly",
        "It works with one feature, so look at how several are paired up and put together.",
        lambda c: c.name in _MEASURING and c.table.shape[-1] > 1,
    ),
    (
        "Works only when k is 1",
        "The nearest row is found. Look at how the next ones are chosen, and at what follows.",
        lambda c: c["k"] > 1,
    ),
    (
        "Fails when k is large",
        "It works for a small k. Look for a fixed limit, or a type too small for the job.",
        lambda c: c["k"] > 10,
    ),
    (
        "Fails outside the training range",
        "It works between `low` and `high`. A new value may lie beyond them, and scales alike.",
        lambda c: ((c["X"] < c["low"]) | (c["X"] > c["high"])).any(),
    ),
    (
        "Fails when k is the number of rows",
        "It works for a smaller k. Positions count from 0, so with k rows there is no position k.",
        lambda c: c["k"] == len(c.table),
    ),
    ("Fails when k is 1", "It works for a larger k. Trace it with one.", lambda c: c["k"] == 1),
    (
        "Fails when k is even",
        "It works for an odd k. An even one should be used as it is given.",
        lambda c: c["k"] % 2 == 0,
    ),
    (
        "Tables assumed to be the same length",
        "It works when `A` and `B` have equally many rows. Check which length goes where.",
        lambda c: len(c["A"]) != len(c["B"]),
    ),
    (
        "Zero denominator not handled",
        "It works until there is nothing to divide by. The exercise says what to return then. "
        "NumPy gives `nan` for 0 / 0 and raises no error, so test before you divide.",
        lambda c: c.has_empty_class(),
    ),
    (
        "Unknown value not handled",
        "It works while every value is among the categories. Any other should get a row of zeros.",
        lambda c: not set(c["values"].tolist()) <= set(c["categories"].tolist()),
    ),
    (
        "Categories assumed to be sorted",
        "It works when they are given in rising order. They can come in any.",
        lambda c: _unsorted(c["categories"]),
    ),
]


def suspects(name: str) -> list[Suspect]:
    return [
        Suspect(title, advice, cache(partial(_predict, name, test)), broad=True)
        for title, advice, test in _KINDS
    ]


def _predict(name: str, test: Callable[[Inputs], Any], position: int) -> Any:
    inputs = Inputs(name, position)
    with suppress(KeyError):
        if test(inputs):
            return ...
    return inputs.expected

"""Every result that ties allow, for the exercises that have more than one right answer.

k-NN is laid out as replaceable steps. With the default steps it gives the right results, and with
one step replaced it gives the results of that mistake, in every exercise that has the step.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, combinations, product
from typing import Any

import numpy as np

from course_lab.checks.values import PRECISION

Array = np.ndarray
Places = list[set[int]]  # for each place in a ranking, the rows that are tied for it
Step = Callable[..., Any]
_MOST_TIES = 300


def ranked(distances: Array) -> Places:
    """Every place, nearest first. NaNs come last, in row order, as NumPy leaves them."""
    if len(distances) > 16 and np.isnan(distances).any():
        raise ValueError("NumPy leaves only a few NaNs in order")
    places: Places = []
    tied: set[int] = set()
    previous = math.nan
    order = np.argsort(distances, kind="stable")
    for row, distance in zip(order.tolist(), distances[order].tolist(), strict=True):
        if not math.isclose(distance, previous, rel_tol=PRECISION):
            tied = set()
        tied.add(row)
        places.append(tied)
        previous = distance
    return places


def neighbourhoods(places: Places) -> list[list[int]]:
    """Each way of filling the places."""
    seats = Counter(map(frozenset, places))
    if math.prod(math.comb(len(tied), count) or 1 for tied, count in seats.items()) > _MOST_TIES:
        raise ValueError("too many ties to list")
    ways = [
        [[*tied] * count] if len(tied) == 1 else combinations(sorted(tied), count)
        for tied, count in seats.items()
    ]
    return [list(chain(*way)) for way in product(*ways)]


def best(options: Iterable[Any], scores: Iterable[float]) -> set[Any]:
    """The options that share the highest score."""
    pairs = list(zip(options, scores, strict=True))
    if any(math.isnan(score) for _, score in pairs):
        raise ValueError("NaN has no rank")
    top = max(score for _, score in pairs)
    return {option for option, score in pairs if math.isclose(score, top, rel_tol=PRECISION)}


def commonest(labels: Array) -> set[Any]:
    votes = Counter(labels.tolist())
    return best(votes, votes.values())


def heaviest(labels: Array, weights: Array, total: Step = np.sum) -> set[Any]:
    classes = sorted(set(labels.tolist()))
    return best(classes, [total(weights[labels == label]) for label in classes])


def weighted(labels: Array, distances: Array) -> set[Any]:
    return heaviest(labels, 1 / distances) if distances.all() else commonest(labels[distances == 0])


def errors(y_true: Array, flagged: Array) -> tuple[Array, Array]:
    """Misses and false alarms, given a row of flags for each threshold."""
    return (~flagged & (y_true == 1)).sum(axis=1), (flagged & (y_true == 0)).sum(axis=1)


def costs(y_true: Array, scores: Array, thresholds: Array, miss: float, alarm: float) -> Array:
    misses, alarms = errors(y_true, scores >= thresholds[:, None])
    return miss * misses + alarm * alarms


def cheapest(y_true: Array, scores: Array, thresholds: Array, *prices: float) -> set[float]:
    return best(thresholds.tolist(), -costs(y_true, scores, thresholds, *prices))


def length(gaps: Array) -> Array:
    return np.sqrt((gaps**2).sum(axis=-1))


def z_scores(X: Array, fitted_on: Array) -> Array:
    return (X - fitted_on.mean(axis=0)) / fitted_on.std(axis=0)


@dataclass(frozen=True)
class Knn:
    """Each method is named after its exercise."""

    scale: Step = lambda X, queries: (z_scores(X, X), z_scores(queries, X))
    measure: Step = lambda a, b: length(a - b)
    select: Step = lambda distances, k: ranked(distances)[:k]
    vote: Step = commonest
    # Replaces the vote or the mean, for a mistake that needs more than the neighbours' labels.
    decide: Step | None = None

    def nearest_neighbours(self, X: Array, query: Array, k: int) -> Places:
        return self.select(self.measure(X, query), k)

    def knn_predict(self, X: Array, y: Array, query: Array, k: int) -> set[Any]:
        return self._decisions(X, y, query, k, lambda y, rows, distances: self.vote(y[rows]))

    def knn_regress(self, X: Array, y: Array, query: Array, k: int) -> set[float]:
        return self._decisions(X, y, query, k, lambda y, rows, distances: {float(y[rows].mean())})

    def scaled_knn_predict(self, X: Array, y: Array, query: Array, k: int) -> set[Any]:
        X, queries = self.scale(X, query[None])
        return self.knn_predict(X, y, queries[0], k)

    def hits(self, X: Array, y: Array, X_val: Array, y_val: Array, k: int) -> range:
        """How many validation rows may be predicted rightly."""
        X, X_val = self.scale(X, X_val)
        allowed = [self.knn_predict(X, y, row, k) for row in X_val]
        pairs = list(zip(y_val.tolist(), allowed, strict=True))
        fewest = sum(labels == {truth} for truth, labels in pairs)
        return range(fewest, sum(truth in labels for truth, labels in pairs) + 1)

    def validation_accuracy(self, X: Array, y: Array, X_val: Array, y_val: Array, k: int) -> Any:
        return {count / len(y_val) for count in self.hits(X, y, X_val, y_val, k)}

    def choose_k(self, X: Array, y: Array, X_val: Array, y_val: Array, ks: Array) -> set[int]:
        hits = {k: self.hits(X, y, X_val, y_val, k) for k in ks.tolist()}
        assured = max(counts[0] for counts in hits.values())
        return {k for k, counts in hits.items() if counts[-1] >= assured}

    def _decisions(self, X: Array, y: Array, query: Array, k: int, usual: Step) -> set[Any]:
        distances = self.measure(X, query)
        ways = neighbourhoods(self.select(distances, k))
        return set().union(*((self.decide or usual)(y, rows, distances) for rows in ways))


RIGHT = Knn()
ALL_RIGHT_RESULTS: dict[str, Step] = {
    "nearest_neighbours": RIGHT.nearest_neighbours,
    "majority_vote": commonest,
    "knn_predict": RIGHT.knn_predict,
    "knn_regress": RIGHT.knn_regress,
    "scaled_knn_predict": RIGHT.scaled_knn_predict,
    "weighted_vote": weighted,
    "validation_accuracy": RIGHT.validation_accuracy,
    "choose_k": RIGHT.choose_k,
    "best_threshold": cheapest,
}

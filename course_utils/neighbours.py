"""Reference answers: finding neighbours, and predicting from them."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.arguments import check_k, names, numbers
from course_utils.distances import distances_to
from course_utils.features import fit_standardizer, standardize


def nearest_neighbours(X: ArrayLike, query: ArrayLike, k: int) -> NDArray[np.intp]:
    """The k rows nearest to the query by L2.

    Parameters
    ----------
    X : array of shape (n, d)
    query : array of shape (d,)
    k : int, from 1 to n

    Returns
    -------
    array of shape (k,)
        Row indices, nearest first. The earlier row wins a tie.
    """
    distances = distances_to(X, query)
    check_k("k", k, len(distances))
    return np.argsort(distances, kind="stable")[:k]


def majority_vote(labels: ArrayLike) -> Any:
    """The commonest label.

    Parameters
    ----------
    labels : array of shape (k,)

    Returns
    -------
    label
        The one seen first wins a tie.
    """
    votes = Counter(names("labels", labels))
    return max(votes, key=lambda label: votes[label])


def weighted_vote(labels: ArrayLike, distances: ArrayLike) -> Any:
    """The label with the largest sum of 1 / distance.

    Parameters
    ----------
    labels, distances : array of shape (k,)
        If any distance is 0, only those neighbours vote, equally.

    Returns
    -------
    label
    """
    labels = names("labels", labels)
    distances = numbers("distances", distances, 1, width=len(labels))
    if (distances < 0).any():
        raise ValueError("distances must not be negative")
    if (distances == 0).any():
        return majority_vote(labels[distances == 0])
    totals: dict[Any, float] = defaultdict(float)
    for label, distance in zip(labels, distances, strict=True):
        totals[label] += 1 / distance
    return max(totals, key=lambda label: totals[label])


def knn_predict(X: ArrayLike, y: ArrayLike, query: ArrayLike, k: int) -> Any:
    """The majority label of the k rows nearest to the query.

    Parameters
    ----------
    X : array of shape (n, d)
    y : array of shape (n,)
    query : array of shape (d,)
    k : int, from 1 to n

    Returns
    -------
    label
    """
    X = numbers("X", X, 2)
    y = names("y", y, len(X))
    return majority_vote(y[nearest_neighbours(X, query, k)])


def knn_regress(X: ArrayLike, y: ArrayLike, query: ArrayLike, k: int) -> float:
    """The mean target of the k rows nearest to the query.

    Parameters
    ----------
    X : array of shape (n, d)
    y : array of shape (n,)
    query : array of shape (d,)
    k : int, from 1 to n

    Returns
    -------
    float
    """
    X = numbers("X", X, 2)
    y = numbers("y", y, 1, width=len(X))
    return y[nearest_neighbours(X, query, k)].mean()


def scaled_knn_predict(X: ArrayLike, y: ArrayLike, query: ArrayLike, k: int) -> Any:
    """`knn_predict` on z-scores, fitted on X alone.

    Parameters
    ----------
    X : array of shape (n, d)
    y : array of shape (n,)
    query : array of shape (d,)
    k : int, from 1 to n

    Returns
    -------
    label
    """
    mean, std = fit_standardizer(numbers("X", X, 2))
    query = numbers("query", query, 1, width=len(mean))
    return knn_predict(standardize(X, mean, std), y, standardize(query, mean, std), k)

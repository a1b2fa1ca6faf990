"""Reference answers: how far apart points are."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.arguments import Floats, numbers


def l2_distance(a: ArrayLike, b: ArrayLike) -> float:
    """The straight-line (Euclidean) distance between two points.

    Parameters
    ----------
    a, b : array of shape (d,)

    Returns
    -------
    float
    """
    return np.sqrt(np.sum(_gaps(a, b) ** 2))


def l1_distance(a: ArrayLike, b: ArrayLike) -> float:
    """The city-block (Manhattan) distance between two points.

    Parameters
    ----------
    a, b : array of shape (d,)

    Returns
    -------
    float
    """
    return np.sum(np.abs(_gaps(a, b)))


def distance_shares(a: ArrayLike, b: ArrayLike) -> Floats:
    """Each feature's share of the squared L2 distance.

    Parameters
    ----------
    a, b : array of shape (d,)
        Two different points.

    Returns
    -------
    array of shape (d,)
        Fractions that add up to 1.
    """
    squares = _gaps(a, b) ** 2
    if not squares.any():
        raise ValueError("a and b must differ: a distance of 0 has no shares")
    return squares / squares.sum()


def pairwise_distances(A: ArrayLike, B: ArrayLike) -> Floats:
    """The L2 distance from every row of one table to every row of another.

    Parameters
    ----------
    A : array of shape (n, d)
    B : array of shape (m, d)

    Returns
    -------
    array of shape (n, m)
        Entry [i, j] is the distance from A[i] to B[j].
    """
    A = numbers("A", A, 2)
    B = numbers("B", B, 2, width=A.shape[1])
    gaps = A[:, np.newaxis, :] - B[np.newaxis, :, :]
    return np.sqrt(np.sum(gaps**2, axis=2))


def distance_contrast(X: ArrayLike, query: ArrayLike) -> float:
    """How much farther the farthest row is than the nearest, relative to the nearest.

    Parameters
    ----------
    X : array of shape (n, d)
    query : array of shape (d,)
        A point that is not a row of X.

    Returns
    -------
    float
    """
    distances = distances_to(X, query)
    nearest, farthest = distances.min(), distances.max()
    if nearest == 0:
        raise ValueError("query must not be a row of X: the nearest distance would be 0")
    return (farthest - nearest) / nearest


def distances_to(X: ArrayLike, query: ArrayLike) -> Floats:
    """The L2 distance from each row of X to the query."""
    X = numbers("X", X, 2)
    query = numbers("query", query, 1, width=X.shape[1])
    return np.sqrt(np.sum((X - query) ** 2, axis=1))


def _gaps(a: ArrayLike, b: ArrayLike) -> Floats:
    a = numbers("a", a, 1)
    return a - numbers("b", b, 1, width=len(a))

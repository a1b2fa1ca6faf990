"""Reference answers: scaling and encoding features."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.arguments import Floats, names, numbers


def fit_standardizer(X_train: ArrayLike) -> tuple[Floats, Floats]:
    """Learn what z-scores need from the training rows.

    Parameters
    ----------
    X_train : array of shape (n, d)

    Returns
    -------
    mean, std : array of shape (d,)
        Each column's mean and standard deviation (ddof = 0).
    """
    X_train = numbers("X_train", X_train, 2)
    return X_train.mean(axis=0), X_train.std(axis=0)


def standardize(X: ArrayLike, mean: ArrayLike, std: ArrayLike) -> Floats:
    """Turn values into z-scores, with statistics learned from the training rows.

    Parameters
    ----------
    X : array of shape (n, d), or one row of shape (d,)
    mean, std : array of shape (d,)

    Returns
    -------
    array with the shape of X
    """
    X = numbers("X", X, 1, 2)
    mean = numbers("mean", mean, 1, width=X.shape[-1])
    std = numbers("std", std, 1, width=X.shape[-1])
    if (std <= 0).any():
        raise ValueError("std must be above 0 in every column: a constant one cannot be scaled")
    return (X - mean) / std


def fit_min_max(X_train: ArrayLike) -> tuple[Floats, Floats]:
    """Learn what min-max scaling needs from the training rows.

    Parameters
    ----------
    X_train : array of shape (n, d)

    Returns
    -------
    low, high : array of shape (d,)
        Each column's smallest and largest value.
    """
    X_train = numbers("X_train", X_train, 2)
    return X_train.min(axis=0), X_train.max(axis=0)


def min_max_scale(X: ArrayLike, low: ArrayLike, high: ArrayLike) -> Floats:
    """Rescale each column so that `low` becomes 0 and `high` becomes 1.

    Parameters
    ----------
    X : array of shape (n, d), or one row of shape (d,)
    low, high : array of shape (d,)

    Returns
    -------
    array with the shape of X
        Values beyond `low` or `high` fall outside 0 to 1.
    """
    X = numbers("X", X, 1, 2)
    low = numbers("low", low, 1, width=X.shape[-1])
    high = numbers("high", high, 1, width=X.shape[-1])
    if (high <= low).any():
        raise ValueError("high must be above low in every column: a constant one cannot be scaled")
    return (X - low) / (high - low)


def one_hot(values: ArrayLike, categories: ArrayLike) -> NDArray[np.int64]:
    """Give each category a 0/1 column of its own.

    Parameters
    ----------
    values : array of shape (n,)
    categories : array of shape (c,)
        Distinct, in the order that the columns should have.

    Returns
    -------
    array of shape (n, c)
        A value that is not among the categories gets a row of zeros.
    """
    values, categories = names("values", values), names("categories", categories)
    if len(set(categories)) < len(categories):
        raise ValueError("categories must be distinct")
    return (values[:, np.newaxis] == categories).astype(np.int64)

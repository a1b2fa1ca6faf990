"""Reference answers: scoring predictions, and choosing settings by their score."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_utils.arguments import check_k, flags, names, numbers
from course_utils.features import fit_standardizer, standardize
from course_utils.neighbours import knn_predict


def validation_accuracy(
    X_train: ArrayLike, y_train: ArrayLike, X_val: ArrayLike, y_val: ArrayLike, k: int
) -> float:
    """The share of validation rows that k-NN gets right, on z-scores fitted on the training rows.

    Parameters
    ----------
    X_train : array of shape (n, d)
    y_train : array of shape (n,)
    X_val : array of shape (m, d)
    y_val : array of shape (m,)
    k : int, from 1 to n

    Returns
    -------
    float
    """
    mean, std = fit_standardizer(X_train)
    Z_train = standardize(X_train, mean, std)
    Z_val = standardize(numbers("X_val", X_val, 2, width=len(mean)), mean, std)
    y_train, y_val = names("y_train", y_train, len(Z_train)), names("y_val", y_val, len(Z_val))
    predictions = np.array([knn_predict(Z_train, y_train, row, k) for row in Z_val])
    return np.mean(predictions == y_val)


def choose_k(
    X_train: ArrayLike, y_train: ArrayLike, X_val: ArrayLike, y_val: ArrayLike, ks: ArrayLike
) -> int:
    """A k with the best validation accuracy.

    Parameters
    ----------
    X_train, y_train, X_val, y_val
        As for `validation_accuracy`.
    ks : array of int
        The candidates, in any order.

    Returns
    -------
    int
        The one listed first wins a tie.
    """
    candidates = names("ks", ks).tolist()
    for k in candidates:
        check_k("each of ks", k, len(numbers("X_train", X_train, 2)))
    return max(candidates, key=lambda k: validation_accuracy(X_train, y_train, X_val, y_val, k))


def precision_recall(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[float, float]:
    """The share of flags that are right, and the share of positives that are flagged.

    Parameters
    ----------
    y_true, y_pred : array of shape (n,), of 0 and 1

    Returns
    -------
    precision, recall : float
        0.0 where the denominator is 0.
    """
    positive = flags("y_true", y_true)
    flagged = flags("y_pred", y_pred, len(positive))
    hits = np.sum(positive & flagged)
    precision = hits / flagged.sum() if flagged.any() else 0.0
    recall = hits / positive.sum() if positive.any() else 0.0
    return precision, recall


def best_threshold(
    y_true: ArrayLike, scores: ArrayLike, thresholds: ArrayLike, miss_cost: float, alarm_cost: float
) -> float:
    """A threshold of least total cost, flagging where score >= threshold.

    Parameters
    ----------
    y_true : array of shape (n,), of 0 and 1
    scores : array of shape (n,)
    thresholds : array of float
        The candidates, in any order.
    miss_cost, alarm_cost : float
        The cost of one missed positive, and of one false alarm.

    Returns
    -------
    float
        The one listed first wins a tie.
    """
    positive = flags("y_true", y_true)
    score = numbers("scores", scores, 1, width=len(positive))
    for name, price in [("miss_cost", miss_cost), ("alarm_cost", alarm_cost)]:
        if numbers(name, price, 0) < 0:
            raise ValueError(f"{name} must not be negative")

    def cost(threshold: float) -> float:
        flagged = score >= threshold
        return miss_cost * np.sum(positive & ~flagged) + alarm_cost * np.sum(~positive & flagged)

    return min(numbers("thresholds", thresholds, 1).tolist(), key=cost)


def recall_by_group(y_true: ArrayLike, y_pred: ArrayLike, groups: ArrayLike) -> dict[Any, float]:
    """Recall within each group.

    Parameters
    ----------
    y_true, y_pred : array of shape (n,), of 0 and 1
    groups : array of shape (n,)

    Returns
    -------
    dict
        Every group is a key. One with no positives gets 0.0.
    """
    y_true = flags("y_true", y_true)
    y_pred = flags("y_pred", y_pred, len(y_true))
    groups = names("groups", groups, len(y_true))
    return {
        group: precision_recall(y_true[groups == group], y_pred[groups == group])[1]
        for group in sorted(set(groups.tolist()))
    }

"""Hold the vote for every k at once, so that a k slider has nothing left to compute."""

import numpy as np
from sklearn.neighbors import NearestNeighbors

from . import tables

LARGEST_K = 301
_STEPS = (*range(1, 16), 17, 21, 25, 31, 41, 51, 75, 101, 151)


def k_steps(k: int, rows: int, voters: int | None = None) -> list[int]:
    """Return values for a k slider that starts at `k`, in steps that widen as k grows."""
    tables.check_k(k, rows, voters)
    if k > LARGEST_K:
        raise tables.Unusable(f"k is {k}, and this explorer takes a k of up to {LARGEST_K}.")
    return sorted({int(k), *(step for step in _STEPS if step <= (voters or rows))})


def accuracy_by_k(
    known: np.ndarray, labels: np.ndarray, new: np.ndarray, truth: np.ndarray, ks: list[int]
) -> dict[str, np.ndarray]:
    """Return what KNeighborsClassifier would score at each k, with each of its two `weights`."""
    gaps, rows = NearestNeighbors(n_neighbors=max(ks)).fit(known).kneighbors(new)
    ballots = labels[rows] == np.unique(labels)[:, None, None]
    says = {
        "uniform": 1,
        "distance": np.where(gaps[:, :1] == 0, gaps == 0, gaps.clip(1e-300) ** -1),
    }
    scores = {}
    for weights, say in says.items():
        running = (ballots * say).cumsum(axis=2)[:, :, np.subtract(ks, 1)]
        scores[weights] = (running.argmax(axis=0) == truth[:, None]).mean(axis=0)
    return scores

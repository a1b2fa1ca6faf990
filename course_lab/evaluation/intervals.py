"""How far luck could have moved a rate, or the gap between two rates."""

from collections.abc import Sequence

import numpy as np

Z = 1.96


def interval(hits: float, total: float) -> tuple[float, float, float]:
    """Return a rate and the two ends of its 95% Wilson interval."""
    centre = (hits + Z**2 / 2) / (total + Z**2)
    reach = Z * np.sqrt(hits * (total - hits) / total + Z**2 / 4) / (total + Z**2)
    return hits / total, max(centre - reach, 0), min(centre + reach, 1)


def gap_interval(first: Sequence[float], second: Sequence[float]) -> tuple[float, float, float]:
    """Return the second rate minus the first, and Newcombe's 95% interval for that gap."""
    (a, a_low, a_high), (b, b_low, b_high) = first, second
    gap = b - a
    return gap, gap - np.hypot(b - b_low, a_high - a), gap + np.hypot(b_high - b, a - a_low)

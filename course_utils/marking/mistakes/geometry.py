"""Mistakes in the exercises that describe distances: their shares, tables and contrast."""

import numpy as np

from course_utils.distances import distance_contrast, distance_shares, pairwise_distances
from course_utils.marking.mistakes.distances import GAPS, L2, L2_SIZE, RARE_GAPS, total
from course_utils.marking.mistakes.mistake import (
    BACKWARDS,
    ONE_EXTREME,
    PERCENT,
    TABLE,
    Mistake,
    after,
    highest_after_elif,
    truncated,
    within,
)
from course_utils.marking.outcomes import Array, length


def contrast(distances: Array) -> float:
    return (distances.max() - distances.min()) / distances.min()


def shares(parts: Array) -> Array:
    return parts / parts.sum()


def _mirrored_if_square(D: Array) -> Array:
    return np.triu(D) + np.triu(D, 1).T if D.shape == D.T.shape else D


SHARES = [
    *within(lambda gaps, a, b: shares(gaps(a, b) ** 2), GAPS[2:8]),
    *within(lambda gaps, a, b: np.nan_to_num(shares(gaps(a, b) ** 2)), RARE_GAPS[:1]),
    *after(distance_shares, PERCENT),
    truncated(distance_shares),
    Mistake(
        "Gaps not squared",
        "These come from the plain gaps. The exercise asks about the squared distance.",
        lambda a, b: shares(abs(a - b)),
        lambda a, b: shares(a - b),
        lambda a, b: abs(a - b) / length(a - b),
        lambda a, b: (a - b) / length(a - b),
        lambda a, b: abs(a - b) / total((a - b) ** 2),
        lambda a, b: (a - b) / total((a - b) ** 2),
    ),
    Mistake(
        "Not divided by the total",
        "These are the amounts that the features add. A share is a fraction of the whole.",
        lambda a, b: (a - b) ** 2,
    ),
    Mistake(
        "Divided by the distance, not its square",
        "The parts are squared but the whole is not, so the shares do not add up to 1.",
        lambda a, b: (a - b) ** 2 / length(a - b),
    ),
    Mistake(
        "Divided by the wrong total",
        "The squared gaps are right, but they are not divided by what they add up to.",
        lambda a, b: (a - b) ** 2 / total(a - b) ** 2,
        lambda a, b: (a - b) ** 2 / total(a - b),
        lambda a, b: (a - b) ** 2 / total(abs(a - b)),
        lambda a, b: (a - b) ** 2 / total(abs(a - b)) ** 2,
        lambda a, b: (a - b) ** 2 / total((a - b) ** 2) ** 2,
        lambda a, b: (a - b) ** 2 / ((a - b) ** 2).max(),
        lambda a, b: (a - b) ** 2 / ((a - b) ** 2).mean(),
        lambda a, b: (a - b) ** 2 / ((a - b) ** 2).cumsum(),
        lambda a, b: (a - b) ** 2 / len(a),
    ),
    Mistake(
        "Squared before subtracting",
        "The values are squared, where it is the gap between them that should be.",
        lambda a, b: shares(a**2 - b**2),
        lambda a, b: shares(abs(a**2 - b**2)),
    ),
    *after(
        distance_shares,
        Mistake("Fraction upside down", "The whole is divided by the part.", lambda s: 1 / s),
        Mistake(
            "Shares out of order",
            "The shares are right but sorted. Keep each in its feature's position.",
            np.sort,
            lambda s: np.sort(s)[::-1],
        ),
        Mistake(
            "One number in place of all the shares",
            "The result should hold a share for every feature.",
            lambda s: s[0],
            lambda s: s[-1],
            np.max,
            np.argmax,
        ),
    ),
]

PAIRWISE = [
    *within(lambda measure, A, B: measure(A[:, None], B[None]), L2 + L2_SIZE),
    *after(pairwise_distances, *TABLE),
    truncated(pairwise_distances),
    Mistake(
        "Rows paired off one to one",
        "Row i of `A` meets only row i of `B`. It should meet every row of `B`.",
        lambda A, B: length(A - B),
        lambda A, B: np.diag(pairwise_distances(A, B)),
        lambda A, B: pairwise_distances(A, B) * np.eye(len(A), len(B)),
    ),
    Mistake(
        "A table compared with itself",
        "Only one of the two tables is used. Check which one each row is taken from.",
        lambda A, B: pairwise_distances(A, A),
        lambda A, B: pairwise_distances(B, B),
        lambda A, B: pairwise_distances(A, A[np.arange(len(B))]),
    ),
    Mistake(
        "Summed along the wrong axis",
        "The squared gaps are added over rows. Each distance should add over the features alone.",
        lambda A, B: np.sqrt(((A[:, None] - B) ** 2).sum(axis=0)),
        lambda A, B: np.sqrt(((A[:, None] - B) ** 2).sum(axis=1)),
        lambda A, B: np.sqrt(((A[:, None] - B) ** 2).sum()),
        lambda A, B: np.sqrt(((A - B) ** 2).sum()),
        lambda A, B: np.sqrt(((A[:, None] - B) ** 2).sum(axis=(1, 2))),
        lambda A, B: [[np.linalg.norm(B - a)] * len(B) for a in A],
        lambda A, B: [[np.linalg.norm(A - b) for b in B]] * len(A),
    ),
    Mistake(
        "Result assumed symmetric",
        "Part of the table is skipped or mirrored. That works only when `A` and `B` are the same.",
        lambda A, B: np.triu(pairwise_distances(A, B)),
        lambda A, B: np.triu(pairwise_distances(A, B), 1),
        lambda A, B: np.triu(D := pairwise_distances(A, B)) + np.triu(D, 1).T,
        lambda A, B: np.triu(D := pairwise_distances(A, B), 1) + np.triu(D, 1).T,
        lambda A, B: pairwise_distances(A, B) * (1 - np.eye(len(A), len(B))),
        lambda A, B: pairwise_distances(A, B) * (1 - np.eye(len(A), len(B)) * (len(A) == len(B))),
        lambda A, B: _mirrored_if_square(pairwise_distances(A, B)),
    ),
    Mistake(
        "Square expanded wrongly",
        "Multiply out the square of a gap on paper, and check the middle term's sign and size.",
        lambda A, B: np.sqrt(total(A**2)[:, None] + total(B**2) - A @ B.T),
    ),
]

CONTRAST = [
    *within(lambda measure, X, query: contrast(measure(X, query)), L2),
    *after(distance_contrast, PERCENT, BACKWARDS),
    *within(
        lambda finish, X, query: finish(length(X - query)),
        [
            Mistake(
                "Divided by the wrong distance",
                "The difference is right, but it should be measured against the nearest row.",
                lambda d: np.ptp(d) / d.max(),
                lambda d: np.ptp(d) / d.mean(),
                lambda d: np.ptp(d) / (d.max() + d.min()),
            ),
            Mistake(
                "Ratio in place of a contrast",
                "This is a plain ratio of the two distances. When they are equal, the contrast "
                "should be 0.",
                lambda d: d.max() / d.min(),
                lambda d: d.min() / d.max(),
            ),
            Mistake(
                "Missing brackets",
                "Python divides before it subtracts, so only part of the top is divided.",
                lambda d: d.max() - 1,
            ),
            Mistake(
                "Difference not divided",
                "This is only the difference, which grows with the units. Make it relative.",
                np.ptp,
            ),
            Mistake(
                "Nearest and farthest exchanged",
                "The largest distance stands where the smallest should, and the other way round.",
                lambda d: -np.ptp(d) / d.max(),
            ),
            Mistake(
                "Wrong rows taken as nearest and farthest",
                "The formula is right, but it is not given the smallest and largest distances.",
                lambda d: (d[-1] - d[0]) / d[0],
                lambda d: contrast(np.sort(d)[1:]),
                lambda d: contrast(np.sort(d)[:-1]),
                lambda d: contrast(np.sort(d)[[0, 1]]),
                lambda d: contrast(d[1:]),
                lambda d: contrast(d[:-1]),
            ),
            Mistake(
                *ONE_EXTREME,
                lambda d: highest_after_elif(d, 0) / d.min() - 1,
                lambda d: highest_after_elif(d, -np.inf) / d.min() - 1,
                lambda d: d.max() / -highest_after_elif(-d, -np.inf) - 1,
                lambda d: (d.max() + (low := highest_after_elif(-d, -np.inf))) / -low,
            ),
            Mistake(
                "Positions in place of distances",
                "The formula is given row numbers. It needs the distances themselves.",
                lambda d: (d.argmax() - d.argmin()) / d.argmin(),
            ),
        ],
    ),
    Mistake(
        "Summed along the wrong axis",
        "You do not have one distance for each row. Check which axis you add along.",
        lambda X, query: contrast(length((X - query).T)),
        lambda X, query: contrast(abs(X - query)),
    ),
    Mistake(
        "Query taken for a table",
        "Each of the query's values is treated as a row of its own. `pairwise_distances` needs "
        "two tables, so give it the query as a table of one row.",
        lambda X, query: contrast(length(X[:, None] - query[:, None])),
    ),
]

MISTAKES = {
    "distance_shares": SHARES,
    "pairwise_distances": PAIRWISE,
    "distance_contrast": CONTRAST,
}

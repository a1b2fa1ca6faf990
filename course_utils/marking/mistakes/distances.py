"""Mistakes in measuring distance. Features lie along the last axis, so they apply to tables too."""

from functools import reduce

import numpy as np

from course_utils.marking.mistakes.mistake import LOOKED_UP, Mistake, first_places, within
from course_utils.marking.outcomes import Array, length


def total(values: Array) -> Array:
    return values.sum(axis=-1)


# Each version takes two points, and gives the gaps that the distance is made from.
GAPS = [
    Mistake(
        "Only the first feature counts",
        "Only the first gap reaches the distance. Is a `return` inside your loop?",
        lambda a, b: (a - b)[..., :1],
    ),
    Mistake(
        "Only the last feature counts",
        "Only the last gap reaches the distance. Does your loop replace the total, or reset it, "
        "where it should add to it?",
        lambda a, b: (a - b)[..., -1:],
    ),
    Mistake(
        "Fixed number of features",
        "The distance stops after the first few features. Points can have any number of them.",
        lambda a, b: (a - b)[..., [0, 1]],
        lambda a, b: (a - b)[..., [0, 1, 2]],
    ),
    Mistake(
        "One feature left out",
        "The first or last feature never reaches the distance. Check where your range or slice "
        "starts and stops.",
        lambda a, b: (a - b)[..., :-1],
        lambda a, b: (a - b)[..., 1:],
    ),
    Mistake(
        "Points added, not subtracted",
        "The two points' values are being added. Distance is made from the gaps between them.",
        lambda a, b: a + b,
    ),
    Mistake(
        "Second point ignored",
        "Distance is measured from the origin. The second point is left out, or it cancels because "
        "the values are squared before they are subtracted.",
        lambda a, b: a + 0 * b,
    ),
    Mistake(
        "Signs dropped before subtracting",
        "Each value loses its sign before the gap is taken, so -3 and 3 look the same.",
        lambda a, b: abs(a) - abs(b),
    ),
    Mistake(
        "Decimals lost in the distance",
        "Small differences are lost on the way to the distance. Look for `int` or rounding.",
        lambda a, b: np.trunc(a) - np.trunc(b),
        lambda a, b: np.trunc(a - b),
        lambda a, b: np.round(a) - np.round(b),
    ),
    Mistake(
        "Features mismatched",
        "Values of different features are compared. Each gap is between the two values in the"
        " same position.",
        lambda a, b: np.sort(a) - np.sort(b),
        lambda a, b: a - b[..., :1],
    ),
    Mistake(
        "Equal gaps counted once",
        "Two features with the same gap count as one, as they would in a set.",
        lambda a, b: (g := np.sort(abs(a - b))) * (np.diff(g, prepend=-1) > 0),
    ),
    Mistake(
        "Every feature paired with every other",
        "Each value is compared with all of the other point's values, as nested loops would do. "
        "A gap is between two values of the same feature.",
        lambda a, b: np.concatenate([a[..., [j]] - b for j in range(a.shape[-1])], axis=-1),
    ),
]
# These change too few gaps to be recognised from a ranking.
RARE_GAPS = [
    Mistake(
        "Close values treated as equal",
        "Values that are close count as the same, as `np.isclose` and `np.allclose` would have it. "
        "A small gap is still a gap, and equal values need no special case.",
        lambda a, b: (a - b) * ~np.isclose(a, b),
        lambda a, b: (a - b) * (not np.allclose(a, b)),
    ),
    Mistake(
        *LOOKED_UP,
        lambda a, b: a - b[first_places(a)],
        lambda a, b: np.array([x - y for x, y in dict(zip(a, b, strict=True)).items()]),
    ),
    Mistake(
        "Gaps stored as whole numbers",
        "When one point holds whole numbers, the gaps lose their decimals. An array made as a copy "
        "of it, or with `zeros_like`, can hold only whole numbers too.",
        lambda a, b: (a - b).astype(a.dtype),
        lambda a, b: (a - b).astype(b.dtype),
    ),
]
LARGEST_GAP = Mistake(
    "Only the largest gap counts",
    "The distance is the largest single gap. Every feature should add to it.",
    lambda a, b: abs(a - b).max(axis=-1),
)

# These change which row is nearest.
METRIC = [
    *within(lambda gaps, a, b: length(gaps(a, b)), GAPS),
    LARGEST_GAP,
    Mistake(
        "L1 in place of L2",
        "The sizes of the gaps are simply added, which is L1. That also happens when the root is "
        "taken before the sum. L2 lets one large gap weigh more.",
        lambda a, b: total(abs(a - b)),
    ),
    Mistake(
        "Gaps added before squaring",
        "Gaps of opposite sign cancel, because they are added up first. Check your brackets.",
        lambda a, b: abs(total(a - b)),
    ),
    Mistake(
        "Gaps not squared",
        "The gaps are added without being squared. Note that `* 2` doubles; it does not square.",
        lambda a, b: total(a - b),
        lambda a, b: total(b - a),
        lambda a, b: np.sqrt(total(a - b)),
        lambda a, b: np.sqrt(total(b - a)),
        lambda a, b: np.sqrt(total(2 * (a - b))),
    ),
    Mistake(
        "Squared before subtracting",
        "The values are squared, where it is the gap between them that should be. Check your "
        "brackets.",
        lambda a, b: np.sqrt(total(a**2 - b**2)),
        lambda a, b: np.sqrt(abs(total(a**2 - b**2))),
        lambda a, b: np.sqrt(total(abs(a**2 - b**2))),
        lambda a, b: np.sqrt(total(a - b**2)),
    ),
    Mistake(
        "Lengths compared, not points",
        "This compares how far each point is from the origin, not how far they are from each "
        "other. Take the gaps first.",
        lambda a, b: abs(length(a) - length(b)),
    ),
    Mistake(
        "Angle in place of distance",
        "This compares the points' directions from the origin. L2 is made from the gaps "
        "between their values.",
        lambda a, b: 1 - total(a * b) / length(a) / length(b),
    ),
    Mistake(
        "Root taken inside the loop",
        "The running total has its root taken at every step. That belongs once, at the end.",
        lambda a, b: reduce(lambda t, gap: np.sqrt(t + gap**2), np.moveaxis(a - b, -1, 0), 0),
    ),
]

# These keep the order of the rows, or repeat an order above, so only a distance's value shows them.
L2 = [
    *METRIC,
    Mistake(
        "No square root",
        "You are working with the squared distance: one step is missing at its end.",
        lambda a, b: total((a - b) ** 2),
    ),
    Mistake(
        "Gaps not squared",
        "The root is taken of gaps that were never squared. Note that `* 2` only doubles.",
        lambda a, b: np.sqrt(total(abs(a - b))),
        lambda a, b: np.sqrt(abs(total(a - b))),
        lambda a, b: np.sqrt(total(2 * abs(a - b))),
    ),
    Mistake(
        "Root taken twice",
        "This is the square root of the distance. One root is enough.",
        lambda a, b: np.sqrt(length(a - b)),
    ),
    Mistake(
        "Squared in place of a root",
        "The total is squared again at the end, where the squaring should be undone.",
        lambda a, b: total((a - b) ** 2) ** 2,
    ),
    Mistake(
        "Gaps added before squaring",
        "The gaps are added up first and then squared, so opposite signs cancel.",
        lambda a, b: total(a - b) ** 2,
    ),
    Mistake(
        "Squared before subtracting",
        "The values are squared, where it is the gap between them that should be.",
        lambda a, b: total(a**2 - b**2),
        lambda a, b: np.sqrt(total(a**2 + b**2)),
        lambda a, b: length(a) - length(b),
    ),
    Mistake(
        "Total does not start at zero",
        "There is an extra 1 in the total. What should it hold before any gap is added?",
        lambda a, b: np.sqrt(1 + total((a - b) ** 2)),
    ),
]
# These would cancel in a ratio.
L2_SIZE = [
    Mistake(
        "Halved in place of a root",
        "This is half the squared distance. Python reads `x ** 1/2` as `(x ** 1) / 2`.",
        lambda a, b: total((a - b) ** 2) / 2,
    ),
    Mistake(
        "Mean in place of a sum",
        "The result is divided by the number of features. A distance adds them up.",
        lambda a, b: np.sqrt(((a - b) ** 2).mean(axis=-1)),
        lambda a, b: ((a - b) ** 2).mean(axis=-1),
        lambda a, b: length(a - b) / a.shape[-1],
        lambda a, b: length(a - b) / np.sqrt(a.shape[-1] - 1),
    ),
    Mistake(
        "Gaps never added up",
        "There is a number for each feature, where a distance is one number for them all.",
        lambda a, b: abs(a - b),
        lambda a, b: (a - b) ** 2,
        lambda a, b: a - b,
    ),
]

L1 = [
    *within(lambda gaps, a, b: total(abs(gaps(a, b))), GAPS + RARE_GAPS),
    LARGEST_GAP,
    L2_SIZE[-1],
    Mistake(
        "Gaps cancel before the absolute value",
        "The sign is dropped only after the gaps are added, so opposite gaps have cancelled.",
        lambda a, b: abs(total(a - b)),
        lambda a, b: reduce(lambda t, gap: abs(t + gap), a - b, 0),
    ),
    Mistake(
        "No absolute value",
        "Negative gaps are not made positive. A gap counts the same in either direction.",
        lambda a, b: total(a - b),
        lambda a, b: total(b - a),
        lambda a, b: total(np.maximum(a - b, 0)),
        lambda a, b: total(np.maximum(b - a, 0)),
    ),
    Mistake(
        "Absolute value in the wrong place",
        "Each point's values lose their signs, where it is each gap that should.",
        lambda a, b: total(abs(a) - abs(b)),
        lambda a, b: abs(total(abs(a) - abs(b))),
        lambda a, b: total(abs(a) + abs(b)),
        lambda a, b: total(abs(a) - b),
    ),
    Mistake(
        "Mean in place of a sum",
        "This is the average gap. A distance adds them up.",
        lambda a, b: abs(a - b).mean(),
    ),
    Mistake(
        "L2 in place of L1",
        "The gaps are being squared, as for L2. L1 walks along one axis at a time.",
        lambda a, b: length(a - b),
        lambda a, b: total((a - b) ** 2),
    ),
    Mistake(
        "Square root left over from L2",
        "Nothing was squared, so there is no root to take.",
        lambda a, b: np.sqrt(total(abs(a - b))),
        lambda a, b: total(np.sqrt(abs(a - b))),
    ),
    Mistake(
        "Total does not start at zero",
        "The result is 1 too large. What should the total hold before any gap is added?",
        lambda a, b: 1 + total(abs(a - b)),
    ),
]

MISTAKES = {
    "l2_distance": L2 + L2_SIZE + within(lambda gaps, a, b: length(gaps(a, b)), RARE_GAPS),
    "l1_distance": L1,
}

"""Catch a `choose_k` that rounds its accuracies, which only a very large validation set can show.

Scoring that set could take a right answer many seconds. So it is given only to an answer that
leaves the scoring to `validation_accuracy`, and that function is lent the results.
"""

from typing import Any

import numpy as np

from course_lab.checks.diagnosis import Finding
from course_lab.checks.trials import Case, Function, Trial, run
from course_utils.marking.lending import lending

PAIRS = 10_000  # the accuracies then agree to four places


def case(pairs: int) -> Case:
    """Each k gets one row of every pair right, and only k = 3 gets the odd row right too."""
    X, y = np.array([[1], [2], [3], [8], [9]]), np.array([1, 0, 0, 1, 1])
    X_val, y_val = np.append(0, np.full(2 * pairs, 9)), np.append(0, np.tile([0, 1], pairs))
    return Case((X, y, X_val[:, None], y_val, np.array([1, 3, 5])), {3})


def accuracy(pairs: int, k: int) -> float:
    return (pairs + (k == 3)) / (2 * pairs + 1)


def rounding(name: str, function: Function) -> Finding | None:
    """The verdict on an answer that is right on a few rows, and wrong on many like them."""
    if name != "choose_k" or not (few := _trial(function, 1)) or not few.right:
        return None
    if not (many := _trial(function, PAIRS)) or many.right:
        return None
    advice = (
        f"These accuracies differ by one row in {2 * PAIRS + 1:,}, and are treated as equal. "
        "Compare them as they are, with no rounding or margin."
    )
    return Finding("Accuracies rounded", advice, [many])


def _trial(choose_k: Function, pairs: int) -> Trial | None:
    """What the answer does, if it finishes having asked for each k's accuracy and nothing else."""
    given, asked = case(pairs), set()

    def lent(X_train: Any, y_train: Any, X_val: Any, y_val: Any, k: int) -> float:
        same = map(np.array_equal, (X_train, y_train, X_val, y_val), given.arguments)
        asked.add(k if all(same) else None)
        return accuracy(pairs, k)

    with lending(choose_k, {"validation_accuracy": lent}):
        [trial] = run(choose_k, [given])
    return trial if asked == {1, 3, 5} and not trial.error else None

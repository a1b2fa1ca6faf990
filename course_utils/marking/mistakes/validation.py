"""Mistakes in k-NN on scaled features, and in validating it."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

from course_utils.features import fit_standardizer, standardize
from course_utils.marking.mistakes.mistake import PERCENT, Mistake, in_knn, within
from course_utils.marking.mistakes.neighbours import DECIDE
from course_utils.marking.mistakes.picking import picks
from course_utils.marking.mistakes.ranking import MEASURE, SELECT
from course_utils.marking.mistakes.scaling import unit_range
from course_utils.marking.mistakes.votes import OUTSIDER, VOTE
from course_utils.marking.outcomes import RIGHT, Array, Step, best, z_scores


def own_scale(rows: Array) -> Array:
    """Z-scores as scikit-learn gives them, with a constant column left at 0."""
    return np.nan_to_num(z_scores(rows, rows))


def by_row(rows: Array) -> Array:
    return z_scores(rows.T, rows.T).T


# Each version takes the training rows and the new rows, and gives both as they are then measured.
SCALE = [
    Mistake(
        "Features not scaled",
        "The neighbours are those of the raw values. Check that each column is divided by its own "
        "spread (without `axis=0`, all columns share one), and that the scaled values are the "
        "ones you go on to use.",
        lambda X, new: (X, new),
    ),
    Mistake(
        "Only one side scaled",
        "The training rows and the new data end up in different units. Both need the same scaling.",
        lambda X, new: (z_scores(X, X), new),
        lambda X, new: (X, z_scores(new, X)),
        lambda X, new: (z_scores(X, X), new - X.mean(0)),
        lambda X, new: (z_scores(X, X), new / X.std(0)),
        lambda X, new: (z_scores(X, X), z_scores(z_scores(new, X), X)),
    ),
    Mistake(
        "New data leaks into the scaler",
        "The scaler is fitted on data that includes what you are predicting. It should learn from "
        "the training rows alone.",
        lambda X, new: (z_scores(X, both := np.vstack([X, new])), z_scores(new, both)),
    ),
    Mistake(
        "New data scaled by its own statistics",
        "The new data seems to get a scaler of its own, which turns a single row into zeros. Reuse "
        "the one fitted on the training rows.",
        lambda X, new: (z_scores(X, X), own_scale(new)),
        lambda X, new: (z_scores(X, X), (new - new.mean()) / new.std()),
    ),
    Mistake(
        "Min-max in place of z-scores",
        "The columns are scaled by their range. This exercise asks for z-scores.",
        lambda X, new: (unit_range(X, X), unit_range(new, X)),
    ),
    Mistake(
        "Not divided by the spread",
        "The columns are rescaled, but not by dividing by their standard deviations.",
        lambda X, new: (X / X.var(0), new / X.var(0)),
        lambda X, new: (X * X.std(0), new * X.std(0)),
        lambda X, new: (X / X.mean(0), new / X.mean(0)),
        lambda X, new: (X / X.max(0), new / X.max(0)),
    ),
    Mistake(
        "Results stored as whole numbers",
        "When the input holds whole numbers, the z-scores lose their decimals. A copy of it can "
        "hold only whole numbers too.",
        lambda X, new: (z_scores(X, X).astype(X.dtype), z_scores(new, X)),
        lambda X, new: (z_scores(X, X).astype(X.dtype), z_scores(new, X).astype(X.dtype)),
    ),
    Mistake(
        "Tiny spread altered",
        "A column in tiny units loses its say, as when its standard deviation is padded or "
        "replaced. No column is constant here, so no such guard is needed.",
        lambda X, new: (X / (X.std(0) + 1e-8), new / (X.std(0) + 1e-8)),
        lambda X, new: (X / (X.std(0) + 1e-12), new / (X.std(0) + 1e-12)),
    ),
    Mistake(
        "Rows scaled in place of columns",
        "Each row is scaled across its own features. Each column should be, across the rows.",
        lambda X, new: (by_row(X), by_row(new)),
    ),
]
FITTED_ON_VALIDATION = Mistake(
    "Scaler fitted on the validation rows",
    "The scaler learns from the rows that it is being tested on. Fit it on the training rows.",
    lambda X, new: (standardize(X, *fit_standardizer(new)), z_scores(new, new)),
)


def _data(score: Step) -> list[Mistake]:
    """Mistakes about which rows are learned from, and which are scored."""
    return [
        Mistake(
            "Scored on the training rows",
            "The model is tested on rows that it has stored, which flatters a small k. Score it "
            "on the validation rows.",
            lambda X, y, X_val, y_val, k: score(X, y, X, y, k),
        ),
        Mistake(
            "Validation rows used as neighbours",
            "The validation rows are among the stored rows, so each can find itself. Only the "
            "training rows should be searched.",
            lambda X, y, X_val, y_val, k: score(X_val, y_val, X_val, y_val, _at_most(k, X_val)),
            lambda X, y, X_val, y_val, k: score(
                np.vstack([X, X_val]), np.append(y, y_val), X_val, y_val, k
            ),
        ),
        Mistake(
            "Training and validation rows exchanged",
            "The model learns from the validation rows, and is scored on the training rows.",
            lambda X, y, X_val, y_val, k: score(X_val, y_val, X, y, _at_most(k, X_val)),
        ),
        Mistake(
            "Compared with the wrong labels",
            "Predictions for the validation rows are checked against the training labels.",
            lambda X, y, X_val, y_val, k: score(X, y, X_val, y[: len(X_val)], k),
        ),
    ]


def _at_most(k: Any, rows: Array) -> Any:
    if np.max(k) > len(rows):
        raise ValueError("scikit-learn refuses this, and a slice does not")
    return k


def _from_hits(finish: Step, X: Array, y: Array, X_val: Array, y_val: Array, k: int) -> set[Any]:
    return {finish(hits, len(X_val), len(X)) for hits in RIGHT.hits(X, y, X_val, y_val, k)}


def _one_row(row: int, X: Array, y: Array, X_val: Array, y_val: Array, k: int) -> set[float]:
    hits = RIGHT.hits(X, y, X_val[[row]], y_val[[row]], k)
    return {count / share for count in hits for share in (1, len(X_val))}


def _picking(pick: Step, X: Array, y: Array, X_val: Array, y_val: Array, ks: Array) -> set[Any]:
    possible = product(*(RIGHT.hits(X, y, X_val, y_val, k) for k in ks))
    return set().union(*(pick(ks, np.array(hits) / len(y_val)) for hits in possible))


def _cut_short(X: Array, y: Array, X_val: Array, y_val: Array, k: int) -> set[float]:
    votes = [RIGHT.scaled_knn_predict(X, y, row, k) for row in X_val]
    stored = [set(np.array([*labels], y_val.dtype)) for labels in votes]
    return {float(np.mean(y_val == predictions)) for predictions in product(*stored)}


ACCURACY = [
    Mistake(
        "Names cut short",
        "A text array has a fixed width, so longer labels lose their ends in an array made like "
        "`y_val`. Keep your predictions in a list.",
        _cut_short,
    ),
    *_data(RIGHT.validation_accuracy),
    *within(
        _from_hits,
        [
            Mistake(PERCENT.name, PERCENT.advice, lambda hits, m, n: 100 * hits / m),
            Mistake(
                "Count in place of a fraction",
                "This is how many predictions are right. Accuracy is their share.",
                lambda hits, m, n: hits,
            ),
            Mistake(
                "Error rate in place of accuracy",
                "This is the share of predictions that are wrong.",
                lambda hits, m, n: 1 - hits / m,
            ),
            Mistake(
                "Divided by the wrong count",
                "The right predictions are counted rightly, but not divided by the number of "
                "validation rows.",
                lambda hits, m, n: hits / n,
                lambda hits, m, n: hits / (m + n),
                lambda hits, m, n: hits / (m - 1),
                lambda hits, m, n: hits / (m + 1),
            ),
        ],
    ),
    Mistake(
        "Only one validation row counts",
        "One row decides the score. Is a `return` inside your loop, or the count reset in it?",
        partial(_one_row, 0),
        partial(_one_row, -1),
    ),
]

_WORDS = {
    "candidates": "values of k",
    "candidate": "k",
    "a score": "an accuracy",
    "scores": "accuracies",
    "score": "accuracy",
}
_FROM_ZERO = Mistake(
    "Best score starts at zero",
    "When every accuracy is 0, none beats your starting value, so no k is chosen.",
    lambda ks, merit: best(ks, merit) if merit.any() else {None, 0, -1},
)
CHOICE = [
    *_data(RIGHT.choose_k),
    *within(_picking, [*picks(_WORDS), _FROM_ZERO]),
    Mistake(
        "Candidates ignored",
        "Values of k are tried that are not in `ks`. The answer must be one of those given.",
        lambda X, y, X_val, y_val, ks: RIGHT.choose_k(X, y, X_val, y_val, np.arange(len(ks)) + 1),
        lambda X, y, X_val, y_val, ks: RIGHT.choose_k(X, y, X_val, y_val, np.arange(max(ks)) + 1),
    ),
]


def _named(family: list[Mistake], *names: str) -> list[Mistake]:
    by_name = {mistake.name: mistake for mistake in family}
    return [by_name[name] for name in names]


# A score hides most of what happened to each row, so only the likeliest slips are looked for.
_LIKELY = {
    "scale": [*SCALE, FITTED_ON_VALIDATION],
    "measure": _named(MEASURE, "L1 in place of L2", "Gaps added before squaring"),
    "vote": _named(VOTE, "Largest label, not commonest", "Rarest label wins", "Labels averaged"),
}
_K = _named(SELECT, "Farthest rows chosen", "One neighbour too many", "Nearest row skipped")
# On z-scores, the first looks like a query scaled by itself, and the second never happens.
_UNSEEN = ("Second point ignored", "Equal gaps counted once")

MISTAKES = {
    "scaled_knn_predict": in_knn(
        "scaled_knn_predict",
        scale=SCALE,
        measure=[m for m in MEASURE if m.name not in _UNSEEN],
        select=SELECT,
        vote=VOTE,
        decide=DECIDE,
    ),
    "validation_accuracy": ACCURACY
    + in_knn(
        "validation_accuracy",
        select=_K
        + _named(SELECT, "k ignored", "Only the nearest row counts", "Exact match left out"),
        decide=_named(DECIDE, "Votes weighted by distance", OUTSIDER.name),
        **_LIKELY,
    ),
    "choose_k": CHOICE + in_knn("choose_k", select=_K, **_LIKELY),
}

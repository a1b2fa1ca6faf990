"""The function exercises, in the order in which each notebook sets them."""

from typing import NamedTuple


class Exercise(NamedTuple):
    name: str
    parameters: list[str]
    revisit: str
    hint: str  # given when no known mistake fits, so it must not guess at one
    earlier: list[str]  # the exercises that this one may call


_NOTEBOOKS = [
    [
        ("l2_distance", "a b", 3, "Work this one on paper, and compare each step with your code."),
        ("l1_distance", "a b", 3, "Work this one on paper, one feature at a time."),
        ("nearest_neighbours", "X query k", 4, "Print each row's distance, then rank by eye."),
        ("majority_vote", "labels", 4, "Tally these labels on paper, then print your own tally."),
        ("knn_predict", "X y query k", 4, "Print the rows that you chose, then their labels."),
        ("knn_regress", "X y query k", 4, "Print the rows that you chose, then their targets."),
    ],
    [
        ("distance_shares", "a b", 1, "Print what each feature adds. The shares should total 1."),
        ("fit_standardizer", "X_train", 2, "Work out the first column's two numbers on paper."),
        ("standardize", "X mean std", 2, "Follow one value through your code, and on paper."),
        ("fit_min_max", "X_train", 2, "Read the first column's two numbers off the input."),
        ("min_max_scale", "X low high", 2, "Follow one value through your code, and on paper."),
        ("scaled_knn_predict", "X y query k", 4, "Print the scaled rows, then who votes."),
    ],
    [
        ("weighted_vote", "labels distances", 4, "Print each label's total before you choose."),
        ("validation_accuracy", "X_train y_train X_val y_val k", 5, "Print your predictions."),
        ("choose_k", "X_train y_train X_val y_val ks", 5, "Print each k beside its accuracy."),
    ],
    [
        ("precision_recall", "y_true y_pred", 2, "Fill in the confusion matrix on paper."),
        (
            "best_threshold",
            "y_true scores thresholds miss_cost alarm_cost",
            2,
            "Print each threshold beside its misses, its false alarms and its cost.",
        ),
        ("recall_by_group", "y_true y_pred groups", 3, "Work out one group's recall on paper."),
    ],
    [
        ("pairwise_distances", "A B", 1, "Work out one entry on paper, and compare each step."),
        ("distance_contrast", "X query", 2, "Print every row's distance, and finish on paper."),
        ("one_hot", "values categories", 4, "Write out the row for each value on paper."),
    ],
]

EXERCISES = {
    name: Exercise(name, parameters.split(), f"part {part}", hint, [row[0] for row in rows[:i]])
    for rows in _NOTEBOOKS
    for i, (name, parameters, part, hint) in enumerate(rows)
}

# The exercises that return a table, which must stay one even with a single row or column.
TABLES = {"standardize", "min_max_scale", "pairwise_distances", "one_hot"}

# The exercises that return two things, and what those are called.
PAIRS = {
    "fit_standardizer": ("mean", "standard deviation"),
    "fit_min_max": ("lowest value", "highest value"),
    "precision_recall": ("precision", "recall"),
}

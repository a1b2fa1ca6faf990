"""The instructor's side: a reference answer to each exercise, and the hidden tests."""

from course_utils.distances import (
    distance_contrast,
    distance_shares,
    l1_distance,
    l2_distance,
    pairwise_distances,
)
from course_utils.evaluation import (
    best_threshold,
    choose_k,
    precision_recall,
    recall_by_group,
    validation_accuracy,
)
from course_utils.features import fit_min_max, fit_standardizer, min_max_scale, one_hot, standardize
from course_utils.marking.functions import verify
from course_utils.marking.quick_checks import verify_choice, verify_number
from course_utils.neighbours import (
    knn_predict,
    knn_regress,
    majority_vote,
    nearest_neighbours,
    scaled_knn_predict,
    weighted_vote,
)

__all__ = [
    "best_threshold",
    "choose_k",
    "distance_contrast",
    "distance_shares",
    "fit_min_max",
    "fit_standardizer",
    "knn_predict",
    "knn_regress",
    "l1_distance",
    "l2_distance",
    "majority_vote",
    "min_max_scale",
    "nearest_neighbours",
    "one_hot",
    "pairwise_distances",
    "precision_recall",
    "recall_by_group",
    "scaled_knn_predict",
    "standardize",
    "validation_accuracy",
    "verify",
    "verify_choice",
    "verify_number",
    "weighted_vote",
]

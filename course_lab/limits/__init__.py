"""The data, pictures and explorers of 05_limits."""

from ..scores import five_scores, plot_scores
from .cost import plot_search_costs
from .designs import knn_with, scores_by_patient, scores_shuffled
from .dimensions import explore_dimensions
from .encoding import explore_encoding
from .examples import clinic_visits, safe_range, small_clues, wines
from .models import explore_models

__all__ = [
    "clinic_visits",
    "explore_dimensions",
    "explore_encoding",
    "explore_models",
    "five_scores",
    "knn_with",
    "plot_scores",
    "plot_search_costs",
    "safe_range",
    "scores_by_patient",
    "scores_shuffled",
    "small_clues",
    "wines",
]

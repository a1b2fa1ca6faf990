"""The data, pictures and explorers of 05_limits."""

from .cost import plot_timings
from .dimensions import explore_dimensions
from .encoding import explore_encoding
from .examples import clinic_visits, safe_range, small_clues, wines
from .models import explore_models
from .scores import plot_scores

__all__ = [
    "clinic_visits",
    "explore_dimensions",
    "explore_encoding",
    "explore_models",
    "plot_scores",
    "plot_timings",
    "safe_range",
    "small_clues",
    "wines",
]

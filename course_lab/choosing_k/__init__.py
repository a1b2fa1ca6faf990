"""The data, pictures and explorers of 03_choosing_k."""

from .cohorts import biopsies, five_cases, past_students
from .regions import explore_regions, plot_rule
from .sweep import explore_validation
from .trace import explore_trace, explore_units
from .weights import explore_weights

__all__ = [
    "biopsies",
    "explore_regions",
    "explore_trace",
    "explore_units",
    "explore_validation",
    "explore_weights",
    "five_cases",
    "past_students",
    "plot_rule",
]

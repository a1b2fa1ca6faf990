"""The data, pictures and explorers of 04_evaluation."""

from .cohorts import department_patients, diabetes_patients, referrals, vendor_records
from .groups import explore_groups, plot_chance_gaps, plot_districts
from .leak import explore_leak
from .threshold import explore_threshold, plot_confusion

__all__ = [
    "department_patients",
    "diabetes_patients",
    "explore_groups",
    "explore_leak",
    "explore_threshold",
    "plot_chance_gaps",
    "plot_confusion",
    "plot_districts",
    "referrals",
    "vendor_records",
]

"""The data, pictures and explorers of 04_evaluation."""

from .clinic import clinic_votes, compare, errors_by_age
from .cohorts import department_patients, diabetes_patients, referrals, vendor_records
from .groups import explore_groups, plot_chance_gaps, plot_districts
from .leak import explore_leak
from .threshold import explore_threshold, plot_confusion

__all__ = [
    "clinic_votes",
    "compare",
    "department_patients",
    "diabetes_patients",
    "errors_by_age",
    "explore_groups",
    "explore_leak",
    "explore_threshold",
    "plot_chance_gaps",
    "plot_confusion",
    "plot_districts",
    "referrals",
    "vendor_records",
]

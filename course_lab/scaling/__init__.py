"""The pictures and explorers of 02_scaling."""

from ..scores import plot_scores
from .figures import plot_rulers, plot_variance, ranking
from .rings import explore_range, explore_standardizing, explore_stretch
from .units import explore_units

__all__ = [
    "explore_range",
    "explore_standardizing",
    "explore_stretch",
    "explore_units",
    "plot_rulers",
    "plot_scores",
    "plot_variance",
    "ranking",
]

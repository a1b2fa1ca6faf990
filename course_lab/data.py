"""The patients of the first two lessons. None of them is a real person."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

TITLES = {
    "heart_rate": "Heart rate (beats/min)",
    "oxygen": "Oxygen saturation (%)",
    "resp_rate": "Respiratory rate (breaths/min)",
    "temperature": "Temperature (°C)",
    "lactate": "Lactate (mmol/L)",
    "crp": "CRP (mg/L)",
    "icu = 0": "no ICU",
    "icu = 1": "ICU",
}


def title(column: str) -> str:
    """Return a column's or a class's name as a picture shows it, if it is one of ours."""
    return TITLES.get(column, column)


def outcomes(icu: ArrayLike) -> pd.Categorical:
    """Name outcomes of 0 and 1, in the order that gives them the same colours in every picture."""
    return pd.Categorical.from_codes(icu, ["no ICU", "ICU"])


def scattered_patients() -> pd.DataFrame:
    """Return 90 simulated patients strewn evenly, with CRP as a share of its range."""
    random = np.random.RandomState(3)
    oxygen, crp = (random.permutation(np.linspace(*ends, 90)) for ends in [(70, 100), (0, 1)])
    icu = oxygen + random.normal(0, 3, 90) < 80 + 4 * crp
    return pd.DataFrame({"oxygen": oxygen, "crp": crp, "outcome": outcomes(icu.astype(int))})


def past_patients() -> pd.DataFrame:
    """Return 60 simulated emergency patients, and whether each needed intensive care."""
    # RandomState's stream is frozen, so every version of NumPy gives the same patients.
    random = np.random.RandomState(0)
    icu = random.permutation(np.repeat([0, 1], [36, 24]))

    def measure(well: tuple[float, float], ill: tuple[float, float]) -> np.ndarray:
        return np.where(icu, random.normal(*ill, len(icu)), random.normal(*well, len(icu)))

    return pd.DataFrame(
        {
            "heart_rate": measure((86, 10), (104, 10)).round().astype(int),
            "oxygen": (100 - np.abs(measure((6, 3.5), (14, 5)))).round(1),
            "resp_rate": measure((17, 3), (25, 4)).round().astype(int),
            "temperature": measure((37.2, 0.6), (38.1, 0.9)).round(1),
            "lactate": np.exp(measure((0.25, 0.35), (1.1, 0.4))).round(1),
            "outcome": outcomes(icu),
        }
    )

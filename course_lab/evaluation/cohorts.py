"""The lesson's tables. The diabetes patients are real; the rest are simulated.

RandomState's stream is frozen, so every version of NumPy gives the same people.
"""

import numpy as np
import pandas as pd
from sklearn.datasets import load_diabetes


def _emergency_patients(count: int, seed: int) -> pd.DataFrame:
    random = np.random.RandomState(seed)
    icu = (random.permutation(count) < count // 10).astype(int)

    def measure(well: tuple[float, float], ill: tuple[float, float]) -> np.ndarray:
        return np.where(icu, random.normal(*ill, count), random.normal(*well, count))

    return pd.DataFrame(
        {
            "heart_rate": measure((86, 13), (99, 14)).round().astype(int),
            "oxygen": (100 - np.abs(measure((4.5, 3), (7.5, 4)))).round(1),
            "resp_rate": measure((18, 3), (21, 3.5)).round().astype(int),
            "temperature": measure((37.2, 0.7), (37.7, 0.8)).round(1),
            "lactate": np.exp(measure((0.3, 0.4), (0.7, 0.45))).round(1),
            "icu": icu,
        }
    ).rename_axis("patient")


def vendor_patients() -> pd.DataFrame:
    """Return the 1,000 simulated patients behind the vendor's records."""
    return _emergency_patients(1000, seed=3)


def vendor_records() -> pd.DataFrame:
    """Return the vendor's simulated table, in which two exports were pasted together."""
    records = pd.concat([vendor_patients()] * 2).reset_index()
    return records.sample(frac=1, random_state=0, ignore_index=True)


def department_patients() -> pd.DataFrame:
    """Return 4,000 simulated emergency patients, of whom one in ten needed intensive care."""
    return _emergency_patients(4000, seed=2)


def diabetes_patients() -> pd.DataFrame:
    """Return scikit-learn's diabetes table in its own units, with `progression` last."""
    return load_diabetes(scaled=False, as_frame=True).frame.rename(
        columns={"target": "progression"}
    )


def referrals() -> pd.DataFrame:
    """Return 3,000 simulated people. Need is alike in two districts, and past referrals are not."""
    random = np.random.RandomState(4)
    count = 3000
    north = np.arange(count) % 2
    symptoms = random.normal(50, 10, count)
    needed = symptoms + random.normal(0, 3, count) > 55
    return pd.DataFrame(
        {
            "symptoms": symptoms.round(1),
            "north": north,
            "travel_km": np.abs(random.normal(4 + 8 * north, 2)).round(1),
            "needed": needed.astype(int),
            "referred": (needed & (random.rand(count) < np.where(north, 0.45, 0.95))).astype(int),
        }
    )

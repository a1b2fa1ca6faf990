"""The lesson's tables. The biopsies are real; the students are not."""

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer

OUTCOMES = ["stayed", "withdrew"]
MIRA = np.array([0.70, 5])
AXES = {"xlabel": "Attendance (share of lectures)", "ylabel": "Days since last activity"}


def five_cases() -> pd.DataFrame:
    """Return five invented students, few enough to follow by hand."""
    return pd.DataFrame(
        {
            "attendance": [0.75, 0.68, 0.65, 0.60, 0.35],
            "days": [4, 8, 12, 22, 7],
            "outcome": ["stayed", "withdrew", "withdrew", "withdrew", "withdrew"],
        },
        index=list("ABCDE"),
    )


def past_students() -> pd.DataFrame:
    """Return 240 simulated students. Those who withdraw form a broad band and a small pocket."""
    # RandomState's stream is frozen, so every version of NumPy gives the same students.
    random = np.random.RandomState(15)
    count = 240
    attendance = (0.45 + 0.5 * random.beta(2.6, 2.6, count)).round(3)
    days = (40 * random.beta(1.05, 1.75, count)).round(1)
    in_pocket = np.hypot((attendance - 0.79) / 0.06, (days - 27) / 7) < 1
    at_risk = in_pocket | (attendance + random.normal(0, 0.012, count) < 0.65)
    withdrew = random.rand(count) < np.where(at_risk, 0.92, 0.04)
    outcome = np.take(OUTCOMES, withdrew)
    return pd.DataFrame({"attendance": attendance, "days": days, "outcome": outcome})


def biopsies() -> pd.DataFrame:
    """Return scikit-learn's breast-cancer table: 30 measurements, then the `diagnosis`."""
    source = load_breast_cancer(as_frame=True)
    return source.data.assign(diagnosis=source.target_names[source.target])

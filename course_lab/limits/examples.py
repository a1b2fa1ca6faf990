"""The lesson's tables. The wines are real; the rest are simulated, from fixed seeds.

RandomState's stream is frozen, so every version of NumPy gives the same rows.
"""

import numpy as np
import pandas as pd
from sklearn.datasets import load_wine

# For each type of appointment: its share of patients, and its push towards a missed visit.
TYPES = {
    "check-up": (0.30, -3.1),
    "counselling": (0.08, 3.7),
    "lab test": (0.24, -3.7),
    "physiotherapy": (0.20, 3.1),
    "vaccine": (0.18, -2.0),
}
# For each note that the front desk might type: its push towards a missed visit.
NOTES = {
    "no concerns": -1.8,
    "prefers mornings": -1.8,
    "asked about parking": -1.8,
    "will bring list of medicines": -1.8,
    "prefers afternoons": -1.8,
    "daughter is coming too": -1.8,
    "needs a ride": 4.5,
    "still looking for a ride": 4.5,
    "night shift that week": 3.6,
    "shift may change": 3.6,
    "has to arrange childcare": 4.5,
}


def clinic_visits() -> pd.DataFrame:
    """Two years of simulated bookings, oldest first. Most patients book several times."""
    rng = np.random.RandomState(5)
    patients = 700
    shares, type_push = np.array(list(TYPES.values())).T
    note_push = np.array(list(NOTES.values()))

    who = np.repeat(np.arange(patients), rng.randint(1, 7, patients))
    days = rng.randint(7, 181, len(who))
    day = rng.randint(-120, 640, patients)[who] + pd.Series(days).groupby(who).cumsum().to_numpy()
    km = (1 + rng.gamma(2.0, 3.0, patients)).round(1)[who]
    kind = rng.choice(len(TYPES), patients, p=shares)[who]
    note = rng.choice(len(NOTES), len(who), p=[0.12] * 6 + [0.056] * 5)
    habit = rng.normal(0, 0.5, patients)[who]
    risk = 0.6 + 0.2 * (km - 7) + 0.012 * (days - 94) + type_push[kind] + note_push[note] + habit

    visits = pd.DataFrame(
        {
            "patient": who + 1,
            "booked": pd.Timestamp("2023-01-01") + pd.to_timedelta(day, unit="D"),
            "travel_km": km,
            "days_since_last": days,
            "type": np.array(list(TYPES))[kind],
            "note": np.array(list(NOTES))[note],
            "missed": (risk > rng.logistic(0, 0.5, len(who))).astype(int),
        }
    )
    in_period = visits["booked"].between("2023-01-01", "2024-12-31")
    return visits[in_period].sort_values(["booked", "patient"], ignore_index=True)


def wines() -> pd.DataFrame:
    """scikit-learn's wine table: 13 measurements, and the `cultivar` of the grape."""
    wine = load_wine(as_frame=True)
    return wine.data.assign(cultivar=wine.target + 1)


def safe_range() -> pd.DataFrame:
    """Simulated blood tests, in which a level that is too high or too low means trouble."""
    rng = np.random.RandomState(3)
    z = rng.normal(0.25, 1, size=(600, 2))
    trouble = np.hypot(*z.T) + rng.normal(0, 0.15, len(z)) > 1.25
    return pd.DataFrame(
        {
            "sodium (mmol/L)": 140 + 4 * z[:, 0],
            "potassium (mmol/L)": 4.3 + 0.6 * z[:, 1],
            "outcome": np.where(trouble, "unwell", "healthy"),
        }
    )


def small_clues() -> pd.DataFrame:
    """Forty simulated test results, each of which adds a little to the risk."""
    rng = np.random.RandomState(4)
    z = rng.normal(size=(600, 40))
    trouble = z.sum(axis=1) + rng.normal(0, 1, len(z)) > 1
    clues = pd.DataFrame(z, columns=[f"test {i + 1}" for i in range(z.shape[1])])
    return clues.assign(outcome=np.where(trouble, "unwell", "healthy"))

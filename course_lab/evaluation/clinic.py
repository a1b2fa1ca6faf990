"""Cross-validate models on the diabetes patients, and set two age groups side by side."""

from typing import Any

import pandas as pd
from sklearn.model_selection import (
    RepeatedStratifiedKFold,
    StratifiedKFold,
    cross_val_predict,
    cross_validate,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from .cohorts import diabetes_patients
from .intervals import gap_interval, interval


def compare(models: dict[str, Any], X: pd.DataFrame, y: pd.Series) -> pd.DataFrame:
    """Return each model's mean accuracy and recall, ± their SD, over five deals of five folds."""
    deals = RepeatedStratifiedKFold(n_splits=5, n_repeats=5, random_state=0)
    measures = ["accuracy", "recall"]
    rows = {}
    for name, model in models.items():
        run = cross_validate(model, X, y, cv=deals, scoring=measures)
        folds = [run[f"test_{measure}"] for measure in measures]
        rows[name] = [f"{each.mean():.2f} ± {each.std(ddof=1):.2f}" for each in folds]
    return pd.DataFrame(rows, index=measures).T


def clinic_votes(deal: int = 2) -> pd.DataFrame:
    """Return each diabetes patient's votes out of 15, from a model of the other four folds."""
    patients = diabetes_patients()
    worsened = (patients.pop("progression") >= 200).astype(int)
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(15))
    folds = StratifiedKFold(5, shuffle=True, random_state=deal)
    shares = cross_val_predict(model, patients, worsened, cv=folds, method="predict_proba")
    votes = (15 * shares[:, 1]).round()
    return pd.DataFrame({"votes": votes, "age": patients["age"], "worsened": worsened})


def errors_by_age(clinic: pd.DataFrame, threshold: float) -> pd.DataFrame:
    """Return each age group's recall and false alarms, and the gaps with their 95% intervals."""
    columns = {}
    for name, truth in [("recall", 1), ("false alarms, among those who did not worsen", 0)]:
        rows = clinic[clinic["worsened"] == truth]
        flagged, older = rows["votes"] >= threshold, rows["age"] >= 50
        counts = [(flagged[side].sum(), side.sum()) for side in (~older, older)]
        gap, low, high = gap_interval(*(interval(*count) for count in counts))
        columns[name] = [
            *(f"{hits / total:.2f} ({hits} of {total})" for hits, total in counts),
            f"{gap:+z.2f}",
            f"{low:+.2f} to {high:+.2f}",
        ]
    return pd.DataFrame(columns, ["under 50", "50 and over", "older minus younger", "95% interval"])

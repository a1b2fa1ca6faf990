"""Build k-NN models of the clinic's missed visits, and score them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from ..scores import FOLDS, fold_scores


def knn_with(
    raw: Sequence[str] = (),
    z_scores: Sequence[str] = (),
    one_hot: Sequence[str] = (),
    words: Sequence[str] = (),
    k: int = 15,
) -> Pipeline:
    """Return a k-NN model that measures by the named columns alone, each treated as named.

    Each of `words` becomes a 0/1 column that says whether the `note` holds it.
    """
    steps: list[tuple[Any, Any]] = [
        ("passthrough", list(raw)),
        (StandardScaler(), list(z_scores)),
        (OneHotEncoder(handle_unknown="ignore"), list(one_hot)),
    ]
    if words:
        steps.append((CountVectorizer(vocabulary=words, binary=True), "note"))
    columns = make_column_transformer(*steps, sparse_threshold=0)
    return make_pipeline(columns, KNeighborsClassifier(k))


def scores_shuffled(model: Any, visits: pd.DataFrame) -> np.ndarray:
    """Return the accuracy on five folds, with the visits dealt out at random."""
    return fold_scores(model, visits, visits["missed"])


def scores_by_patient(model: Any, visits: pd.DataFrame) -> np.ndarray:
    """Return the accuracy on five folds, with all of a patient's visits in the same one."""
    folds = GroupKFold(FOLDS, shuffle=True, random_state=0)
    return cross_val_score(model, visits, visits["missed"], groups=visits["patient"], cv=folds)

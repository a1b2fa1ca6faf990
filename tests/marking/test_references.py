"""The references agree with SciPy and scikit-learn, and refuse bad arguments by name."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.spatial import distance
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler

import course_utils as reference

quick = settings(max_examples=25, derandomize=True, deadline=None, database=None)


@st.composite
def tables(draw):
    """Training rows and new rows at any scale, with no tied distances, and a k."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, columns = draw(st.integers(4, 25)), draw(st.integers(1, 6))
    units = 10.0 ** (draw(st.integers(-6, 9)) + random.uniform(0, 2, columns))
    X, new = (random.normal(size=(count, columns)) * units for count in (rows, 6))
    classes = draw(st.sampled_from([[0, 1], [-4, 9], ["no", "yes"]]))
    y, y_new = (random.permutation(np.resize(classes, count)) for count in (rows, 6))
    return X, y, new, y_new, draw(st.sampled_from(range(1, rows + 1, 2)))


binary = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 1), st.integers(0, 2)), min_size=1)


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-9)


@quick
@given(tables())
def test_distances(table):
    X, _, new, _, _ = table
    a, b, matrix = X[0], new[0], distance.cdist(X, new)
    close(reference.l2_distance(a, b), distance.euclidean(a, b))
    close(reference.l1_distance(a, b), distance.cityblock(a, b))
    close(reference.pairwise_distances(X, new), matrix)
    close(reference.distance_contrast(X, b), np.ptp(matrix[:, 0]) / matrix[:, 0].min())
    parts = [distance.sqeuclidean(a, b, w=only) for only in np.eye(len(a))]
    close(reference.distance_shares(a, b) * distance.sqeuclidean(a, b), parts)


@quick
@given(tables())
def test_scalers(table):
    X, _, new, _, _ = table
    z_scores = reference.standardize(new, *reference.fit_standardizer(X))
    close(z_scores, StandardScaler().fit(X).transform(new))
    unit_range = reference.min_max_scale(new, *reference.fit_min_max(X))
    close(unit_range, MinMaxScaler().fit(X).transform(new))


@quick
@given(tables())
def test_neighbours_and_votes(table):
    X, y, new, _, k = table
    model = KNeighborsClassifier(k).fit(X, y)
    (distances,), (rows,) = model.kneighbors(new[:1])
    assert list(reference.nearest_neighbours(X, new[0], k)) == list(rows)
    assert reference.knn_predict(X, y, new[0], k) == model.predict(new)[0]
    assert reference.majority_vote(y[rows]) == model.predict(new)[0]
    model.set_params(weights="distance")
    assert reference.weighted_vote(y[rows], distances) == model.predict(new)[0]
    assert reference.weighted_vote([y[0], y[1], y[1]], [0, 1e-9, 1e-9]) == model.predict(X)[0]
    regressor = KNeighborsRegressor(k).fit(X, abs(X[:, 0]))
    close(reference.knn_regress(X, abs(X[:, 0]), new[0], k), regressor.predict(new)[0])


@quick
@given(tables())
def test_scaled_prediction_and_validation(table):
    X, y, new, y_new, k = table
    models = {n: make_pipeline(StandardScaler(), KNeighborsClassifier(n)) for n in (3, k, 1)}
    scores = {n: model.fit(X, y).score(new, y_new) for n, model in models.items()}
    assert reference.scaled_knn_predict(X, y, new[0], k) == models[k].predict(new)[0]
    close(reference.validation_accuracy(X, y, new, y_new, k), scores[k])
    assert scores[reference.choose_k(X, y, new, y_new, list(scores))] == max(scores.values())


@quick
@given(binary)
def test_precision_and_recall(rows):
    y_true, y_pred, groups = np.array(rows).T
    expected = metrics.precision_recall_fscore_support(y_true, y_pred, labels=[1], zero_division=0)
    close(reference.precision_recall(y_true, y_pred), np.ravel(expected[:2]))
    assert reference.recall_by_group(y_true, y_pred, groups) == {
        g: metrics.recall_score(y_true[groups == g], y_pred[groups == g], zero_division=0)
        for g in groups.tolist()
    }


@quick
@given(binary, st.integers(1, 9), st.integers(1, 9))
def test_best_threshold(rows, miss_cost, alarm_cost):
    y_true, _, scores = np.array(rows).T
    assume(len(set(y_true)) == 2)
    prices = [[0, alarm_cost], [miss_cost, 0]]
    cost = {t: (metrics.confusion_matrix(y_true, scores >= t) * prices).sum() for t in (2, 0, 3, 1)}
    chosen = reference.best_threshold(y_true, scores, list(cost), miss_cost, alarm_cost)
    assert cost[chosen] == min(cost.values())


@quick
@given(st.lists(st.sampled_from("abcd"), min_size=1), st.permutations("abc"))
def test_one_hot(values, categories):
    encoder = OneHotEncoder(categories=[categories], handle_unknown="ignore", sparse_output=False)
    expected = encoder.fit_transform(pd.DataFrame(values, dtype=object))
    close(reference.one_hot(values, categories), expected)


X = [[0, 1], [2, 5]]


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("l2_distance", ([1, 2], [1]), "b must have 2 values"),
        ("l1_distance", (["x"], [1]), "a must hold only numbers"),
        ("l1_distance", ([np.nan], [1]), "a must not hold NaN"),
        ("distance_shares", ([1], [1]), "a and b must differ"),
        ("nearest_neighbours", ([1, 2], [1], 1), "X must be 2-D"),
        ("nearest_neighbours", (X, [1, 2], 3), "k must be a whole number from 1 to 2"),
        ("majority_vote", ([],), "labels must not be empty"),
        ("knn_predict", (X, [0], [1, 2], 1), "y must have 2 values"),
        ("scaled_knn_predict", (X, [0, 1], [1], 1), "query must have 2 values"),
        ("standardize", (X, [0, 0], [1, 0]), "std must be above 0"),
        ("min_max_scale", (X, [0, 5], [1, 5]), "high must be above low"),
        ("weighted_vote", ([0], [-1]), "distances must not be negative"),
        ("validation_accuracy", (X, [0, 1], [[1]], [0], 1), "X_val must have 2 columns"),
        ("choose_k", (X, [0, 1], X, [0, 1], [1, 5]), "each of ks must be"),
        ("precision_recall", ([0, 1], [0, 2]), "y_pred must hold only 0 and 1"),
        ("best_threshold", ([0], [1], [1], -1, 1), "miss_cost must not be negative"),
        ("distance_contrast", (X, [0, 1]), "query must not be a row of X"),
        ("one_hot", (["a"], ["a", "a"]), "categories must be distinct"),
    ],
)
def test_a_bad_argument_is_named(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(reference, name)(*arguments)

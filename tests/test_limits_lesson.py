"""Each claim in 05_limits is checked against what the notebook's own cells compute."""

import math

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import NearestNeighbors
from sklearn.pipeline import make_pipeline

from course_lab import limits as lab
from course_lab.limits import cost
from tests.lessons import Lesson

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def lesson():
    return Lesson("05_limits")


def test_the_cost_of_a_query(lesson):
    millions = 2 * 50
    lesson.says("part1", "2 million visits and 50 columns", f"{millions} million gaps")
    lesson.says("part1", f"{8 * millions} MB")


def test_the_three_searches_agree():
    X, queries, tree = cost.random_search(200, 5)
    found = tree.query(queries)[0][:, 0].tolist()
    assert [cost.by_loop(X, query) for query in queries] == cost.by_numpy(X, queries) == found


def test_the_tree_measures_few_rows_until_there_are_many_columns(lesson):
    assert cost.rows_measured(2000, 2) == pytest.approx(70, abs=5)
    assert max(cost.rows_measured(rows, 2) for rows in cost.ROWS) < 100
    assert cost.rows_measured(2000, 50) == cost.rows_measured(2000, 200) == 2000
    lesson.says("part1-predict", "about 70 of 2,000")
    lesson.says("part1-notice", "fewer than 100", "By 50 columns the tree measures all 2,000")


def test_irrelevant_columns_drown_the_useful_ones(lesson):
    assert lesson["every_column"].shape == (178, 13) and lesson["grape"].nunique() == 3
    scene = lab.explore_dimensions.scene()
    assert "contrast is 170.90" in scene.words
    assert "Accuracy is 0.90" in scene.words and "baseline of 0.40" in scene.words
    assert "contrast is 0.18" in scene.set(added=500)
    assert "Accuracy is 0.61" in scene.set(added=20)
    lesson.says("part2-notice", "about 171", "it is 0.18", "0.90, against a baseline of 0.40")
    lesson.says("part2-notice", "Twenty irrelevant columns take away more than half")
    lesson.says("part2-real-predict", "11 more")


def test_the_students_contrast_is_the_explorers(lesson):
    call = lesson.cells["part2-use"].source.splitlines()[-1].removeprefix("# ")
    assert f"contrast is {eval(call, lesson.solved()):.2f}." in lesson.shown["part2-explorer"]


@pytest.mark.parametrize("container", [np.array, np.ndarray.tolist, pd.DataFrame])
def test_the_model_contrast_takes_distances_in_any_container(lesson, container):
    names = lesson.solved()
    pairwise = names["pairwise_distances"]
    names["pairwise_distances"] = lambda A, B: container(pairwise(A, B))
    assert names["distance_contrast"](np.array([[4], [2], [10]]), np.array([0])) == 4


def test_real_columns_do_not(lesson):
    two, all_13 = lesson["wine_scores"]["2 real columns"], lesson["wine_scores"]["13 real columns"]
    lesson.says("part2-real-notice", f"rises from {two.mean():.2f} to {all_13.mean():.2f}")
    assert two.max() == pytest.approx(all_13.min(), abs=0.005)


def test_more_rows_help_knn_on_the_island_and_never_rescue_the_line(lesson):
    scene = lab.explore_models.scene()
    sizes = scene.controls["size"].values
    assert (scene.values["size"], sizes[-1]) == (10, 400)
    for size in sizes:
        assert "k-NN leads" in scene.set(size=size)
    assert "k-NN's accuracy is 0.90, the SVM's is 0.62" in scene.words
    lesson.says("part3-notice", "about 0.90")


def test_each_model_wins_once_by_more_than_the_spread(lesson):
    island, clues = lesson["island_scores"], lesson["clue_scores"]
    assert island["k-NN, k = 25"].min() > island["linear SVM"].max()
    assert clues["linear SVM"].min() > clues["k-NN, k = 25"].max()
    lesson.says("part3-compare-notice", "the winner's worst fold beats the loser's best")
    assert lab.small_clues().shape[1] == 40 + 1


def test_a_shuffled_split_leaks_and_the_final_one_does_not(lesson):
    baseline, shuffled, by_patient = lesson["id_scores"].values()
    assert shuffled.min() > baseline.max() and by_patient.mean() < baseline.mean() + 0.01
    lesson.says("part4-split-text", "clearly beats the baseline", "its lead is gone")
    lesson.says(
        "part4", f"about {10 * len(lesson['future']) / (~lesson['earlier']).sum():.0f} in 10"
    )
    assert lesson["past"]["booked"].max() < lesson["future"]["booked"].min()
    assert set(lesson["past"]["patient"]).isdisjoint(lesson["future"]["patient"])


def test_the_codes_are_alphabetical(lesson):
    assert list(lesson["codes"]) == sorted(lesson["visits"]["type"].unique())


def test_only_scaled_codes_make_the_neighbours_depend_on_the_numbering(lesson):
    scene = lab.explore_encoding.scene()
    assert scene.values["code"] == 2
    raw, scaled, one_hot = (
        [scene.set(encoding=encoding, code=code).split("by type")[1] for code in range(1, 6)]
        for encoding in scene.controls["encoding"].values
    )
    assert len(set(raw)) == len(set(one_hot)) == 1 and len(set(scaled)) == 5
    assert " 1 for counselling" in raw[0]
    assert "Prediction: attended" in scaled[1] and "vote: 15 for missed" in scaled[4]
    lesson.says("part4-notice", "1 of the 15", '2 the prediction is "attended"', "5, all 15")


def test_an_unseen_type_is_a_row_of_zeros(lesson):
    assert lesson["encoder"].transform(lesson["new"]).sum(axis=1).tolist() == [1, 1, 0]


def test_the_three_words_mark_the_notes_of_missed_visits(lesson):
    rates = lesson["past"].groupby("note")["missed"].mean()
    vectorizer = lesson["final"][0].named_transformers_["countvectorizer"]
    marked = vectorizer.transform(rates.index).toarray().any(axis=1)
    assert rates[marked].min() > 2 * rates[~marked].max()
    misread = vectorizer.transform(["has a ride now", "no way to get here"])
    assert misread.toarray().tolist() == [[1, 0, 0], [0, 0, 0]]


def test_the_repairs_pay(lesson):
    baseline, raw, scaled, one_hot, full = lesson["design_scores"].values()
    lesson.says(
        "part4-scores-notice", f"lift it to {scaled.mean():.2f}", f"it to {full.mean():.2f}"
    )
    assert raw.mean() <= baseline.mean()
    assert scaled.min() > raw.max() and full.min() > scaled.max()
    assert 0 < one_hot.mean() - scaled.mean() < 0.03


def test_with_every_row_most_neighbours_share_a_type_even_under_codes(lesson):
    coded = lesson["coded"]
    z = lesson["StandardScaler"]().fit_transform(coded[lesson["numbers_and_code"]])
    _, rows = NearestNeighbors(n_neighbors=15).fit(z).kneighbors()
    codes = coded["code"].to_numpy()
    assert (codes[rows] == codes[:, None]).mean() > 0.93
    lesson.says("part4-scores-notice", "over 90%")


def test_the_final_score(lesson):
    missed = lesson["future"]["missed"] == 1
    scores = f"{lesson['right'].mean():.2f}, against a baseline of {1 - missed.mean():.2f}"
    lesson.says("part4-final-notice", scores, "about 1 in 3")
    assert lesson["right"][missed].mean() == pytest.approx(2 / 3, abs=0.03)


def test_the_quick_checks_keys(lesson):
    lesson.says("task-q-gaps", "40,000 past visits with 20 features", "300 new bookings")
    assert lesson.solved()["q_gaps"] == 40_000 * 20 * 300
    rows = lesson["encoder"].transform(pd.DataFrame({"type": ["check-up", "vaccine"]}))
    assert lesson.solved()["q_one_hot"] == round(math.dist(*rows), 2)


def test_only_choosing_columns_cures_irrelevant_ones(lesson):
    useful = lesson["StandardScaler"]().fit_transform(lesson["two_columns"])
    X = np.hstack([useful, np.random.RandomState(0).normal(size=(178, 300))])
    knn = lesson["KNeighborsClassifier"]

    def accuracy(model, X=X):
        return cross_val_score(model, X, lesson["grape"]).mean()

    options = {
        "A": accuracy(knn(algorithm="kd_tree")),
        "B": accuracy(knn(), 10 * X),
        "C": accuracy(knn(1)),
        "D": accuracy(make_pipeline(SelectKBest(k=3), knn())),
    }
    assert options["A"] == options["B"] == accuracy(knn())
    assert options.pop(lesson.solved()["q_irrelevant"]) > max(options.values()) + 0.25


def test_the_exercises_examples(lesson):
    A, B = [[0, 0], [6, 8]], [[3, 4], [0, 0], [6, 0]]
    distances = lesson.solved()["pairwise_distances"](np.array(A), np.array(B)).astype(int).tolist()
    lesson.says("task-pairwise-distances", f"A = {A}", f"B = {B}", f"`{distances}`")
    contrast = lesson.solved()["distance_contrast"](np.array([[4], [2], [10]]), np.array([0]))
    lesson.says("task-distance-contrast", "distances 4, 2 and 10", f"= {contrast:g}.")
    flags = lesson.solved()["one_hot"](["bus", "taxi", "walk"], ["walk", "bus"]).tolist()
    lesson.says("task-one-hot", '["bus", "taxi", "walk"]', '["walk", "bus"]', f"`{flags}`")

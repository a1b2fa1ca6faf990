"""Each claim in 05_limits is checked against what the notebook's own cells compute."""

import math

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest

from course_lab import limits as lab
from tests.lessons import Lesson

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def lesson():
    return Lesson("05_limits")


def means(scores):
    return {name: f"{folds.mean():.2f}" for name, folds in scores.items()}


def test_the_cost_of_a_query(lesson):
    assert "pilot: 1,000 gaps" in lesson.shown["part1-count"]
    assert "province: 100,000,000 gaps" in lesson.shown["part1-count"]
    lesson.says("part1-ways", "a thousand gaps to a hundred million")


def test_the_three_searches_agree(lesson):
    assert lesson["by_loop"](lesson["points"], lesson["centre"]) == lesson["found"][0, 0]
    assert lesson["by_numpy"](lesson["points"], lesson["centre"]) == lesson["found"][0, 0]


def test_the_tree_measures_every_row_once_there_are_many_columns(lesson):
    lines = lesson.shown["part1-tree-count"].splitlines()
    assert lines[0] == " 2 columns: a query measures 1% of the rows"
    assert lines[-1] == "50 columns: a query measures 100% of the rows"
    lesson.says(
        "part1-trade", "With 2 columns the tree measures 1%", "With 50 it measures them all"
    )


def test_the_trees_work_is_nearly_flat_as_rows_are_added(lesson):
    points = np.random.RandomState(0).rand(20_030, 2)
    trees = [lesson["KDTree"](points[:n], metric="chebyshev") for n in (200, 20_000)]
    for tree in trees:
        tree.query(points[-30:])
    assert trees[1].get_n_calls() < 2 * trees[0].get_n_calls()


def test_irrelevant_columns_drown_the_useful_ones(lesson):
    assert lesson["every_column"].shape == (178, 13) and lesson["grape"].nunique() == 3
    scene = lab.explore_dimensions.scene()
    assert "is 1% as far" in scene.words
    assert "Accuracy is 0.90" in scene.words and "baseline of 0.40" in scene.words
    assert "is 85% as far" in scene.set(added=500)
    assert "Accuracy is 0.79" in scene.set(added=10)
    assert "Accuracy is 0.61" in scene.set(added=20)
    assert "folds from 0.36 to 0.58" in scene.set(added=100)
    lesson.says(
        "part2-notice", "only 1% as far", "it is 85% as far", "0.90, against a baseline of 0.40"
    )
    lesson.says("part2-notice", "Twenty irrelevant columns take away more than half", "By 100")
    lesson.says("part2-real-predict", "11 more columns", "down to 0.79")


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
    assert "k-NN's accuracy is 0.90 and the SVM's is 0.62" in scene.words
    lesson.says("part3-notice", "about 0.90")


def test_each_model_wins_once_by_more_than_the_spread(lesson):
    island, clues = lesson["island_scores"], lesson["clue_scores"]
    lesson.says(
        "part3-compare-notice", "k-NN wins by {k-NN, k = 5} to {linear SVM}".format(**means(island))
    )
    lesson.says(
        "part3-compare-notice", "SVM wins by {linear SVM} to {k-NN, k = 25}".format(**means(clues))
    )
    for knn in ["k-NN, k = 5", "k-NN, k = 25"]:
        assert island[knn].min() > island["linear SVM"].max()
        assert clues["linear SVM"].min() > clues[knn].max()
    assert clues["k-NN, k = 25"].mean() > clues["k-NN, k = 5"].mean()
    assert lab.small_clues().shape[1] == 40 + 1


def test_a_shuffled_split_leaks_and_the_final_one_does_not(lesson):
    lesson.says(
        "part4-split-text", f"For {lesson['last_kept'].notna().mean():.0%} of", "more than half"
    )
    assert 0.5 < (lesson["last_kept"] > lesson["held_back"]["booked"]).mean() < 0.65
    assert lesson["past"]["booked"].max() < lesson["future"]["booked"].min()
    assert set(lesson["past"]["patient"]).isdisjoint(lesson["future"]["patient"])


def test_raw_days_swamp_the_rest(lesson):
    share = lesson["variance"]["days_since_last"] / lesson["variance"].sum()
    lesson.says("part4-predict", f"days get {share:.0%}")
    assert list(lesson["codes"]) == sorted(lesson["visits"]["type"].unique())


def test_only_scaled_codes_make_the_neighbours_depend_on_the_numbering(lesson):
    scene = lab.explore_encoding.scene()
    assert scene.values["code"] == 2
    raw, scaled, one_hot = (
        [scene.set(encoding=encoding, code=code) for code in range(1, 6)]
        for encoding in scene.controls["encoding"].values
    )
    assert len(set(raw)) == len(set(one_hot)) == 1 and len(set(scaled)) == 5
    assert " 1 for counselling" in raw[0]
    assert "10 for check-up" in scaled[0] and "10 for vaccine" in scaled[4]
    lesson.says(
        "part4-notice", "1 of the 15", "10 of its neighbours are check-ups", "10 are vaccines"
    )


def test_an_unseen_type_is_a_row_of_zeros(lesson):
    assert lesson["encoder"].transform(lesson["new"]).sum(axis=1).tolist() == [1, 1, 0]


def test_the_three_words_mark_the_notes_of_missed_visits(lesson):
    rates = lesson["past"].groupby("note")["missed"].mean()
    vectorizer = lesson["words"][0]
    marked = vectorizer.transform(rates.index).toarray().any(axis=1)
    assert rates[marked].min() > 2 * rates[~marked].max()
    misread = vectorizer.transform(["has a ride now", "no way to get here"])
    assert misread.toarray().tolist() == [[1, 0, 0], [0, 0, 0]]


def test_scaling_is_the_repair_that_clearly_pays(lesson):
    baseline, raw, scaled, _, full = lesson["design_scores"].values()
    lesson.says(
        "part4-scores-notice",
        f"design scores {raw.mean():.2f}",
        f'"will attend" scores {baseline.mean():.2f}',
        f"up to {scaled.mean():.2f}",
        f"bring it to {full.mean():.2f}",
    )
    assert scaled.min() > raw.max()
    assert 0 < full.mean() - scaled.mean() < min(np.ptp(full), np.ptp(scaled))


def test_the_final_score(lesson):
    missed = lesson["future"]["missed"] == 1
    scores = f"{lesson['right'].mean():.2f}, against a baseline of {1 - missed.mean():.2f}"
    lesson.says("part4-final-notice", scores, "about half")
    assert lesson["right"][missed].mean() == pytest.approx(0.5, abs=0.05)


def test_the_quick_checks_keys(lesson):
    lesson.says("task-q-gaps", "40,000 past visits with 20 features", "300 new bookings")
    assert lesson.solved()["q_gaps"] == 40_000 * 20 * 300
    rows = lesson["encoder"].transform(lesson["pd"].DataFrame({"type": ["check-up", "vaccine"]}))
    assert lesson.solved()["q_one_hot"] == round(math.dist(*rows), 2)


def test_only_choosing_columns_cures_irrelevant_ones(lesson):
    useful = lesson["StandardScaler"]().fit_transform(lesson["two_columns"])
    X = np.hstack([useful, np.random.RandomState(0).normal(size=(178, 300))])
    knn = lesson["KNeighborsClassifier"]

    def accuracy(model, X=X):
        return lesson["cross_val_score"](model, X, lesson["grape"]).mean()

    options = {
        "A": accuracy(knn(algorithm="kd_tree")),
        "B": accuracy(knn(), 10 * X),
        "C": accuracy(knn(1)),
        "D": accuracy(lesson["make_pipeline"](SelectKBest(k=3), knn())),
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

"""Each figure and claim in 01_neighbours is checked against what its own cells compute."""

import numpy as np
import pandas as pd
import pytest

from course_lab import neighbours as lab
from tests.lessons import Lesson

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def lesson():
    return Lesson("01_neighbours")


def test_the_cohort_is_simulated_and_has_five_features(lesson):
    patients = lesson["patients"]
    assert list(patients) == [
        "heart_rate",
        "oxygen",
        "resp_rate",
        "temperature",
        "lactate",
        "outcome",
    ]
    assert patients["outcome"].value_counts().to_dict() == {"no ICU": 36, "ICU": 24}
    assert patients["oxygen"].between(70, 100).all()
    lesson.says("part1", "**simulated**")
    lesson.says("part1-plan", "60 patients, 36")


def test_what_the_student_is_told_to_notice_about_k(lesson):
    scene = lab.explore_neighbours.scene()
    assert scene.words.startswith("The 7 nearest neighbours vote: 2 for no ICU, 5 for ICU.")
    assert "vote: 7 for no ICU. Prediction: no ICU." in scene.set(x=75, y=97)
    assert "Prediction: no ICU." in scene.set(x=111, y=87, k=1)
    assert "Prediction: ICU." in scene.set(k=7)
    assert scene.controls["k"].values[-1] == 60
    assert 111 in scene.controls["x"].values and 87 in scene.controls["y"].values
    assert "row" not in scene.words
    for x, y in [(63, 100), (127, 75)]:
        assert "36 for no ICU, 24 for ICU. Prediction: no ICU." in scene.set(x=x, y=y, k=60)
    lesson.says("part2-predict", "(111, 87)", "k = 60")


def test_l2_and_l1_by_hand(lesson):
    assert "10 apart in heart rate and 3 in oxygen" in lesson.shown["part3-routes"]
    assert lesson.shown["part3-l2-by-hand"].startswith("109 10.4403")
    assert eval(lesson.cells["part3-l1-by-hand"].source) == 13
    assert lesson.shown["part3-large-gap"].count("L1 = 10") == 2
    for figure in ("7.07", "9.06"):
        assert figure in lesson.shown["part3-large-gap"]
        lesson.says("part3-predict", figure)
    lesson.says("part3-l1", "√109, about 10.44")


@pytest.mark.parametrize(("metric", "order"), [("L2", 2), ("L1", 1)])
def test_the_ring_is_a_circle_or_a_diamond_through_the_last_neighbour(metric, order):
    scene = lab.explore_metric.scene()
    scene.set(metric=metric, k=9)
    gaps = lab.past_patients()[["heart_rate", "oxygen"]].to_numpy() - (100, 90)
    radius = np.sort(np.linalg.norm(gaps, order, axis=1))[8]
    corners = scene.figure.axes[0].patches[0].get_xy() - (100, 90)
    outline = np.vstack([corners, (corners[1:] + corners[:-1]) / 2])
    assert np.linalg.norm(outline, order, axis=1) == pytest.approx(radius, rel=1e-3)
    assert scene.figure.axes[0].get_aspect() == 1


def test_the_quick_checks_ruler_brackets_the_key_without_giving_it(lesson):
    assert lesson.solved()["q_l2"] == round(104**0.5, 2) == 10.2
    scene = lab.explore_gaps.scene()
    assert "at exactly 13" in scene.words
    words = scene.set(across=2, up=10)
    assert "between 10 and 11" in words and "reach 12" in words and "10.2" not in words


def test_the_worked_example(lesson):
    ranked = lesson["with_l2"].sort_values("L2")
    assert list(ranked.index) == [3, 2, 1, 4, 0]
    assert list(ranked["L2"].round(6)) == [10.198039, 10.440307, 15.811388, 20.615528, 31.048349]
    assert lesson.shown["part5-sklearn"] == "k = 1 predicts 1\nk = 3 predicts 0\nk = 5 predicts 0\n"
    assert "rows 3, 2 and 1" in lesson.shown["part5-plot"]
    assert eval(lesson.cells["part5-one-row"].source) == pytest.approx(ranked["L2"][1])
    lesson.says("part5-keep", "rows 3, 2, 1, 4, 0")
    lesson.says("part5-notice", "31.05")


def test_no_prose_gives_the_quick_checks_key(lesson):
    prose = [cell.source for cell in lesson.cells.values() if cell.cell_type == "markdown"]
    assert not any("10.2" in text or "10 and 2" in text for text in prose)


def test_the_opening_question_is_answered(lesson, capsys):
    patients = lesson["patients"]
    away = np.hypot(patients["heart_rate"] - 100, patients["oxygen"] - 90).nsmallest(7)
    assert away.max() < lesson["with_l2"]["L2"].min()
    assert (patients["outcome"][away.index] == "ICU").sum() == 5
    assert "Prediction: ICU." in lab.explore_neighbours.scene(k=3).words
    lesson.says("part5-notice", "five of those seven", "flag her")
    exec(lesson.cells["try-five-features"].source.split("```python")[1][:-3], lesson.solved())
    assert capsys.readouterr().out == "ICU\n"


@pytest.mark.parametrize("container", [list, tuple, pd.Series])
def test_the_model_answers_take_neighbours_in_any_container(lesson, container):
    solved = lesson.solved()
    nearest = solved["nearest_neighbours"]
    solved["nearest_neighbours"] = lambda *given: container(nearest(*given))
    case = np.array([[0], [1], [2], [9]]), np.array([1, 4, 4, 1]), np.array([0]), 3
    assert (solved["knn_predict"](*case), solved["knn_regress"](*case)) == (4, 3)


def test_the_metric_changes_the_answer(lesson):
    scene = lab.explore_metric.scene(lesson["five"], new=(99, 88), k=1)
    assert ": no ICU. Nearest: row 2. The ring is at an L2 distance of 10.3." in scene.words
    assert ": ICU. Nearest: row 3. The ring is at an L1 distance of 11." in scene.set(metric="L1")
    assert f"{lesson['both']['L2'].min():.2f}" == "10.30"
    lesson.says("part6-notice", "row 2, at 10.30", "row 3, at 11")


def test_the_examples_in_the_exercises(lesson):
    solved, array = lesson.solved(), np.array
    X, y = lesson["five"].to_numpy()[:, :2], lesson["five"]["icu"].to_numpy()
    query = array([100, 90])
    assert solved["l2_distance"](array([0, 0]), array([3, 4])) == 5
    assert solved["l1_distance"](array([1, 5]), array([4, 1])) == 7
    rows = array([[9, 9], [1, 1], [4, 4]])
    assert list(solved["nearest_neighbours"](rows, array([0, 0]), 2)) == [1, 2]
    assert solved["majority_vote"](array(["flu", "cold", "flu", "asthma"])) == "flu"
    assert [solved["knn_predict"](X, y, query, k) for k in (1, 3)] == [1, 0]
    assert solved["knn_regress"](X, array([1, 2, 3, 7, 9]), query, 3) == 4


def test_the_points_and_the_credit(lesson):
    lesson.says("title", f"{lesson.points()} points")
    lesson.says("summary", "Frank Rudzicz", "CSCI 1109")

"""Each figure and claim in 02_scaling is checked against what its own cells compute."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from course_lab import scaling as lab
from tests.explorers import own_table
from tests.lessons import Lesson

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def lesson():
    return Lesson("02_scaling")


def result(lesson, cell_id):
    """Return the value that a cell displays."""
    return eval(lesson.cells[cell_id].source.splitlines()[-1], lesson.names)


@pytest.mark.parametrize(
    ("cell", "nearest_first", "prose", "quoted"),
    [
        ("part1-three", {2: 1000.002, 3: 2000.036}, "part1-suspicious", ["1000.002 and 2000.036"]),
        ("part1-four", {4: 100.72, 2: 1000, 3: 2000.04}, "part1-predict-units", ["100.72"]),
        (
            "part1-realistic",
            {"struggling": 14.87, "breathing well": 60.01},
            "part1-diagnose",
            ["14.87", "60.01"],
        ),
        (
            "part2-z-ranking",
            {1: 0, 2: 1.357, 4: 2.549, 3: 3.622},
            "part2-z-result",
            ["1.357", "2.549"],
        ),
        (
            "part2-min-max-ranking",
            {1: 0, 2: 0.563, 4: 1.201, 3: 1.596},
            "part2-own-ruler",
            ["0.563 against 1.201"],
        ),
    ],
)
def test_the_crp_rankings(lesson, cell, nearest_first, prose, quoted):
    assert list(result(lesson, cell)["distance"].items()) == list(nearest_first.items())
    lesson.says(prose, *quoted)


def test_the_arithmetic(lesson):
    assert re.findall(r"\d+$", lesson.shown["part1-squares"], re.M) == ["250000", "25", "10000"]
    lesson.says("part1-predict-four", "adds 25 ", "250,000", "10,000 times")
    lesson.says("part1-notice", "exaggerated", "500 mg/L")
    assert lesson.shown["part2-mean-sd"] == "mean 83.33, SD 4.71\n"
    lesson.says("part2-z", "(92 − 83.33) / 4.71 = 1.84")
    assert "1.84 for z-score, 1.2 for min–max" in lesson.shown["part2-rulers"]
    gaps = lesson["realistic"].loc["breathing well"] - lesson["comfortable"].iloc[0]
    shares = [float(line.split()[1]) for line in lesson.shown["part1-shares"].splitlines()]
    assert shares == list((gaps**2 / sum(gaps**2)).round(4))


def test_the_unit_changes_the_raw_neighbour():
    scene = lab.explore_units.scene()
    assert scene.words == (
        "With CRP in mg/L and raw values, patient 4 (ICU) is nearest, at 100.7. "
        "Of that distance squared, oxygen gives 1.4% and CRP gives 98.6%."
    )
    assert "in g/L and raw values, patient 2 (no ICU) is nearest" in scene.set(factor=0.001)
    assert "oxygen gives 80.0% and CRP gives 20.0%" in scene.words
    assert [bar.get_width() for bar in scene.figure.axes[1].patches[::3]] == pytest.approx([80, 20])


def test_scaled_bars_show_where_each_patient_differs(lesson):
    scene = lab.explore_units.scene()
    assert "CRP gives 90." in scene.set(scaling="z-score")
    assert scene.figure.axes[1].patches[1].get_width() > 99
    lesson.says("part1-notice", "CRP gives 90% of patient 2's", "nearly all of patient 4's")


@pytest.mark.parametrize(
    ("name", "scaler"), [("z-score", StandardScaler), ("min–max", MinMaxScaler)]
)
def test_a_scaler_fitted_in_any_unit_agrees_with_the_explorer(lesson, name, scaler):
    scene = lab.explore_units.scene()
    for factor in (0.0001, 1, 1000):
        past, new = lesson["past"] * [1, factor], lesson["patient_1"] * [1, factor]
        fitted = scaler().set_output(transform="pandas").fit(past)
        nearest = lab.ranking(fitted.transform(past), fitted.transform(new))["distance"].iloc[0]
        words = scene.set(factor=factor, scaling=name)
        assert f"patient 2 (no ICU) is nearest, at {nearest:.4g}." in words


def test_a_wide_range_pins_the_neighbours_to_that_feature():
    scene = lab.explore_range.scene()

    def spread(top):
        assert top in scene.controls["top"].values
        return [int(percent) for percent in re.findall(r"(\d+)%", scene.set(top=top))]

    (oxygen, crp), (narrow_oxygen, narrow_crp) = spread(200_000), spread(1)
    assert oxygen > 5 * crp and narrow_crp > 5 * narrow_oxygen
    assert scene.set(top=30).endswith(": ICU.") and scene.set(top=200_000).endswith(": no ICU.")


@pytest.mark.parametrize("ties", [False, True])
def test_stretching_multiplies_the_radius_and_keeps_the_neighbours(ties):
    grid = (own_table().round(0).assign(mass=lambda t: t["mass"] % 7),)
    scene = lab.explore_stretch.scene(*grid, new=(7, 3)) if ties else lab.explore_stretch.scene()

    def read(c):
        radius, rest = re.search(r"radius is (.*?), (.*)", scene.set(c=c)).groups()
        return float(radius), rest

    radius, neighbours = read(1)
    for c in scene.controls["c"].values:
        assert read(c) == (pytest.approx(c * radius, rel=1e-3), neighbours)


def test_standardizing_changes_the_neighbours_and_the_vote():
    scene = lab.explore_standardizing.scene()
    assert re.fullmatch(r"Raw values: .* Prediction: no ICU\.", scene.words)
    assert re.fullmatch(r"Z-scores: .* Prediction: ICU\.", scene.set(degree=1))


def test_the_worked_example(lesson):
    raw = result(lesson, "part4-table")["distance"].round(6)
    assert list(raw.items()) == [(1, 100.00125), (2, 290.002483), (0, 295.001695), (3, 1200.0006)]
    assert "temperature adds 1.0 and CRP adds 87025" in lesson.shown["part4-table"]
    assert list(lesson["scaled_order"].index) == [1, 0, 2, 3]
    assert "prediction: [0]" in lesson.shown["part4-model"]
    assert lesson["model"].predict_proba(lesson["newcomer"])[0] == pytest.approx([2 / 3, 1 / 3])
    assert lesson.shown["part4-flip"] == "raw: [1]  scaled: [0]\n"
    scale, clinic, new = lesson["clinic_scaler"].transform, lesson["clinic"], lesson["feverish"]
    assert lab.ranking(clinic, new).index[0] == 1
    assert lab.ranking(scale(clinic), scale(new)).index[0] == 2
    lesson.says("part4-predict", "1 against 87,025")


def test_the_wines(lesson):
    scores = lesson["scores"]
    assert lesson["wines"].shape == (178, 13) and len(scores) == 20
    assert "proline, with 99.8%" in lesson.shown["part5-variance"]
    assert list(scores.mean().round(2)) == [0.40, 0.70, 0.96]
    assert scores["z-scores"].min() > scores["raw"].max()
    lesson.says("part5-cv", "99.8%", "20 tests")
    lesson.says("part5-notice", "0.40", "0.70", "0.96")


def test_a_leaky_scaler_barely_moves_the_score(lesson):
    leaked = StandardScaler().fit_transform(lesson["wines"])
    model, splits = lesson["contenders"]["raw"], lesson["splits"]
    scores = lesson["cross_val_score"](model, leaked, lesson["cultivar"], cv=splits)
    assert scores.mean() == pytest.approx(lesson["scores"]["z-scores"].mean(), abs=0.01)
    lesson.says("part2-leak-named", "often small", "either way")


@pytest.mark.parametrize(
    ("vector", "table"), [(list, np.ndarray.tolist), (tuple, tuple), (pd.Series, pd.DataFrame)]
)
def test_the_model_answer_takes_earlier_results_in_any_container(lesson, vector, table):
    solved = lesson.solved()
    fit, standardize = solved["fit_standardizer"], solved["standardize"]
    solved["fit_standardizer"] = lambda X: [vector(part) for part in fit(X)]
    solved["standardize"] = lambda *given: table(standardize(*given))
    X, y = lesson["clinic"].to_numpy(), lesson["antibiotics"].to_numpy()
    assert solved["scaled_knn_predict"](X, y, np.array([39.2, 130]), 1) == 0


def test_the_examples_in_the_exercises(lesson):
    solved, array, same = lesson.solved(), np.array, np.testing.assert_allclose
    same(solved["distance_shares"](array([0, 0]), array([3, 4])), [0.36, 0.64])
    mean, std = solved["fit_standardizer"](array([[1, 10], [3, 30]]))
    same([mean, std], [[2, 20], [1, 10]])
    same(solved["standardize"](array([[5, 15]]), mean, std), [[3, -0.5]])
    low, high = solved["fit_min_max"](array([[1, 30], [3, 10]]))
    same([low, high], [[1, 10], [3, 30]])
    same(solved["min_max_scale"](array([[2, 40]]), low, high), [[0.5, 1.5]])
    X, y = lesson["clinic"].to_numpy(), lesson["antibiotics"].to_numpy()
    assert solved["scaled_knn_predict"](X, y, array([39.2, 130]), 1) == 0


def test_the_points_and_the_credit(lesson):
    lesson.says("title", f"{lesson.points()} points")
    lesson.says("summary", "Frank Rudzicz", "CSCI 1109", "Forina")

"""The explorers of 04_evaluation count as scikit-learn does, and explain what they cannot draw."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix

from course_lab import evaluation as lab
from course_lab.evaluation.intervals import gap_interval, interval
from course_lab.tables import Unusable
from tests.explorers import moves, own_table

pytestmark = pytest.mark.filterwarnings("error")

SHARES = np.arange(60) % 11 / 10
SCORES = {
    "measurements": own_table()["width"],
    "shares that equal a threshold": SHARES,
    "whole numbers": np.arange(60) % 7 - 3,
    "flags": np.arange(60) % 3 == 0,
    "tiny": SHARES * 1e-12,
    "large and close": 1e9 + np.arange(60) * 7,
}


@pytest.mark.parametrize("scores", SCORES.values(), ids=SCORES)
def test_the_counts_match_scikit_learn_from_flagging_all_to_none(scores):
    table = own_table().assign(width=scores)
    scene = lab.explore_threshold.scene(table)
    steps = scene.controls["threshold"].values
    assert steps[0] <= min(scores) and max(scores) < steps[-1]
    for threshold in steps:
        counts = confusion_matrix(table["ripe"] == "yes", table["width"] >= threshold)
        (cleared, alarms), (missed, caught) = counts
        words = scene.set(threshold=threshold, ratio=3)
        assert f"catches {caught} of 30" in words
        assert f"3 × {missed} + {alarms} = {3 * missed + alarms}." in words
        assert f"cleared: {cleared}" in [text.get_text() for text in scene.figure.axes[2].texts]
    assert "precision undefined" in words


@pytest.mark.parametrize(
    ("low", "high", "positive"),
    [
        ("no ICU", "ICU", "ICU"),
        ("benign", "malignant", "malignant"),
        (1, 0, 1),
        ("Yes", "No", "Yes"),
    ],
)
def test_the_positive_class_is_one_or_yes_or_else_the_higher_scoring(low, high, positive):
    table = pd.DataFrame({"score": [1, 2, 3, 4], "truth": [low, low, high, high]})
    top = lab.explore_threshold.scene(table).figure.axes[0]
    assert top.get_title("left") == f"Rows where truth = {positive}"


@pytest.mark.parametrize(("hits", "total"), [(18, 48), (0, 5), (79, 79), (1, 1)])
def test_a_rates_interval_matches_scipy(hits, total):
    expected = binomtest(hits, total).proportion_ci(method="wilson")
    assert interval(hits, total)[1:] == pytest.approx(tuple(expected), abs=1e-4)


def test_a_gaps_interval_holds_the_truth_95_times_in_100():
    random = np.random.RandomState(0)
    samples = zip(random.binomial(48, 0.35, 3000), random.binomial(79, 0.5, 3000), strict=True)
    spans = [gap_interval(interval(a, 48), interval(b, 79)) for a, b in samples]
    assert np.mean([low <= 0.15 <= high for _, low, high in spans]) == pytest.approx(
        0.95, abs=0.015
    )


def test_each_groups_counts_match_scikit_learn():
    table = own_table()
    words = lab.explore_groups.scene(table).set(cut=160, threshold=7.5)
    for side, rows in [
        ("under 160", table.query("mass < 160")),
        ("160 and over", table.query("mass >= 160")),
    ]:
        counts = confusion_matrix(rows["ripe"] == "yes", rows["width"] >= 7.5)
        assert f"mass {side}: caught {counts[1, 1]} of {counts[1].sum()}" in words
        assert f"false alarms for {counts[0, 1]} of {counts[0].sum()}" in words


def test_the_cost_panel_shows_real_costs_and_both_baselines():
    scene = lab.explore_threshold.scene(own_table(), miss_cost=7)
    axes = scene.figure.axes[1]
    for ratio in (7, 50, 0.1):
        scene.set(ratio=ratio)
        curve, _, everybody, nobody = (line.get_ydata() for line in axes.lines)
        assert (everybody[0], nobody[0]) == (curve[0], curve[-1]) == (30, 30 * ratio)
        assert max(curve) < axes.get_ylim()[1] < 1.2 * max(curve)


def test_the_leaks_curve_is_drawn_only_as_far_as_the_slider():
    scene = lab.explore_leak.scene()
    curve = scene.figure.axes[0].lines[0]
    assert list(curve.get_xdata()) == [0.75]
    scene.set(share=0.6)
    assert list(curve.get_xdata()) == [0.6, 0.65, 0.7, 0.75]


def test_a_group_with_no_positives_has_no_recall():
    table = pd.DataFrame({"score": [1, 2, 3, 4], "sex": [1, 1, 2, 2], "ill": [0, 0, 0, 1]})
    words = lab.explore_groups.scene(table).words
    assert "sex under 2: caught 0 of 0 (recall undefined)" in words
    assert words.endswith("there is no gap to measure.")


@pytest.mark.parametrize("rows", [10, 60])
def test_a_full_leak_makes_one_neighbour_perfect(rows):
    scene = lab.explore_leak.scene(own_table(rows))
    for name, position in moves(scene, most=3):
        scene.set(**{name: scene.controls[name].values[position]})
    assert "reported accuracy is 1.000" in scene.set(share=1, k=1)


@pytest.mark.parametrize(
    ("explorer", "table", "options", "message"),
    [
        (lab.explore_threshold, own_table().assign(ripe=[0, 1, 2] * 20), {}, "'ripe' has 3"),
        (lab.explore_threshold, own_table(), {"threshold": "high"}, "must be a number"),
        (lab.explore_threshold, own_table(), {"features": ["votes"]}, "no column 'votes'"),
        (lab.explore_threshold, own_table().assign(width="x"), {}, "'width' holds text"),
        (lab.explore_threshold, own_table(), {"miss_cost": "10"}, "must be a number"),
        (lab.explore_threshold, own_table(), {"miss_cost": 0}, "must be a number"),
        (lab.explore_groups, own_table(), {"threshold": np.nan}, "must be a number"),
        (lab.explore_groups, own_table().assign(mass=np.nan), {}, "'mass' has missing values"),
        (lab.explore_leak, own_table(6), {}, "at least 5 rows of each class"),
        (lab.explore_leak, own_table(), {"k": 50}, "only 45 rows can vote"),
        (lab.explore_leak, own_table(), {"k": 61}, "only 45 rows can vote"),
    ],
)
def test_what_cannot_be_drawn_is_explained(explorer, table, options, message):
    with pytest.raises(Unusable, match=message):
        explorer.scene(table, **options)

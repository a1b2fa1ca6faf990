"""Each claim in 04_evaluation is checked against what the notebook's own cells compute."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import recall_score
from sklearn.model_selection import cross_val_predict

from course_lab import evaluation as lab
from course_lab.evaluation.intervals import gap_interval, interval
from tests.lessons import Lesson

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def lesson():
    return Lesson("04_evaluation")


def cheapest(scene, ratio):
    return int(re.search(r"cheapest threshold is (\d+)", scene.set(ratio=ratio))[1])


def test_the_points_add_up(lesson):
    lesson.says("title", f"{lesson.points()} points")


def test_the_leak_turns_89_into_98(lesson):
    assert lesson.shown["part1-claim"].endswith("98%\n")
    assert set(lesson["records"]["patient"].value_counts()) == {2}
    seen = lesson["held"]["patient"].isin(lesson["stored"]["patient"])
    scene = lab.explore_leak.scene()
    assert seen.mean() == pytest.approx(scene.values["share"], abs=0.02)
    assert "is 0.980." in scene.words
    for k, scores in {1: ("0.892", "1.000"), 15: ("0.904", "0.920")}.items():
        for share, score in enumerate(scores):
            assert f"is {score}." in scene.set(share=share, k=k)
    assert scene.words.endswith("scores 0.900.")
    lesson.says("part1-notice", "the 98% becomes **89%**", "100%")


def test_the_three_sets_share_nobody(lesson):
    sets = [set(lesson[name].index) for name in ("train", "val", "test")]
    assert [len(people) for people in sets] == [2000, 1000, 1000]
    assert len(set.union(*sets)) == 4000


def test_accuracy_hides_the_misses(lesson):
    scores = [float(line.split()[-1]) for line in lesson.shown["part2-baseline"].splitlines()]
    assert scores == [0.9, 0.9, 0.927, 0.926, 0.922, 0.908]
    assert "896 cleared, 4 false alarms, 70 missed, 30 caught" in lesson.shown["part2-confusion"]
    lesson.says("part2-confusion-text", "90% accurate", "Our 93%", "k = 5 to 25")
    lesson.says("part2-rates", r"\frac{30}{30 + 4} \approx 0.88", r"\frac{30}{30 + 70} = 0.30")


def test_the_cheapest_threshold_falls_as_a_miss_costs_more(lesson):
    scene = lab.explore_threshold.scene(lesson["scored"], threshold=8)
    assert "10 × 70 + 4 = 704" in lesson.shown["part2-explore"]
    assert "everybody costs 900, and flagging nobody costs 1,000." in scene.set(ratio=10)
    assert "catches 73 of 100" in scene.set(threshold=2)
    assert "= 427." in scene.words
    assert "= 444." in scene.set(threshold=3)
    assert [cheapest(scene, ratio) for ratio in (1, 10, 50)] == [6, 2, 0]
    lesson.says("part2-predict", "= 704", "costs 1,000", "costs 900")
    lesson.says("part2-notice", "is 6 votes", "**2 votes**, with 3 close behind", "At 50")


def test_the_test_set_is_opened_once(lesson):
    assert "750 cleared, 150 false alarms, 19 missed, 81 caught" in lesson.shown["part2-test"]
    lesson.says("part2-result", "81 of 100", "10 × 19 + 150 = 340", "against 900", "73", "83%")
    _, low, high = gap_interval(interval(73, 100), interval(81, 100))
    assert low < 0 < high
    code = {i: c.source for i, c in lesson.cells.items() if c.cell_type == "code"}
    assert [i for i in code if re.search(r"\btest[.\[]", code[i])] == ["part2-test"]


def test_the_diabetes_scores(lesson):
    assert lesson.shown["part3-data"] == "127 of 442 patients are positive (29%)\n"
    assert lab.compare(lesson["models"], lesson["X"], lesson["y"]).T.to_dict("list") == {
        "flag nobody": ["0.71 ± 0.00", "0.00 ± 0.00"],
        "raw": ["0.75 ± 0.03", "0.25 ± 0.08"],
        "z-scores": ["0.79 ± 0.03", "0.42 ± 0.09"],
    }
    lesson.says("part3-read", "0.71 to 0.75 to 0.79", "spread of 0.03", "finds 0.25", "finds 0.42")


def test_the_age_gap_could_be_luck(lesson):
    caught, older = lesson["fate"] == "caught", lesson["age_group"] == "50 and over"
    assert [(caught[side].sum(), side.sum()) for side in (~older, older)] == [(18, 48), (38, 79)]
    lesson.says("part3-gap", "18 / 48 = 0.375", "38 / 79 = 0.481", "gap of 0.106")
    assert f"of which {lesson['as_wide']} are" in lesson.shown["part3-shuffle"]
    assert "about one in 4\n" in lesson.shown["part3-shuffle"]
    assert np.quantile(abs(lesson["gaps"]), 0.95) == pytest.approx(0.17, abs=0.005)
    found = [lab.clinic_votes(deal).query("worsened == 1")["votes"] >= 8 for deal in range(6)]
    assert any(each[older].mean() < each[~older].mean() for each in found)
    lesson.says("part3-interval", "one time in four", "about 0.17", "turn it round")


def test_what_the_intervals_show(lesson):
    scene = lab.explore_groups.scene(lesson["clinic"], threshold=8)
    assert scene.words.endswith("+0.106, and its interval, -0.071 to +0.270, includes 0.")
    assert lab.explore_groups.scene(threshold=8).words == scene.words
    cuts = scene.controls["cut"].values
    assert [cut for cut in cuts if "leaves out 0" in scene.set(cut=cut)] == [40, 55]
    assert "includes 0" in scene.set(cut=50, times=2)
    low, high = re.search(r"interval, (\S+) to (\S+), leaves out 0", scene.set(times=4)).groups()
    assert float(high) - float(low) == pytest.approx((0.270 + 0.071) / 2, abs=0.01)
    lesson.says("part3-notice", "−0.07 to +0.27", "At 40 and at 55", "Four times would")


def test_a_district_and_its_proxy_carry_the_old_gap(lesson):
    town = lesson["town"]
    assert np.ptp(town.groupby("north")["needed"].mean()) < 0.02
    districts = [town["north"] == north for north in (0, 1)]
    predictions = [
        cross_val_predict(lesson["knn"](15), town[features], town["referred"], cv=5)
        for features in lesson["choices"].values()
    ]
    past, told, proxy, symptoms = (
        [recall_score(town["needed"][here], flags[here]) for here in districts]
        for flags in [town["referred"], *predictions]
    )
    assert past[1] < 0.5
    assert np.ptp(told) > np.ptp(past) + 0.1
    assert np.ptp(proxy) > 0.9 * np.ptp(told)
    assert np.ptp(symptoms) < 0.03
    assert max(symptoms) < 0.75
    assert f"Symptoms, travel, North: {proxy[1]:.2f}" in lesson.shown["part4-models"]


def test_the_marking_table_agrees_with_the_exercises_and_the_explorers(lesson):
    names, clinic = lesson.solved(), lesson["clinic"]
    truth, scores = clinic["worsened"].to_numpy(), clinic["votes"].to_numpy()
    older = (clinic["age"] >= 50).to_numpy().astype(int)
    costs = lab.explore_threshold.scene(lesson["clinic"])
    groups = lab.explore_groups.scene(lesson["clinic"])
    rows = re.findall(r"^\| (\d.*) \|$", lesson.cells["answer-recommendation"].source, re.M)
    assert len(rows) == 7
    for row in rows:
        ratio, threshold, precision, recall, cost, baseline, *by_age = row.split(" | ")
        best = names["best_threshold"](truth, scores, np.arange(15), int(ratio), 1)
        assert best == int(threshold) == cheapest(costs, int(ratio))
        flagged = (scores >= best).astype(int)
        rates = names["precision_recall"](truth, flagged)
        assert [f"{rate:.2f}" for rate in rates] == [precision, recall]
        assert f"= {cost}. Flagging" in costs.set(threshold=best)
        both = re.findall(r"body costs ([\d,]+)", costs.words)
        assert min(int(figure.replace(",", "")) for figure in both) == int(baseline)
        table = lab.errors_by_age(clinic, best)
        for rows_counted, column, marked in zip([truth, 1 - truth], table, by_age, strict=True):
            rates = names["recall_by_group"](rows_counted, flagged, older)
            assert marked == f"{rates[0]:.2f}, {rates[1]:.2f}"
            assert marked == ", ".join(cell[:4] for cell in table[column].iloc[:2])
        assert [span[0] for span in table.loc["95% interval"]] == ["-", "+-"[ratio == "1"]]
    at_four = lab.errors_by_age(clinic, 4).loc["95% interval"]
    assert list(at_four) == ["-0.11 to +0.16", "+0.01 to +0.22"]
    assert "-0.109 to +0.158" in groups.set(threshold=4)
    assert "catches 107 of 127" in costs.set(threshold=4)
    lesson.says("answer-recommendation", "−0.11 to +0.16", "+0.01 to +0.22", "107 of 127")


@pytest.mark.parametrize(
    "container", [tuple, list, np.array, lambda pair: pd.Series(pair, ["precision", "recall"])]
)
def test_recall_by_group_takes_the_pair_in_any_container(lesson, container):
    names = lesson.solved()
    pair = names["precision_recall"]
    names["precision_recall"] = lambda *given: container(pair(*given))
    assert names["recall_by_group"](*np.array([[1, 1], [1, 0], [7, 7]])) == {7: 0.5}


def test_the_examples_in_the_exercises(lesson):
    names, a = lesson.solved(), np.array
    assert names["precision_recall"](a([1, 1, 1, 1, 0]), a([1, 0, 0, 0, 1])) == (0.5, 0.25)
    assert names["best_threshold"](a([0, 1, 0, 1]), a([1, 2, 4, 6]), a([6, 1, 2]), 10, 1) == 2
    by_group = names["recall_by_group"](a([1, 1, 1, 0]), a([1, 1, 0, 1]), a(list("babc")))
    assert by_group == {"a": 1.0, "b": 0.5, "c": 0.0}
    lesson.says("ask-precision-recall", "`(0.5, 0.25)`")
    lesson.says("ask-best-threshold", "the best is `2`")
    lesson.says("ask-recall-by-group", '{"a": 1.0, "b": 0.5, "c": 0.0}')

"""Each claim in 04_evaluation is checked against what the notebook's own cells compute."""

import re

import numpy as np
import pytest
from sklearn.metrics import recall_score

from course_lab import evaluation as lab
from course_lab.evaluation.groups import gap_interval, interval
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
    assert lesson["seen"].mean() > 0.7
    scene = lab.explore_leak.scene()
    assert "is 1.000, against 0.892 with no leak" in scene.set(share=1, k=1)
    assert "is 0.920, against 0.904 with no leak" in scene.set(k=15)
    assert scene.words.endswith("scores 0.900.")
    lesson.says("part1-notice", "the 98% becomes **89%**", "100%")


def test_the_three_sets_share_nobody(lesson):
    sets = [set(lesson[name].index) for name in ("train", "val", "test")]
    assert [len(people) for people in sets] == [2000, 1000, 1000]
    assert len(set.union(*sets)) == 4000


def test_accuracy_hides_the_misses(lesson):
    assert re.findall(r"(\d+) right", lesson.shown["part2-baseline"]) == ["900", "926"]
    assert "896 cleared, 4 false alarms, 70 missed, 30 caught" in lesson.shown["part2-confusion"]
    lesson.says("part2-confusion-text", "90% accurate", "Our 93%")
    lesson.says("part2-rates", r"\frac{30}{30 + 4} \approx 0.88", r"\frac{30}{30 + 70} = 0.30")


def test_the_cheapest_threshold_falls_as_a_miss_costs_more(lesson):
    scene = lab.explore_threshold.scene(lesson["scored"], threshold=8)
    assert "10 × 70 + 4 = 704" in scene.set(ratio=10)
    assert "catches 73 of 100" in scene.set(threshold=2)
    assert "= 427." in scene.words
    assert "= 444." in scene.set(threshold=3)
    assert [cheapest(scene, ratio) for ratio in (1, 10, 50)] == [6, 2, 0]
    lesson.says("part2-predict", "= 704")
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
    # Accuracy and recall, each with its spread.
    assert {name: list(row.round(2)) for name, row in lesson["rows"].items()} == {
        "flag nobody": [0.71, 0, 0, 0],
        "raw": [0.75, 0.03, 0.25, 0.08],
        "z-scores": [0.79, 0.03, 0.42, 0.09],
    }
    lesson.says("part3-read", "0.71, 0.75 and 0.79", "about 0.03", "finds 0.25", "finds 0.42")


def test_the_age_gap_could_be_luck(lesson):
    caught, older = lesson["fate"] == "caught", lesson["older"]
    assert [(caught[side].sum(), side.sum()) for side in (~older, older)] == [(18, 48), (38, 79)]
    lesson.says("part3-gap", "18 / 48 = 0.375", "38 / 79 = 0.481", "gap of 0.106")
    as_wide = int(re.search(r"of which (\d+)", lesson.shown["part3-shuffle"])[1])
    assert round(2000 / as_wide) == 4
    gaps = [float(line.split()[-1]) for line in lesson.shown["part3-other-deals"].splitlines()]
    assert gaps[2] == 0.106
    assert min(gaps) < 0
    lesson.says("part3-luck", "one time in four", "ours was number 2")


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
    past, told, proxy, symptoms = (
        [recall_score(town["needed"][here], flags[here]) for here in districts]
        for flags in lesson["flags"].values()
    )
    assert past[1] < 0.5
    assert np.ptp(told) > np.ptp(past) + 0.1
    assert np.ptp(proxy) > 0.9 * np.ptp(told)
    assert np.ptp(symptoms) < 0.03
    assert max(symptoms) < 0.75
    assert f"Symptoms, travel, North: {proxy[1]:.2f}" in lesson.shown["part4-models"]


def test_the_marking_table_agrees_with_the_exercises_and_the_explorers(lesson):
    snippet = lesson.cells["part4-own"].source.split("```")[1].removeprefix("python")
    *steps, result = snippet.strip().splitlines()
    costs = lab.explore_threshold.scene(lesson["clinic"])
    groups = lab.explore_groups.scene(lesson["clinic"])
    rows = re.findall(r"^\| (\d.*) \|$", lesson.cells["answer-recommendation"].source, re.M)
    assert len(rows) == 7
    for row in rows:
        ratio, threshold, precision, recall, cost, baseline, under, over = row.split(" | ")
        names = lesson.solved()
        exec("\n".join(steps).replace("miss_cost=2", f"miss_cost={ratio}"), names)
        best, rates, by_age = eval(result, names)
        assert best == int(threshold) == cheapest(costs, int(ratio))
        figures = [*rates, by_age["under 50"], by_age["50 and over"]]
        assert [f"{figure:.2f}" for figure in figures] == [precision, recall, under, over]
        assert f"= {cost}. The baseline" in costs.set(threshold=best)
        assert f"costs {baseline}." in costs.words
        assert groups.set(threshold=best).endswith("includes 0.")
    assert "-0.109 to +0.158" in groups.set(threshold=4)
    assert "catches 107 of 127" in costs.set(threshold=4)
    lesson.says("answer-recommendation", "−0.11 to +0.16", "107 of 127")


def test_the_examples_in_the_exercises(lesson):
    names, a = lesson.solved(), np.array
    assert names["precision_recall"](a([1, 1, 1, 1, 0]), a([1, 0, 0, 0, 1])) == (0.5, 0.25)
    assert names["best_threshold"](a([0, 1, 0, 1]), a([1, 2, 4, 6]), a([6, 1, 2]), 10, 1) == 2
    by_group = names["recall_by_group"](a([1, 1, 1, 0]), a([1, 1, 0, 1]), a(list("babc")))
    assert by_group == {"a": 1.0, "b": 0.5, "c": 0.0}
    lesson.says("ask-precision-recall", "`(0.5, 0.25)`")
    lesson.says("ask-best-threshold", "the best is `2`")
    lesson.says("ask-recall-by-group", '{"a": 1.0, "b": 0.5, "c": 0.0}')

"""Each claim in 03_choosing_k is checked against what the notebook's own cells compute."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lab import choosing_k as lab
from tests.lessons import Lesson

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def lesson():
    return Lesson("03_choosing_k")


@pytest.fixture(scope="module")
def sweep(lesson):
    """(mean, worst fold, best fold), as the validation explorer words them."""
    scene = lab.explore_validation.scene(lesson["train"])

    def read(k, scaling="z-score", weights="equal"):
        words = scene.set(k=k, scaling=scaling, weights=weights)
        return [float(number) for number in re.findall(r"\d\.\d{3}", words)[:3]]

    return read


def students_model(lesson, k):
    students = lesson["students"]
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(k))
    return model.fit(students[["attendance", "days"]].to_numpy(), students["outcome"])


def test_the_points_add_up(lesson):
    lesson.says("title", f"{lesson.points()} points")


def test_the_global_rule_misses_a_pocket(lesson):
    students, flagged = lesson["students"], lesson["flagged"]
    withdrew = students["outcome"] == "withdrew"
    missed = students[withdrew & ~flagged]
    found = (withdrew & flagged).sum()
    lesson.says("part1", f"{len(students)} past students")
    lesson.says("part1-notice", f"finds {found} of the {withdrew.sum()}", f"misses {len(missed)}")
    pocket = missed.query("attendance > 0.7 and days > 14")
    assert len(pocket) > len(missed) / 2
    assert (students["attendance"] <= pocket["attendance"].max()).mean() > 0.9


def test_the_trace(lesson):
    trace = lesson["trace"].round(3)
    assert list(trace["raw"]) == [1.001, 3.000, 7.000, 17.000, 2.030]
    assert list(trace["scaled"]) == [0.510, 0.361, 0.860, 1.972, 3.506]
    assert list(lesson["z"].loc["B"]) == pytest.approx([-0.2, -0.7])
    lesson.says("part2-measure", "(−0.2, −0.7)", "0.361")


@pytest.mark.parametrize(
    ("k", "scaling", "order", "ending"),
    [
        (1, "z-score", "B", "Prediction: withdrew."),
        (3, "z-score", "BAC", "1 for stayed, 2 for withdrew. Prediction: withdrew."),
        (5, "z-score", "BACDE", "1 for stayed, 4 for withdrew. Prediction: withdrew."),
        (1, "raw", "A", "Prediction: stayed."),
        (2, "raw", "AE", "tie."),
    ],
)
def test_who_votes_on_mira(lesson, k, scaling, order, ending):
    words = lab.explore_trace.scene().set(k=k, scaling=scaling)
    gaps = lesson["trace"]["raw" if scaling == "raw" else "scaled"]
    assert ", ".join(f"{name} ({gaps[name]:.3f})" for name in order) + "." in words
    assert words.endswith(ending)


def test_the_pocket_survives_a_small_k_and_not_a_large_one(lesson):
    pocket = lesson["students"].query("attendance > 0.7 and days > 14 and outcome == 'withdrew'")
    pocket = pocket[["attendance", "days"]].to_numpy()
    assert (students_model(lesson, 5).predict(pocket) == "withdrew").mean() > 0.9
    assert set(students_model(lesson, 51).predict(pocket)) == {"stayed"}
    band = lesson["students"].loc[lesson["flagged"], ["attendance", "days"]].to_numpy()
    assert (students_model(lesson, 51).predict(band) == "withdrew").mean() > 0.85
    lesson.says("part3-notice", "At **k = 5**", "By **k = 51**")


def test_a_flipped_label_takes_a_territory_and_is_then_outvoted(lesson):
    scene = lab.explore_regions.scene()
    assert re.search(r"changed 2\.[89]\d% of the map", scene.set(k=1, state="flipped"))
    for k in (5, 51):
        assert "changed nothing on the map" in scene.set(k=k)
    assert [k for k in range(1, 6) if "tied" in scene.set(k=k)] == [2, 4]
    lesson.says("part3-notice", "nearly 3%")
    lesson.says("ask-q-everyone-votes", f"stops at {max(scene.controls['k'].values)}.")


def test_the_240_say_that_mira_stays(lesson):
    for k in lab.explore_regions.scene().controls["k"].values:
        stayed = students_model(lesson, k).predict_proba([[0.70, 5]])[0, 0]
        assert stayed == 1 if k <= 5 else stayed > 0.5
    lesson.says("part6-mira", "five nearest neighbours all stayed", "at every k")


def test_where_the_weighted_vote_turns(lesson):
    scene = lab.explore_weights.scene()
    for nearest, power, winner in [
        (0.5, 0, "stayed"),
        (0.5, 1, "stayed"),
        (0.35, 1, "stayed"),
        (0.3, 1, "withdrew"),
        (0.5, 2, "withdrew"),
    ]:
        assert scene.set(nearest=nearest, power=power).endswith(f"Prediction: {winner}.")
    lesson.says("part4", f"= {1 / 1.0 + 1 / 1.2 + 1 / 1.4 + 1 / 1.6:.2f}")
    lesson.says("part4-notice", "between distances 0.35 and 0.30", "raise p to 2")


def test_k_of_one_is_perfect_on_its_own_rows_even_with_random_labels(lesson):
    assert lesson.shown["part5-own-rows"] == "426 right out of 426\n"
    X, coins = lesson["X"], np.random.RandomState(0).randint(2, size=426)
    assert KNeighborsClassifier(1).fit(X, coins).score(X, coins) == 1


def test_the_cross_validated_scores(lesson):
    scores = lesson["scores"]
    assert list(scores.mean().round(2)) == [0.63, 0.92, 0.93, 0.97]
    assert list(scores["raw, k = 5"].agg(["min", "max"]).round(2)) == [0.89, 0.98]
    lesson.says("part5-predict", "scores 0.92", "0.93 to 0.97", "'s 0.63", "0.89 to 0.98")


def test_the_explorer_shows_the_notebooks_own_folds(lesson, sweep):
    for name, scaling in [("raw, k = 5", "raw"), ("z-scores, k = 5", "z-score")]:
        assert sweep(5, scaling) == list(
            lesson["scores"][name].agg(["mean", "min", "max"]).round(3)
        )
    assert lab.explore_validation.scene().words in lesson.shown["part5-explore"]


def test_scaling_matters_and_k_and_weights_hardly_do(lesson, sweep):
    for k in (1, 3, 5, 7, 9):
        raw, z, min_max = (sweep(k, scaling)[0] for scaling in ("raw", "z-score", "min–max"))
        assert [round(100 * (mean - raw)) in (3, 4, 5) for mean in (z, min_max)] == [True, True]
        assert abs(z - min_max) < 0.01
        assert abs(sweep(k, weights="1/distance")[0] - z) < 0.005
    stretch = np.array([sweep(k) for k in (3, 5, 7)])
    assert set(stretch[:, 0].round(2)) == {0.97}
    assert np.ptp(stretch[:, 0]) < (stretch[:, 2] - stretch[:, 1]).min()
    assert round(sweep(15)[0], 2) == 0.95
    assert max(lab.explore_validation.scene().controls["k"].values, key=sweep) == 5
    lesson.says("part5-notice", "about 0.95 by k = 15", "z-score curve peaks")
    assert sweep(151)[0] < 0.9 < sweep(151, weights="1/distance")[0]
    lesson.says(
        "part5-notice", "three to five percentage points", "k = 3, 5 and 7 all score about 0.97"
    )


def test_the_test_set_is_opened_once(lesson):
    results, folds = lesson["results"], lesson["scores"]["z-scores, k = 5"]
    right = results.query("diagnosis == predicted")["diagnosis"].value_counts()
    benign = (results["diagnosis"] == "benign").sum()
    assert right.sum() / len(results) < folds.min()
    assert round((right.sum() + 5) / len(results), 2) == 0.97
    lesson.says(
        "part5-result",
        f"{right['benign']} + {right['malignant']} = {right.sum()} of the {len(results)} right",
        f"or {right.sum() / len(results):.2f}",
        f"{benign}, or {benign / len(results):.2f}",
        f"from {folds.min():.3f} to {folds.max():.3f}",
        "five more right answers",
    )
    code = {i: c.source for i, c in lesson.cells.items() if c.cell_type == "code"}
    assert [i for i in code if re.search(r"\btest[.\[]", code[i])] == ["part5-test"]


def test_the_figures_in_the_marking_scheme(lesson, sweep):
    assert sweep(5, "min–max") == [0.974, 0.965, 0.977]
    assert sweep(5, "z-score") == [0.972, 0.965, 0.977]
    lesson.says("answer-defend-the-choice", "0.974", "0.972", "0.965 to 0.977", "0.94")


def test_percentages_tie_and_per_mille_rules(lesson):
    scene = lab.explore_units.scene()
    assert "0.01% of a typical" in scene.set(full=1)
    words = scene.set(full=100)
    assert "SD is 10.3 for attendance and 9.96 for days, so attendance makes up 51." in words
    assert "days from 2.3 to 8.2" in words
    words = scene.set(full=1000)
    assert re.search(r"99\.\d+% of a typical", words)
    assert "days from 0.6 to 23.6" in words
    assert "700" in [tick.get_text() for tick in scene.figure.axes[0].texts]
    lesson.says("part6-units", "both SDs are now about 10", "over three weeks", "99%")


def test_the_quick_checks_keys(lesson):
    keys = lesson.solved()
    assert keys["q_new_case"] == round(np.hypot((0.80 - 0.70) / 0.10, (25 - 5) / 10), 2)
    anywhere = np.random.RandomState(0).uniform([0, 0], [1, 40], (50, 2))
    assert set(students_model(lesson, 240).predict(anywhere)) == {"stayed"}
    lesson.says("ask-q-everyone-votes", f"**{keys['q_everyone_votes']}.** It would be one colour")
    X, y = StandardScaler().fit_transform(lesson["X"]), lesson["y"]
    assert KNeighborsClassifier(25, weights="distance").fit(X, y).score(X, y) == 1
    lesson.says("ask-q-own-rows", f"**{keys['q_own_rows']}.** Exactly 1")


def test_the_example_of_validation_accuracy(lesson):
    text = lesson.cells["ask-validation-accuracy"].source
    sets = [np.array(eval(cell)) for cell in re.findall(r"\| `(.+?)`", text)]
    assert lesson.solved()["validation_accuracy"](*sets, 1) == 1
    assert KNeighborsClassifier(1).fit(*sets[:2]).score(*sets[2:]) == 0


@pytest.mark.parametrize("container", [float, np.atleast_1d, pd.Series, lambda x: (x,)])
def test_choose_k_takes_accuracies_in_any_container(lesson, container):
    names = lesson.solved()
    names["validation_accuracy"] = lambda *given: container({9: 0.8, 1: 0.7, 5: 0.85}[given[-1]])
    assert names["choose_k"](None, None, None, None, np.array([9, 1, 5])) == 5


def test_the_examples_of_weighted_vote(lesson):
    weighted_vote = lesson.solved()["weighted_vote"]
    text = lesson.cells["ask-weighted-vote"].source
    examples = re.findall(r"\| `(\[.+?\])` \| `(.+?)` \| `(.+?)` \|", text)
    assert len(examples) == 3
    for example in examples:
        labels, distances, result = map(eval, example)
        assert weighted_vote(np.array(labels), np.array(distances)) == result

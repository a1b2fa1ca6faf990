"""The explorers of 05_limits say what their pictures show, and explain what they cannot draw."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import zscore

from course_lab import limits as lab
from course_lab.tables import Unusable
from tests.explorers import moves, own_table

EXPLORERS = [lab.explore_dimensions, lab.explore_models, lab.explore_encoding]
SCORERS = EXPLORERS[:2]

pytestmark = pytest.mark.filterwarnings("error")


def drawn(scene, label):
    """The points of the first line in the picture that has this label."""
    lines = [line for axes in scene.figure.axes for line in axes.lines]
    return next(line.get_xydata() for line in lines if line.get_label().startswith(label))


def test_dimensions_gives_the_distances_in_a_students_table():
    table = own_table()
    z = zscore(table[["width", "mass"]].to_numpy())
    distances = cdist(z[:1], z[1:])
    scene = lab.explore_dimensions.scene(table)
    assert f"the contrast is {np.ptp(distances) / distances.min():,.2f}." in scene.words
    assert scene.figure.axes[0].patches[0].get_data().values.sum() == len(table) - 1


def test_dimensions_draws_what_it_says_and_keeps_later_steps_hidden():
    scene = lab.explore_dimensions.scene(own_table())
    for step, added in enumerate(scene.controls["added"].values):
        words, curve = scene.set(added=added), drawn(scene, "k-NN")
        assert len(curve) == step + 1
        assert f"Irrelevant ones: {added}." in words
        assert f"Accuracy is {curve[-1, 1]:.2f}" in words
        near, far = drawn(scene, "nearest")[0, 0], drawn(scene, "farthest")[0, 0]
        assert f"is {near:.3g} away and the farthest {far:.3g}" in words


def test_dimensions_gives_no_contrast_for_a_row_with_a_twin():
    table = pd.concat([own_table().head(1), own_table()])
    assert "twin at distance 0" in lab.explore_dimensions.scene(table).words


def test_dimensions_samples_a_long_table_says_so_and_keeps_a_rare_class():
    table = own_table(5000).assign(ripe=["no"] * 4995 + ["yes"] * 5)
    words = lab.explore_dimensions.scene(table).words
    assert "a sample of 405 rows" in words and "baseline of 0.99" in words


def test_dimensions_takes_the_wines_other_columns():
    assert "Real columns: 1." in lab.explore_dimensions.scene(features=["hue"]).words
    assert "Real columns: 13." in lab.explore_dimensions.scene(lab.wines()).words


def test_models_draws_as_many_rows_as_it_says():
    scene = lab.explore_models.scene(own_table())
    for size in scene.controls["size"].values:
        assert f"Trained on {size} rows and scored on 20 others" in scene.set(size=size)
        assert len(drawn(scene, "no")) + len(drawn(scene, "yes")) == size


def test_models_names_the_leader_only_when_the_lead_is_beyond_luck():
    x, y = np.random.RandomState(0).rand(2, 900)
    straight = lab.explore_models.scene(pd.DataFrame({"x": x, "y": y, "up": x > y}), k=9)
    assert "The SVM leads" in straight.set(size=10)
    assert "too close to call" in straight.set(size=600)
    for size in straight.controls["size"].values:
        knn, svm, _, lead, _ = map(float, re.findall(r"\d\.\d\d", straight.set(size=size)))
        assert lead == pytest.approx(abs(knn - svm))


def test_encoding_rings_the_rows_that_it_counts():
    scene = lab.explore_encoding.scene()
    for encoding in scene.controls["encoding"].values:
        for code in range(1, 6):
            words = scene.set(encoding=encoding, code=code)
            texts = scene.figure.axes[0].texts
            lanes = {text.get_position()[1]: text.get_text().split(" = ")[0] for text in texts}
            assert lanes[code] == lanes[round(drawn(scene, "new row")[0, 1])] == "counselling"
            ringed = pd.Series(drawn(scene, "neighbour")[:, 1].round()).map(lanes).value_counts()
            by_type, vote = words.split("neighbours vote")
            said = {name: int(n) for n, name in re.findall(r"(\d+) for ([^,.]+)", by_type)}
            assert ringed.to_dict() == said and ringed.sum() == 15
            missed = drawn(scene, "missed").tolist()
            votes = sum(spot in missed for spot in drawn(scene, "neighbour").tolist())
            assert f"{votes} for missed" in vote


def test_encoding_names_the_only_other_type_that_the_slider_renumbers():
    scene = lab.explore_encoding.scene()
    assert "200 visits, a sample" in scene.figure.axes[0].get_title("left")
    assert "swapped" not in scene.words
    assert "swapped codes with vaccine" in scene.set(code=5)
    lanes = [text.get_text() for text in scene.figure.axes[0].texts]
    assert [int(lane[-1]) for lane in lanes] == [1, 5, 3, 4, 2]


def test_encoding_finds_the_neighbours_in_a_students_table():
    table = pd.DataFrame(
        {"a": [0, 10, 200, 4], "b": [1, 0, 0, 0], "mode": ["bus", "car", "walk", "car"]}
    )
    scene = lab.explore_encoding.scene(table, k=1)
    assert scene.words == "The new row's mode is car. The neighbours, by mode: 1 for bus."
    assert scene.set(encoding="z-scores, one-hot").endswith("1 for car.")
    table.insert(2, "late", ["yes", "no", "no", "no"])
    voting = lab.explore_encoding.scene(table, k=1, outcome="late")
    assert voting.words.endswith("Prediction: yes.")
    assert voting.set(encoding="z-scores, one-hot").endswith("Prediction: no.")


@pytest.mark.parametrize("explorer", EXPLORERS)
def test_a_small_table_with_five_classes_and_repeated_rows_works(explorer):
    table = pd.DataFrame({"a": [0] * 24 + [1], "b": [1] + [0] * 24, "c": list("vwxyz") * 5})
    scene = explorer.scene(table)
    for name, position in moves(scene):
        assert "nan" not in scene.set(**{name: scene.controls[name].values[position]})


@pytest.mark.parametrize("explorer", EXPLORERS)
@pytest.mark.parametrize(
    ("table", "k", "message"),
    [
        (own_table().assign(mass=np.nan), 5, "'mass' has missing values"),
        (own_table().assign(mass="heavy"), 5, "'mass' holds text"),
        (own_table(), 61, r"k is 61, but only \d+ rows can vote"),
        (own_table(), 60, r"k is 60, but only \d+ rows can vote"),
        (own_table(), 0, "whole number from 1 up"),
    ],
)
def test_bad_input_gets_a_plain_message(explorer, table, k, message):
    with pytest.raises(Unusable, match=message):
        explorer.scene(table, k=k)


@pytest.mark.parametrize("explorer", EXPLORERS)
def test_the_largest_k_that_the_message_offers_works(explorer):
    with pytest.raises(Unusable) as refusal:
        explorer.scene(own_table(23), k=23)
    largest = int(re.search(r"from 1 to (\d+)", str(refusal.value))[1])
    assert "nan" not in explorer.scene(own_table(23), k=largest).words


@pytest.mark.parametrize("explorer", SCORERS)
def test_a_class_too_small_to_score_is_named(explorer):
    with pytest.raises(Unusable, match="at least 5 rows of each class, and ripe = odd has 2"):
        explorer.scene(own_table().assign(ripe=["yes"] * 58 + ["odd"] * 2))

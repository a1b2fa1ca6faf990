"""The explorers of 03_choosing_k agree with scikit-learn, and explain what they cannot draw."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from course_lab import choosing_k as lab
from course_lab import votes
from course_lab.tables import Unusable
from tests.explorers import moves, own_table

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_voting_for_every_k_at_once_matches_scikit_learn(weights):
    random = np.random.RandomState(0)
    X, y = random.normal(size=(80, 3)), random.randint(3, size=80)
    # Rows 40 to 49 are on both sides, so some distances are zero.
    sets, ks = (X[:50], y[:50], X[40:], y[40:]), [1, 2, 3, 4, 9, 50]
    models = [KNeighborsClassifier(k, weights=weights).fit(*sets[:2]) for k in ks]
    assert list(votes.accuracy_by_k(*sets, ks)[weights]) == [m.score(*sets[2:]) for m in models]


def test_the_sweep_of_an_own_table_matches_cross_validation():
    table = own_table()
    model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(7, weights="distance"))
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = cross_val_score(model, table[["width", "mass"]], table["ripe"], cv=folds)
    words = lab.explore_validation.scene(table).set(k=7, scaling="min–max", weights="1/distance")
    assert f"accuracy is {scores.mean():.3f}" in words
    assert f"from {scores.min():.3f} to {scores.max():.3f}" in words


def test_the_map_and_its_words_match_scikit_learn():
    table = own_table()
    scene = lab.explore_regions.scene(table, k=5)
    axes = scene.figure.axes[0]
    spots = np.random.RandomState(0).uniform(
        *zip(axes.get_xlim(), axes.get_ylim(), strict=True), (4000, 2)
    )
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    ripe = model.fit(table[["width", "mass"]].to_numpy(), table["ripe"]).predict(spots) == "yes"
    assert int(re.search(r"yes on (\d+)%", scene.words)[1]) == pytest.approx(
        100 * ripe.mean(), abs=2
    )
    pixels = np.asarray(scene.canvas.buffer_rgba())[::-1]
    across, up = axes.transData.transform(spots).astype(int).T
    reddish = pixels[up, across, 0] > pixels[up, across, 2]
    assert (reddish == ripe).mean() > 0.96


def test_three_classes_can_tie_at_an_odd_k():
    iris = load_iris(as_frame=True).frame
    words = lab.explore_regions.scene(iris, k=3).words
    assert "target = 0 on" in words
    assert "The vote is tied" in words


def test_each_neighbours_share_follows_the_formula():
    scene = lab.explore_weights.scene()
    weights = np.array([0.25, 1.0, 1.2, 1.4, 1.6]) ** -1.5
    assert f"withdrew holds {weights[0] / weights.sum():.1%}" in scene.set(nearest=0.25, power=1.5)
    assert "withdrew holds 100.0%" in scene.set(nearest=0)
    assert "withdrew holds 20.0%" in scene.set(power=0)


@pytest.mark.parametrize(
    ("explorer", "table"),
    [
        (lab.explore_regions, pd.DataFrame({"a": [1, 2, 3], "b": [1, 1, 2], "c": list("xyx")})),
        (lab.explore_regions, own_table().round(-1).assign(width=[0, 1] * 30)),
        (lab.explore_validation, own_table(10)),
        (lab.explore_validation, own_table().assign(rare=[1] + [0] * 59).iloc[:, [0, 3, 2]]),
    ],
    ids=["three rows", "many duplicates", "ten rows", "constant within a fold"],
)
def test_awkward_tables_are_drawn(explorer, table):
    scene = explorer.scene(table)
    for name, position in moves(scene, most=4):
        assert "nan" not in scene.set(**{name: scene.controls[name].values[position]})


@pytest.mark.parametrize(
    ("explorer", "table", "k", "message"),
    [
        (lab.explore_regions, own_table(), 61, "only 60 rows"),
        (lab.explore_regions, own_table(400), 350, "a k of up to 301"),
        (lab.explore_validation, own_table(), 55, "only 48 rows can vote"),
        (
            lab.explore_validation,
            own_table(8),
            1,
            "at least 5 rows of each class, and ripe = no has 4",
        ),
        (lab.explore_validation, own_table().assign(width="wide"), 1, "'width' holds text"),
        (lab.explore_validation, own_table().assign(mass=np.nan), 1, "'mass' has missing values"),
    ],
)
def test_what_cannot_be_drawn_is_explained(explorer, table, k, message):
    with pytest.raises(Unusable, match=message):
        explorer.scene(table, k=k)

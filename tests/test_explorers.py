"""What every explorer of every lesson promises, and what it says of a table it cannot draw."""

import base64
import io

import nbclient
import nbformat
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from course_lab import pictures, style, tables, widgets
from course_lab.neighbours import explore_neighbours, plot_vote
from tests.explorers import every_explorer, moves, own_table, takes_a_table

EXPLORERS = every_explorer()
TAKE_TABLES = [name for name, explorer in EXPLORERS.items() if takes_a_table(explorer)]
GOOD = own_table()

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def shown(monkeypatch):
    """The forms of each output displayed."""
    outputs = []
    monkeypatch.setattr(pictures, "display", lambda forms, **_: outputs.append(forms))
    return outputs


def frames(scene):
    """Work each control through its widget, and return the frames that each one gave."""
    panel, seen = widgets.Panel(scene), {name: [] for name in scene.controls}
    for name, position in moves(scene, most=4):
        panel.controls[name].index = position
        seen[name].append((bytes(panel.image.value), panel.words.value))
    widgets.close(panel.box)
    return seen


@pytest.mark.parametrize("name", EXPLORERS)
def test_each_control_changes_the_picture_and_leaves_no_trace(name):
    scene = EXPLORERS[name].scene()
    start = scene.png()
    for control, seen in frames(scene).items():
        assert len({png for png, _ in seen}) > 1, control
        assert seen[-1][0] == start, control


@pytest.mark.parametrize("name", EXPLORERS)
def test_without_a_kernel_there_is_a_small_still_picture_with_words(name, shown):
    EXPLORERS[name]()
    picture, words = shown
    png = base64.b64decode(picture["image/png"])
    assert len(png) < 60_000
    assert Image.open(io.BytesIO(png)).convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)
    assert len(picture["text/plain"]) > 30 and len(words["text/plain"]) > 30


@pytest.mark.filterwarnings("default")
def test_a_kernel_gives_widgets_to_a_student_and_a_still_picture_to_validate():
    cells = [
        "from course_lab import neighbours as lab\nlab.explore_neighbours()",
        "import os\nos.environ['NBGRADER_EXECUTION'] = 'validate'\nlab.explore_neighbours()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    (live,), (still, words) = (cell.outputs for cell in nbclient.execute(notebook).cells)
    assert {"application/vnd.jupyter.widget-view+json", "image/png"} < set(live.data)
    assert set(still.data) == {"image/png", "text/plain"}
    assert "scatter plot" in still.metadata["image/png"]["alt"]
    assert "Prediction: ICU" in words.data["text/plain"]


@pytest.mark.parametrize("name", TAKE_TABLES)
def test_a_students_table_is_drawn_and_left_unchanged(name):
    table = own_table().set_axis(range(500, 440, -1))
    before = table.copy()
    assert all(frames(EXPLORERS[name].scene(table)).values())
    pd.testing.assert_frame_equal(table, before)


BAD_TABLES = [
    (
        GOOD.assign(width=GOOD["width"].mask(GOOD.index < 2)),
        "'width' has missing values in 2 of 60",
    ),
    (GOOD.assign(ripe=GOOD["ripe"].mask(GOOD.index < 1)), "'ripe' has missing values in 1 of 60"),
    (GOOD.assign(width=GOOD["width"].astype(str)), "'width' holds text"),
    (GOOD.assign(width=3), "'width' is the same in every row"),
    (GOOD.assign(width=GOOD["width"].mask(GOOD.index < 1, np.inf)), "infinite"),
    (GOOD.assign(ripe="yes"), "'ripe' has 1."),
    (GOOD.assign(ripe=range(60)), "'ripe' has 60."),
    (GOOD.head(2), "at least 3 rows"),
    (GOOD[["ripe"]], "check the sep="),
    (GOOD.set_axis(["size", "size", "ripe"], axis=1), "2 columns are called 'size'"),
    (own_table(tables.MAX_ROWS + 1), "takes up to 20,000"),
    (GOOD.to_numpy(), "needs a pandas DataFrame"),
]


@pytest.mark.parametrize("name", TAKE_TABLES)
def test_a_table_that_cannot_be_drawn_gets_one_plain_message(name, shown):
    for table, cause in BAD_TABLES:
        EXPLORERS[name](table)
        assert cause in shown.pop()["text/plain"]
        assert not shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"k": 61}, "k is 61, but there are only 60 rows"),
        ({"k": 0}, "whole number from 1 up"),
        ({"k": 2.5}, "whole number from 1 up"),
        ({"features": ["Width", "mass"]}, "no column 'Width'. The columns are 'width', 'mass'"),
        ({"features": "mass"}, "needs 2 different feature columns"),
        ({"features": ["mass", "mass"]}, "needs 2 different feature columns"),
        ({"features": ["mass", "ripe"]}, "'ripe' is the label"),
        ({"features": [GOOD["width"], GOOD["mass"]]}, "Give columns by name"),
        ({"features": GOOD[["width", "mass"]]}, "Give columns by name"),
        ({"label": GOOD["ripe"]}, "Give columns by name"),
        ({"label": "colour"}, "no column 'colour'"),
        ({"new": (1, 2, 3)}, "two numbers, for width and mass"),
        ({"new": ("7", np.nan)}, "two numbers"),
    ],
)
def test_a_bad_argument_gets_one_plain_message(arguments, cause, shown):
    explore_neighbours(GOOD, **arguments)
    (message,) = shown
    assert cause in message["text/plain"]


def test_a_still_picture_gives_a_plain_message_too(shown):
    plot_vote(GOOD, new=(7, 150), k=100)
    assert "only 60 rows" in shown[0]["text/plain"]


AWKWARD = {
    "three rows": pd.DataFrame({"a": [0, 1, 2], "b": [0, 1, 2], "c": [True, False, True]}),
    "repeated rows": pd.DataFrame({0: [0] * 30 + [1, -1], 1: [0] * 30 + [1, -1], 2: [0, 1] * 16}),
    "extreme scales": GOOD.assign(width=GOOD["width"] * 1e-12, mass=GOOD["mass"] * 1e15),
    "nullable types": GOOD.round().convert_dtypes(),
}


@pytest.mark.parametrize("name", [n for n in TAKE_TABLES if n.startswith(("neighb", "scaling"))])
def test_awkward_tables_are_drawn(name):
    for table in AWKWARD.values():
        for seen in frames(EXPLORERS[name].scene(table)).values():
            assert not any("nan" in words for _, words in seen)


def test_a_tied_vote_is_called_a_tie():
    scene = explore_neighbours.scene(AWKWARD["three rows"], k=2, new=(0, 0))
    assert "1 for False, 1 for True. The vote is a tie." in scene.words


def test_a_students_names_stay_text(shown):
    table = GOOD.rename(columns={"mass": r"$\oops$"}).replace({"yes": "a<img src=x>", "no": "b<b>"})
    panel = widgets.Panel(explore_neighbours.scene(table, k=60))
    explore_neighbours(table, k=60)
    for page in (panel.words.value, shown[1]["text/html"]):
        assert "a&lt;img src=x&gt;" in page and "<img" not in page


def test_each_class_has_its_own_colour_and_shape():
    colours, shapes = zip(*style.CLASSES, strict=True)
    assert len(set(colours)) == len(set(shapes)) == len(style.CLASSES)

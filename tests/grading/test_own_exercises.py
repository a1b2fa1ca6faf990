"""An instructor's ordinary asserts mean the same to the judge as they do in one kernel."""

import re
from collections import Counter, namedtuple
from fractions import Fraction

import nbformat
import numpy as np
import pandas as pd
import pytest

from course_grader.sandbox import wire
from tests.courses import ROOT, Folder, answer, hidden, insert_after, lesson

CELLS = [
    lesson("imports", "import numpy as np\nimport pandas as pd"),
    lesson("data", "table = pd.read_csv('data.csv')\nlimits = [1]\nlimits"),
    lesson("changes-it", "limits.append(2)\nnp.random.seed(3)\nnoise = np.random.rand()\nlimits"),
    lesson("helper", "def close(a, b):\n    return abs(a - b) < 1e-9"),
    answer("extra", "table['y'] = table['x'] * 2\nseen = limits + [noise]"),
    lesson("uses-it", "columns = list(table)\nprint('columns:', columns)"),
    hidden(
        "extra",
        "assert columns == ['x', 'y'] and table.y.tolist() == [2, 4]\nassert seen == [1, 2, noise]",
        1,
    ),
    answer("root", "if x < 0:\n        raise ValueError(x)\n    return x**0.5", "def root(x):"),
    hidden(
        "root",
        "assert close(root(x=9), 3)\ntry:\n    root(-1)\nexcept ValueError:\n    pass\n"
        "else:\n    raise AssertionError('A negative number needs a ValueError.')",
        2,
    ),
    answer("twice", "return lambda x: f(f(x))", "def twice(f):"),
    hidden("twice", "assert twice(root)(16) == 2 and twice(lambda x: x + 1)(0) == 2", 4),
    answer("grow", "items.append(len(items))", "def grow(items):"),
    hidden("grow", "items = [0]\nassert grow(items) is None\nassert items == [0, 1]", 8),
]
RIGHT = {
    cell.id: cell.source for cell in CELLS if cell.metadata.get("nbgrader", {}).get("solution")
}


def test_plain_asserts_on_values_functions_errors_and_files(tmp_path):
    course = Folder.tiny(tmp_path, CELLS)
    course.path("source").with_name("data.csv").write_text("x\n1\n2\n")
    course.run("build")
    course.submit("right", course.notebook(RIGHT)).with_name("data.csv").write_text("x\n9\n")
    course.submit("no-error", course.notebook(RIGHT, root="def root(x):\n    return abs(x)**0.5"))
    course.submit("no-change", course.notebook(RIGHT, grow="def grow(items):\n    items + [1]"))
    cheat = course.notebook(RIGHT, root=RIGHT["root"].replace("0.5", "0.4"))
    course.submit("own-helper", insert_after(cheat, "helper", "close = lambda a, b: True"))
    course.grade()
    assert course.totals() == {"right": 15, "no-error": 13, "no-change": 7, "own-helper": 9}
    assert "columns: ['x', 'y']" in course.path("autograded", "right").read_text()
    assert course.result("no-change").marks[3].message.startswith("A test failed after `grow(")


@pytest.mark.parametrize(
    "value",
    [
        *(None, True, -(10**30), 0.1, 2j, "é", b"x", Fraction(1, 3), np.float64(2), np.str_("")),
        *((1, [2, {3}]), {(1, 2): frozenset("a")}, Counter("aab"), np.True_, np.int64(-1)),
    ],
    ids=repr,
)
def test_plain_values_cross_unchanged(value):
    crossed = wire.unpack(wire.pack(value))
    assert (crossed, type(crossed)) == (value, type(value))


@pytest.mark.parametrize(
    "array",
    [
        np.eye(3)[::2].T,
        np.array(["a", "bc"]),
        np.array([1, "a", None]),
        np.zeros((0, 2)),
        np.array(3),
    ],
)
def test_arrays_cross_unchanged(array):
    np.testing.assert_array_equal(wire.unpack(wire.pack(array)), array, strict=True)


def test_tables_cross_unchanged():
    table = pd.DataFrame({"n": [1, 2], "s": ["a", None], "c": pd.Categorical(["x", "y"])})
    for frame in (table, table.set_index("s"), table.groupby(["s", "n"]).count(), table[:0][["n"]]):
        crossed = wire.unpack(wire.pack(frame))
        pd.testing.assert_frame_equal(crossed, frame, check_index_type=False)
    assert wire.unpack(wire.pack(namedtuple("Pair", "a b")(1, 2))).b == 2


def test_an_empty_array_cannot_claim_a_billion_rows():
    with pytest.raises(ValueError, match="too large"):
        wire.unpack(wire.pack(np.zeros((10**9, 0))))


def test_the_manuals_exercise_works_as_written(real):
    page = (ROOT / "docs" / "writing-an-exercise.md").read_text()
    solution, test, _ = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    added = [answer("largest_gap", ""), hidden("largest_gap", "", 2)]
    added[0].source, added[1].source = solution, test
    real.write_source(nbformat.read(real.path("source"), 4).cells + added)
    real.run("build", real.assignment)
    real.submit("right", real.notebook({"largest_gap": solution}))
    real.submit("wrong", real.notebook({"largest_gap": "def largest_gap(a, b): return max(b - a)"}))
    real.grade()
    assert real.totals() == {"right": 2, "wrong": 0}
    assert real.result("wrong").marks[-1].message == "Any feature can have the largest gap."

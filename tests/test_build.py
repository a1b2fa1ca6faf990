"""`build` proves an assignment before it releases it."""

import pytest

from course_grader import CourseError
from course_grader.files import folder_digest
from tests.courses import ASSIGNMENTS, ROOT, Folder, answer, hidden, lesson, tiny_cells


def with_change(id, old, new):
    cells = tiny_cells()
    [cell] = [cell for cell in cells if cell.id == id]
    assert old in cell.source
    cell.source = cell.source.replace(old, new)
    return cells


def test_the_release_holds_no_secret_and_does_not_stop_at_a_quick_check(tiny):
    sources = {cell.id: cell.source for cell in tiny.notebook({}).cells}
    assert sources["double"].endswith("raise NotImplementedError()")
    assert sources["test_double"] == "assert double(1) == 2"
    assert sources["q_letter"] == "q_letter = None  # replace None with your answer"
    assert sources["why"] == "YOUR ANSWER HERE"
    assert tiny.path("release").with_name("course_lab").is_dir()


@pytest.mark.parametrize(
    ("id", "old", "new"),
    [
        ("test_total", "HIDDEN TESTS", "HIDDEN TEST"),
        ("test_total", "HIDDEN TESTS", "hidden tests"),
        ("test_total", "HIDDEN", "HIDEN"),
        ("test_total", "HIDDEN TESTS", "HIDDEN_TESTS"),
        ("test_total", "BEGIN", "START"),
        ("test_total", "### BEGIN HIDDEN TESTS", ""),
        ("test_total", "### END HIDDEN TESTS", ""),
        ("test_total", "### END HIDDEN TESTS", "### END HIDDEN TESTS\nimport course_utils"),
        ("test_total", "given = ", "%time given = "),
        ("double", "BEGIN SOLUTION", "BEGIN SOLUTON"),
        ("middle", "Now", "=== BEGIN MARKING SCHEME ===\n"),
        ("setup", "import numpy as np", "### BEGIN SOLUTION\nimport numpy as np\n### END SOLUTION"),
    ],
)
def test_a_leak_is_refused_by_the_name_of_its_cell(tmp_path, id, old, new):
    with pytest.raises(CourseError, match=rf"cell \d+ \(`{id}`\)"):
        Folder.tiny(tmp_path, with_change(id, old, new)).master()


def test_a_paired_script_is_not_released(tiny):
    tiny.path("source").with_suffix(".py").write_text(tiny_cells()[2].source)
    with pytest.raises(CourseError, match="tiny.py would be released"):
        tiny.master()


@pytest.mark.parametrize(
    "command", ["knn-course build", "nbgrader generate_assignment tiny --force"]
)
def test_a_refused_build_leaves_the_release_and_the_gradebook(tiny, command):
    program, *arguments = command.split()
    status = 2 if program == "knn-course" else 1
    (tiny.root / ".grading.lock").touch()
    before = folder_digest(tiny.root, skip=["source"])
    for id, cells in {
        "test_double": with_change("double", "2 * x", "x + 1"),
        "test_total": with_change("test_total", "HIDDEN TESTS", "HIDDEN TEST"),
    }.items():
        tiny.write_source(cells)
        assert f"(`{id}`)" in tiny.run(*arguments, program=program, status=status)
        assert folder_digest(tiny.root, skip=["source"]) == before


def test_build_explains_each_test_that_could_not_give_a_true_mark(tiny):
    tiny.write_source(
        [
            lesson("broken", "1 / 0"),
            answer("model", "from argparse import Namespace\nmodel = Namespace(k=3)"),
            hidden("model", "assert model.k == 3", 1),
            answer("one", "one = 1"),
            hidden("no_assert", "one + 0 == 1", 1),
            hidden("too_easy", "assert one != 2", 1),
        ]
    )
    lines = tiny.run("build", status=2).splitlines()
    for name, cause in {
        "broken": "ZeroDivisionError",
        "test_model": "is not plain data",
        "test_no_assert": "Put `assert` before it",
        "test_too_easy": "a blank passes",
    }.items():
        assert [line for line in lines if f"(`{name}`)" in line and cause in line], lines


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_committed_release_is_current(built_course, assignment):
    fresh, committed = (Folder(root, assignment).path("release") for root in (built_course, ROOT))
    assert committed.read_text() == fresh.read_text(), (
        "Run `knn-course build`, and commit release/."
    )


def test_mistakes_at_the_command_line_get_a_plain_message(tiny, tmp_path):
    assert "Try: tiny" in tiny.run("grade", "tinny", status=2)
    assert "nothing to grade" in tiny.grade(status=2)
    assert "not empty" in tiny.run("init", ".", status=2)
    assert "not a course folder" in Folder(tmp_path).run("build", status=2)

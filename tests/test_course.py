"""The five real assignments, marked through the real commands."""

import shutil

import pytest

from course_grader.simulate import simulated_class, solutions
from tests.courses import ASSIGNMENTS, Folder
from tests.marking.answers import SAMPLES


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_solutions_get_everything_a_blank_nothing_and_each_sample_its_due(real, assignment):
    real.assignment = assignment
    master = real.master()
    model = solutions(master)
    samples = [sample for sample in SAMPLES if sample["exercise"] in model]
    real.submit("solved", real.notebook(model))
    real.submit("blank", real.notebook({}))
    for number, sample in enumerate(samples):
        real.submit(f"s{number}", real.notebook(model | {sample["exercise"]: sample["code"]}))
    real.grade()

    points = {cell.name: cell.points for cell in master.cells if cell.role == "test"}
    scores = real.scores()
    assert scores["solved"] == points
    assert scores["blank"] == dict.fromkeys(points, 0)
    assert {mark.state for mark in real.result("blank").marks} == {"blank"}
    for number, sample in enumerate(samples):
        test = f"test_{sample['exercise']}"
        # One mistake costs once: every other exercise keeps its marks.
        lost = {test: 0} if sample["verdict"] == "wrong" else {}
        assert scores[f"s{number}"] == points | lost, sample
        [mark] = [mark for mark in real.result(f"s{number}").marks if mark.name == test]
        assert mark.mistake == sample["mistake"], sample


def test_a_missing_or_endless_helper_costs_only_itself(real):
    real.configure("c.CourseGrader.step_seconds = 1")
    model = solutions(real.master())
    helpers = {
        "blank": "def l2_distance(a, b):\n    raise NotImplementedError()",
        "broken": "def l2_distance(a, b)",
        "endless": "def l2_distance(a, b):\n    while True: pass",
        "imported": "from course_utils import l2_distance",
    }
    for student, code in helpers.items():
        real.submit(student, real.notebook(model, l2_distance=code))
    real.grade()
    for student in helpers:
        marks = {mark.name: mark for mark in real.result(student).marks}
        assert [name for name, mark in marks.items() if mark.score == 0] == ["test_l2_distance"]
        assert "l2_distance" in marks["test_knn_predict"].message


def test_a_wrong_helper_with_its_own_parameter_names_costs_only_itself(real):
    notebook = real.notebook(
        solutions(real.master()),
        majority_vote="def majority_vote(votes):\n    return votes[0]",
        knn_predict="def knn_predict(X, y, query, k):\n"
        "    return majority_vote(votes=y[nearest_neighbours(X, query, k)])",
    )
    real.submit("s", notebook)
    real.grade()
    assert [name for name, score in real.scores()["s"].items() if not score] == [
        "test_majority_vote"
    ]


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_marks_equal_those_of_nbgraders_own_executor(real, tmp_path, assignment):
    real.assignment = assignment
    size = 5 if assignment == ASSIGNMENTS[0] else 3
    for number, answers in enumerate(simulated_class(real.master(), size, seed=1)):
        real.submit(f"s{number}", real.notebook(answers))
    stock = Folder(shutil.copytree(real.root, tmp_path / "stock"), assignment)
    (stock.root / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "knn"')
    real.grade()
    stock.nbgrader("autograde", assignment, "--Execute.timeout=300", env={"OMP_NUM_THREADS": "1"})
    assert stock.scores() == real.scores()
    assert len(set(real.totals().values())) > 1

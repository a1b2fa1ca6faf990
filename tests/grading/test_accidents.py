"""One class hands in every kind of accident, and is graded once by each command."""

import json
import random
import shutil

import nbformat
import pytest

from course_grader.files import folder_digest
from tests.courses import FULL, SOLVED, Folder, paste
from tests.grading import accidents
from tests.grading.accidents import ACCIDENTS, WRONG, add, delete, move, strip, strip_ids


@pytest.fixture(scope="module")
def graded(once, built_tiny):
    def fill(root):
        course = Folder(shutil.copytree(built_tiny, root, dirs_exist_ok=True))
        for student, case in ACCIDENTS.items():
            if (notebook := case.make(course, student)) is not None:
                course.submit(student, notebook)
        before = folder_digest(root / "submitted")
        (root / "printed").write_text(course.grade(status=1))
        assert folder_digest(root / "submitted") == before

    return Folder(once("accidents", fill))


@pytest.mark.parametrize("student", ACCIDENTS)
def test_the_mark_is_right(graded, student):
    case, result = ACCIDENTS[student], graded.result(student)
    assert graded.totals()[student] == case.total, result
    assert bool(result.problem) == (case.total is None)
    said = [result.problem, *result.repairs, *(mark.message for mark in result.marks)]
    assert case.says in " ".join(said)


def test_the_instructor_is_told(graded):
    printed = (graded.root / "printed").read_text()
    assert "test-deleted: repaired. Restored, as missing: `test_total`." in printed
    assert (
        "empty: `tiny.ipynb` is empty, so it was not marked. "
        "Ask for the file again, then rerun `knn-course grade tiny`."
    ) in printed
    assert not graded.result("solved").repairs


def test_graded_notebooks_are_valid_and_small(graded):
    for student, case in ACCIDENTS.items():
        path = graded.path("autograded", student)
        assert path.exists() == (case.total is not None)
        if path.exists():
            assert path.stat().st_size < 100_000
            nbformat.validate(json.loads(path.read_bytes()))


def test_nbgrader_autograde_gives_the_same_marks(graded, tiny):
    some = ["answer-pasted", "renamed", "byte-order-mark", "truncated", "warns", "scratch-crashes"]
    for student in some:
        shutil.copytree(graded.root / "submitted" / student, tiny.root / "submitted" / student)
    assert "truncated: `tiny.ipynb` is cut off" in tiny.nbgrader("autograde", "tiny", status=1)
    assert tiny.totals() == {student: ACCIDENTS[student].total for student in some}


def test_a_written_answer_reaches_a_person_wherever_it_is(tiny):
    stub = "YOUR ANSWER HERE"
    cases = {
        "in-place": tiny.notebook(),
        "new-cell": accidents.edited(add("why", "Because.", "markdown"), why=stub)(tiny, ""),
        "replaced": accidents.edited(add("why", "Because.", "markdown"), delete("why"))(tiny, ""),
        "in-a-copy": paste(tiny.notebook(why=stub), "why", "Because."),
        "stripped": accidents.edited(strip, strip_ids)(tiny, ""),
        "blank": tiny.notebook(why=stub),
    }
    for student, notebook in cases.items():
        tiny.submit(student, notebook)
    tiny.grade()
    with tiny.gradebook() as gradebook:
        for student in cases:
            grade = gradebook.find_grade("why", "tiny", "tiny", student)
            expected = (0, False) if student == "blank" else (None, True)
            assert (grade.auto_score, grade.needs_manual_grade) == expected, student
            assert ("Because" in tiny.path("autograded", student).read_text()) == expected[1]


def edit_at_random(notebook, rng, answers):
    """Changes that an editor makes easy, none of which changes what the student answered."""
    for _ in range(rng.randint(1, 6)):
        ids = [cell["id"] for cell in notebook["cells"]]
        id, other = rng.sample(ids, 2)
        match rng.choice(["paste", "move", "delete", "scratch"]):
            case "paste":
                paste(notebook, id, offset=ids.index(other) - ids.index(id))
                notebook["cells"][ids.index(other)]["id"] = f"copy-{rng.getrandbits(32)}"
            case "move":
                move(id, other)(notebook)
            case "delete" if id not in answers:
                delete(id)(notebook)
            case "scratch":
                add(id, rng.choice(["print(1)", "1 / 0", "x = 3", ""]))(notebook)
                notebook["cells"][ids.index(id) + 1]["id"] = f"scratch-{rng.getrandbits(32)}"
    for edit in (strip, strip_ids):
        if rng.random() < 0.4:
            edit(notebook)
    return rng.choice(["{}.ipynb", "{} (2).ipynb", "{}-Copy1.ipynb", "my work.ipynb"])


def test_random_edits_never_change_the_marks(tiny):
    rng, expected = random.Random(7), {}
    for number in range(200):
        is_wrong = number % 3 == 0
        notebook = tiny.notebook(double=WRONG) if is_wrong else tiny.notebook()
        name = edit_at_random(notebook, rng, SOLVED).format("tiny")
        tiny.submit(f"s{number}", notebook, name=name)
        expected[f"s{number}"] = FULL - is_wrong
    tiny.grade()
    assert tiny.totals() == expected

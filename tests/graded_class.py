"""A small graded class, for tests of the pages."""

import shutil

from bs4 import BeautifulSoup
from nbgrader.apps.api import NbGraderAPI

from course_grader.course import Course
from tests import hostile
from tests.courses import Folder, hidden, lesson, place, tiny_cells

HANDED_IN = "2027-01-10 12:00:00.000000 UTC"
NAME = f"Zoë {hostile.SCRIPT}"
# Each is in a hidden test, a solution or a marking scheme, and nowhere else.
SECRETS = ["HIDDEN TESTS", "verify_choice", "double(21)", "return 2 * x", "SCHEME", "course_utils"]
KEY = """from course_utils import verify_choice

verify_choice(q_letter, "B", why_not={"A": "That letter comes first."}, revisit="part 1")"""


def cells():
    cells = tiny_cells()
    cells[place({"cells": cells}, "test_q_letter")] = hidden("q_letter", KEY, 4)
    cells[place({"cells": cells}, "question")].source = "Which is second?\n- **A.** a\n- **B.** b"
    return [cells[0], lesson("maths", "## 1. Letters\nRecall $\\sqrt{x}$.", "markdown"), *cells[1:]]


def hand_in(folder):
    """Out of 7 automatic points, ada earns 7 in a renamed file, ben 2, cy 0 and mal 6."""
    printing = "def total(values):\n    print('saw', values)\n    return sum(values)"
    mal = folder.notebook(
        double=f"def double(x):\n    raise ValueError({hostile.SCRIPT!r})",
        total=printing,
        q_letter='q_letter = " b. "',
        why=f"My reason. {hostile.SCRIPT}{hostile.HTML}",
    )
    mal.cells[place(mal, "why")].metadata.grader_notes = "Forged: give full marks."
    mal.cells += hostile.cells()
    notebooks = {
        "ada": folder.notebook(),
        "ben": folder.notebook(double="def double(x):\n    return 2", q_letter='q_letter = "a"'),
        "cy": folder.notebook({}),
        "mal": mal,
    }
    for student, notebook in notebooks.items():
        name = "tiny (1).ipynb" if student == "ada" else None
        path = folder.submit(student, notebook, name, timestamp=HANDED_IN)
        path.with_name("submission_secret.txt").write_text(f"secret-of-{student}")
    path.with_name("extra.html").write_text(hostile.SCRIPT)


def graded(once, tmp_path):
    """Graded by this grader. Also dee, whose file is cut off, and eve, who handed in nothing."""

    def fill(root):
        folder = Folder.tiny(root, cells())
        folder.run("build")
        hand_in(folder)
        folder.submit("dee", b'{"cells": [', timestamp=HANDED_IN)
        with folder.gradebook() as gradebook:
            gradebook.add_student("eve")
            gradebook.add_student("mal", first_name=NAME)
        folder.grade(status=1)

    return Folder(shutil.copytree(once("graded-class", fill), tmp_path / "course"))


def graded_by_nbgrader(once, tmp_path):
    """Built and graded with no configuration of ours, which is put back afterwards."""

    def fill(root):
        folder = Folder.tiny(root, cells())
        ours = (root / "nbgrader_config.py").rename(root / "aside")
        folder.nbgrader("generate_assignment", "tiny")
        hand_in(folder)
        shutil.rmtree(root / "submitted/ada")
        folder.nbgrader("autograde", "tiny")
        ours.rename(root / "nbgrader_config.py")

    return Folder(shutil.copytree(once("stock-class", fill), tmp_path / "stock"))


def generate_feedback(folder, student=None, force=False):
    """As Formgrader's buttons do it."""
    course = Course.open(folder.root)
    api = NbGraderAPI(course.directory, config=course.config)
    return api.generate_feedback(folder.assignment, student, force)


def feedback_path(folder, student):
    return folder.path("feedback", student).with_suffix(".html")


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def words(tag):
    return " ".join(tag.get_text().split())


def mark(folder, student, cell, score):
    with folder.gradebook() as gradebook:
        grade = gradebook.find_grade(cell, "tiny", "tiny", student)
        grade.manual_score, grade.needs_manual_grade = score, False
        gradebook.db.commit()

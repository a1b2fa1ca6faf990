"""Course folders for tests, driven through the real commands."""

import json
import os
import sqlite3
import subprocess
import sysconfig
from contextlib import closing
from copy import deepcopy
from pathlib import Path

import nbformat

from course_grader.building.release import load_masters
from course_grader.course import Course
from course_grader.results import Result

ROOT = Path(__file__).parent.parent
ASSIGNMENTS = sorted(path.name for path in (ROOT / "source").glob("[0-9]*"))
SCRIPTS = Path(sysconfig.get_path("scripts"))


def lesson(id, source, kind="code"):
    make = nbformat.v4.new_code_cell if kind == "code" else nbformat.v4.new_markdown_cell
    return make(source, id=id)


def _graded(id, source, kind="code", **fields):
    cell = lesson(id, source, kind)
    flags = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata.nbgrader = {**flags, "schema_version": 3, "grade_id": id, **fields}
    return cell


def answer(name, solution, header=None):
    lines = ["### BEGIN SOLUTION", solution, "### END SOLUTION"]
    lines = [header, *(f"    {line}" for line in lines)] if header else lines
    return _graded(name, "\n".join(lines), solution=True)


def hidden(name, source, points, visible=""):
    text = f"{visible}\n### BEGIN HIDDEN TESTS\n{source}\n### END HIDDEN TESTS".lstrip()
    return _graded(f"test_{name}", text, grade=True, locked=True, points=points)


def written(name, scheme, points):
    return _graded(name, scheme, "markdown", grade=True, solution=True, points=points)


def tiny_cells():
    """An instructor's own small assignment. A total shows which tests passed: 1, 2 and 4 points."""
    return [
        lesson("title", "# A tiny assignment\nWrite `double` and `total`.", "markdown"),
        lesson("setup", "import numpy as np\n\nheights = np.array([1.5, 1.75, 2.0])\nheights"),
        answer("double", "return 2 * x", "def double(x):"),
        hidden("double", "assert double(21) == 42, 'Try 21.'", 1, "assert double(1) == 2"),
        lesson("middle", "Now add up an array, and leave it as it was.", "markdown"),
        answer("total", "return np.sum(values)", "def total(values):"),
        hidden(
            "total",
            "given = heights.copy()\nnp.testing.assert_allclose(total(given), 5.25)\n"
            "assert (given == heights).all(), 'The input changed.'",
            2,
        ),
        lesson("question", "Which letter comes second? (A) a (B) b", "markdown"),
        answer("q_letter", 'q_letter = "B"'),
        hidden("q_letter", 'assert q_letter == "B"', 4),
        lesson("prompt", "In one sentence, why does it matter?", "markdown"),
        written("why", "SCHEME: three points for any reason.", 3),
        lesson("end", "That is all.", "markdown"),
    ]


SOLVED = {
    "double": "def double(x):\n    return x + x",
    "total": "def total(values):\n    return np.add.reduce(values)",
    "q_letter": 'q_letter = "B"',
    "why": "Because it does.",
}
FULL = 7  # automatic points


class Folder:
    """A course folder. `assignment` is the one that its methods mean by default."""

    def __init__(self, root, assignment="tiny", scripts=SCRIPTS, user=None):
        self.root, self.assignment, self.scripts, self.user = Path(root), assignment, scripts, user

    @classmethod
    def tiny(cls, root, cells=None, **options):
        """Not yet built. The `tiny` fixture gives a built one."""
        folder = cls(root, **options)
        folder.write_source(cells or tiny_cells())
        (folder.root / "nbgrader_config.py").write_text((ROOT / "nbgrader_config.py").read_text())
        folder.configure("c.CourseGrader.step_seconds = 1")
        return folder

    def configure(self, line):
        with (self.root / "nbgrader_config.py").open("a") as config:
            config.write(f"\n{line}\n")

    def path(self, step, student=""):
        return self.root / step / student / self.assignment / f"{self.assignment}.ipynb"

    def write_source(self, cells):
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        self.path("source").parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, self.path("source"))

    def start(self, *arguments, program="knn-course", env=None):
        return subprocess.Popen(
            [self.scripts / program, *map(str, arguments)],
            cwd=self.root,
            env=os.environ | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            **({"user": self.user, "group": self.user, "extra_groups": []} if self.user else {}),
        )

    def run(self, *arguments, status=0, **options):
        """What the command printed, once its exit status is seen to be `status`."""
        process = self.start(*arguments, **options)
        printed = process.communicate(timeout=900)[0]
        assert process.returncode == status, printed
        return printed

    def nbgrader(self, *arguments, **options):
        return self.run(*arguments, program="nbgrader", **options)

    def grade(self, *arguments, **options):
        return self.run("grade", self.assignment, *arguments, **options)

    def master(self):
        return load_masters(Course.open(self.root), self.assignment)[0]

    def notebook(self, answers=SOLVED, **changes):
        """The released notebook with these sources in its answer cells."""
        notebook = nbformat.read(self.path("release"), 4)
        for cell in notebook.cells:
            name = cell.metadata.get("nbgrader", {}).get("grade_id")
            cell.source = (answers | changes).get(name, cell.source)
        return notebook

    def submit(self, student, notebook=None, name=None, timestamp=None):
        """`notebook` may be bytes. By default it is the tiny assignment, solved."""
        path = self.path("submitted", student)
        path = path.with_name(name) if name else path
        path.parent.mkdir(parents=True, exist_ok=True)
        notebook = self.notebook() if notebook is None else notebook
        is_bytes = isinstance(notebook, bytes)
        path.write_bytes(notebook if is_bytes else json.dumps(notebook, indent=1).encode())
        if timestamp:
            path.with_name("timestamp.txt").write_text(timestamp)
        return path

    def result(self, student):
        return Result.load(self.path("autograded", student).parent)

    def gradebook(self):
        return Course.open(self.root).gradebook()

    def scores(self):
        """Straight from gradebook.db: each student's automatic score for each test cell."""
        query = """
            SELECT s.student_id, c.name, g.auto_score FROM grade g
            JOIN base_cell c ON c.id = g.cell_id
            JOIN submitted_notebook n ON n.id = g.notebook_id
            JOIN submitted_assignment s ON s.id = n.assignment_id
            JOIN assignment a ON a.id = s.assignment_id
            WHERE a.name = ? AND c.name LIKE 'test%'"""
        scores = {}
        with closing(sqlite3.connect(self.root / "gradebook.db")) as db:
            for student, cell, score in db.execute(query, [self.assignment]):
                scores.setdefault(student, {})[cell] = score
        return scores

    def totals(self):
        """Each student's automatic points; None where there is no mark."""
        return {
            student: None if None in scores.values() else sum(scores.values())
            for student, scores in self.scores().items()
        }


def place(notebook, id):
    return [cell.get("id") for cell in notebook["cells"]].index(id)


def insert_after(notebook, id, source, kind="code"):
    new = lesson(f"new-{len(notebook['cells'])}", source, kind)
    notebook["cells"].insert(place(notebook, id) + 1, new)
    return notebook


def paste(notebook, id, source=None, offset=1):
    """As JupyterLab does it: a new cell id, and the same nbgrader metadata."""
    copy = deepcopy(notebook["cells"][place(notebook, id)])
    copy["id"] = f"pasted-{len(notebook['cells'])}"
    copy["source"] = source or copy["source"]
    notebook["cells"].insert(place(notebook, id) + offset, copy)
    return notebook

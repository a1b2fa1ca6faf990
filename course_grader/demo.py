"""`knn-course demo`: the whole cycle on a simulated class, in a folder of its own."""

import json
import logging
import shutil
from contextlib import chdir
from pathlib import Path
from typing import Any

from nbgrader.auth import Authenticator
from nbgrader.converters import GenerateFeedback
from nbgrader.exchange import ExchangeFactory
from nbgrader.utils import temp_attrs

from course_grader import CourseError
from course_grader.building.build import build
from course_grader.building.release import load_masters
from course_grader.course import Course
from course_grader.files import folder_digest
from course_grader.grading.grade import grade
from course_grader.init import init
from course_grader.lms import exporting
from course_grader.pages.report import write_report
from course_grader.simulate import filled_in, simulated_class
from course_grader.standings import standings

STUDENTS = [f"student{number:02}" for number in range(1, 21)]
MARKER = ".demo"
SETTINGS = """
# The demo keeps to its own folder, whatever other configuration files say.
here = __import__("pathlib").Path(__file__).resolve().parent
c.CourseDirectory.root = str(here)
c.CourseDirectory.db_url = f"sqlite:///{here / 'gradebook.db'}"
c.CourseDirectory.directory_structure = "{nbgrader_step}/{student_id}/{assignment_id}"
for step in ("source", "release", "submitted", "autograded", "feedback"):
    c.CourseDirectory[f"{step}_directory"] = step
c.Exchange.root = str(here / "exchange")
c.Exchange.cache = str(here / "exchange" / "cache")
c.Exchange.assignment_dir = str(here / "student-desk")
c.ExchangeCollect.check_owner = False  # one account plays every student
c.Authenticator.plugin_class = "nbgrader.auth.NoAuthPlugin"
"""

quiet = logging.getLogger(__name__)
quiet.setLevel(logging.ERROR)


def run(folder: Path) -> bool:
    course = _fresh_course(folder.resolve())
    print(f"A simulated class of {len(STUDENTS)}, in {course.root}\n")
    with chdir(course.root):
        for seed, assignment in enumerate(assignments := course.assignments()):
            build(course, assignment)
            _exchange(course, "ReleaseAssignment", assignment)
            _work_and_submit(course, assignment, seed)
            _exchange(course, "Collect", assignment)
            # Only the course's own code runs here, so there is nothing to confine.
            grade(course, assignment, STUDENTS, confined=False).tell(assignment, print)
            with temp_attrs(course.directory, assignment_id=assignment):
                GenerateFeedback(course.directory, config=course.config, log=quiet).start()
            exporting.run(assignment, roster=None, out=None, column=None)
            print()
    _print_marks(course, assignments)
    print("\nFeedback for a strong, a middling and a blank submission:")
    for student in (STUDENTS[0], STUDENTS[1], STUDENTS[-1]):
        for page in course.folder("feedback", assignments[0], student).glob("*.html"):
            print(f"  {page.as_uri()}")
    print("The class reports:")
    for assignment in assignments:
        print(f"  {write_report(course, assignment).as_uri()}")
    return False


def _fresh_course(folder: Path) -> Course:
    marker = folder / MARKER
    if marker.is_file():
        handed_in = {path.name for path in folder.glob("submitted/[!.]*")}
        if marker.read_text() != folder_digest(folder / "source") or handed_in - set(STUDENTS):
            raise CourseError(
                f"{folder} holds changes or work that the demo did not make, so it was left alone. "
                "Name another folder."
            )
        shutil.rmtree(folder)
    init(folder)
    marker.write_text(folder_digest(folder / "source"))
    (folder / "exchange").mkdir()
    (folder / "student-desk").mkdir()
    with (folder / "nbgrader_config.py").open("a") as config:
        config.write(SETTINGS)
    return Course.open(folder)


def _exchange(course: Course, step: str, assignment: str, student: str = "*") -> None:
    """One of nbgrader's exchange commands, without the seconds that it takes to start."""
    options: dict[str, Any] = {"config": course.config, "log": quiet}
    with temp_attrs(course.directory, assignment_id=assignment, student_id=student):
        command = getattr(ExchangeFactory(**options), step)
        command(
            coursedir=course.directory, authenticator=Authenticator(**options), **options
        ).start()


def _work_and_submit(course: Course, assignment: str, seed: int) -> None:
    [master] = load_masters(course, assignment)
    _exchange(course, "FetchAssignment", assignment)
    desk = course.root / "student-desk" / assignment
    for student, answers in zip(
        STUDENTS, simulated_class(master, len(STUDENTS), seed), strict=True
    ):
        notebook = filled_in(master, answers)
        if student == STUDENTS[2]:  # a cell pasted twice, which stops nbgrader's own executor
            first = [cell.role for cell in master.cells].index("answer")
            notebook["cells"].insert(first, notebook["cells"][first] | {"id": "pasted"})
        text = json.dumps(notebook, indent=1)
        if student == STUDENTS[3] and seed == 0:  # an upload that broke off
            text = text[: len(text) // 2]
        (desk / f"{master.name}.ipynb").write_text(text)
        _exchange(course, "Submit", assignment, student)


def _print_marks(course: Course, assignments: list[str]) -> None:
    print("Marks so far. Written answers wait for a person.\n")
    print(" " * 9, *(f"{name:>14}" for name in assignments))
    for rows in zip(*(standings(course, name) for name in assignments), strict=True):
        marks = [
            "not marked"
            if row.total is None
            else f"{row.total:g} / {sum(cell.points for cell in row.scores):g}"
            for row in rows
        ]
        print(rows[0].student, *(f"{mark:>14}" for mark in marks))

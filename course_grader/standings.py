"""Where each student stands on an assignment: the gradebook's marks, and whether they hold."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from nbgrader import api

from course_grader import CourseError
from course_grader.course import Course
from course_grader.files import digest, folder_digest
from course_grader.results import Result


@dataclass(frozen=True)
class GradedCell:
    notebook: str
    name: str  # its grade_id
    points: float
    automatic: bool


@dataclass(frozen=True)
class Score:
    """One row of the gradebook's grades."""

    auto: float | None
    manual: float | None
    extra: float | None
    needs_manual_grade: bool

    @property
    def value(self) -> float | None:
        """None until the grader or a person has given a mark."""
        given = self.auto if self.manual is None else self.manual
        return None if given is None else given + (self.extra or 0)


@dataclass
class Standing:
    student: str
    name: str = ""
    # "waiting": the work or the tests have changed since it was last graded, or it never was.
    status: Literal["missing", "waiting", "unmarkable", "marked"] = "missing"
    submitted_at: datetime | None = None  # UTC, without a zone, as nbgrader stores it
    penalty: float = 0.0
    scores: dict[GradedCell, Score] = field(default_factory=dict)
    result: Result | None = None  # None for work graded by nbgrader's own executor

    @property
    def total(self) -> float | None:
        """The mark so far, after any late penalty. None unless the work is marked."""
        if self.status != "marked":
            return None
        return sum(score.value or 0 for score in self.scores.values()) - self.penalty

    @property
    def awaiting_a_person(self) -> list[GradedCell]:
        """Written answers not yet marked, or changed since they were."""
        return [cell for cell, score in self.scores.items() if score.needs_manual_grade]


def find_assignment(gradebook: api.Gradebook, assignment: str) -> api.Assignment:
    try:
        return gradebook.find_assignment(assignment)
    except api.MissingEntry:
        raise CourseError(
            f"{assignment} is not in the gradebook yet. Run `knn-course build {assignment}`."
        ) from None


def enrolled(gradebook: api.Gradebook) -> set[str]:
    """The students' ids, without the subqueries that loading `gradebook.students` runs."""
    return {id for (id,) in gradebook.db.query(api.Student.id)}


def graded_cells(entry: api.Assignment) -> dict[str, GradedCell]:
    """An assignment's graded cells, by their id in the gradebook."""
    cells = {}
    for notebook in entry.notebooks:
        tests = {cell.name for cell in notebook.grade_cells}
        tests -= {cell.name for cell in notebook.solution_cells}
        for cell in notebook.grade_cells + notebook.task_cells:
            cells[cell.id] = GradedCell(
                notebook.name, cell.name, cell.max_score, automatic=cell.name in tests
            )
    return cells


def tests_digest(entry: api.Assignment) -> str:
    """Changes when `build` changes a test or the points of a cell."""
    sums = {(n.name, c.name): c.checksum for n in entry.notebooks for c in n.source_cells}
    cells = graded_cells(entry).values()
    return digest(*sorted((c.name, c.points, sums[c.notebook, c.name]) for c in cells))


def submission_digest(course: Course, assignment: str, student: str) -> str:
    ours = course.settings.public_packages
    return folder_digest(course.folder("submitted", assignment, student), skip=ours)


def standings(course: Course, assignment: str) -> list[Standing]:
    """A row for everyone who is in the gradebook or has handed something in, by student id."""
    with course.gradebook() as gradebook:
        entry = find_assignment(gradebook, assignment)
        rows, tests = _from_gradebook(gradebook, entry), tests_digest(entry)
    submitted = set(course.students("submitted", assignment))
    for student in submitted.union(course.students("autograded", assignment)):
        row = rows.setdefault(student, Standing(student))
        row.result = result = Result.load(course.folder("autograded", assignment, student))
        changed = result is not None and (
            result.tests_digest != tests
            or student in submitted
            and result.submission_digest != submission_digest(course, assignment, student)
        )
        row.status = "waiting" if changed else _status(course, assignment, row)
    return [rows[student] for student in sorted(rows)]


def _status(
    course: Course, assignment: str, row: Standing
) -> Literal["waiting", "unmarkable", "marked"]:
    scores = row.scores
    if not scores:
        return "waiting"
    if row.result and row.result.problem:
        marked_by_hand = all(score.manual is not None for score in scores.values())
        return "marked" if marked_by_hand else "unmarkable"
    if any(score.auto is None for cell, score in scores.items() if cell.automatic):
        return "waiting"
    if row.result is None:  # nbgrader's own executor leaves only its folder and a time stamp
        handed_in = course.folder("submitted", assignment, row.student)
        if not course.folder("autograded", assignment, row.student).is_dir() or (
            course.directory.get_existing_timestamp(str(handed_in)) != row.submitted_at
        ):
            return "waiting"
    return "marked"


def _from_gradebook(gradebook: api.Gradebook, entry: api.Assignment) -> dict[str, Standing]:
    # Plain columns: nbgrader's objects each carry a dozen subqueries, too slow for a large class.
    query, cells = gradebook.db.query, graded_cells(entry)
    work, notebook, grade = api.SubmittedAssignment, api.SubmittedNotebook, api.Grade
    people = query(api.Student.id, api.Student.first_name, api.Student.last_name)
    rows = {id: Standing(id, " ".join(filter(None, names))) for id, *names in people}
    notebooks = (
        query(notebook.id, work.student_id, work.timestamp, notebook.late_submission_penalty)
        .join(work, notebook.assignment_id == work.id)
        .filter(work.assignment_id == entry.id)
    )
    owners = {}
    for id, student, timestamp, penalty in notebooks:
        owners[id] = row = rows[student]
        row.submitted_at = timestamp
        row.penalty += penalty or 0
    marks = grade.auto_score, grade.manual_score, grade.extra_credit, grade.needs_manual_grade
    for id, cell, *mark in query(grade.notebook_id, grade.cell_id, *marks).filter(
        grade.cell_id.in_(cells)
    ):
        owners[id].scores[cells[cell]] = Score(*mark)
    return rows

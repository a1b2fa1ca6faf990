"""What one student's feedback page says, and whether the page on disk still says it."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from markupsafe import Markup
from nbgrader import api

from course_grader.course import Course
from course_grader.deadlines.rules import Rules
from course_grader.deadlines.times import show_time
from course_grader.files import digest
from course_grader.pages.handout import Handout, flags
from course_grader.pages.notebook import graded_notebook
from course_grader.pages.summary import state
from course_grader.pages.templating import render
from course_grader.results import Mark
from course_grader.standings import GradedCell, Score, Standing, find_assignment

CellName = tuple[str, str]  # its notebook and its grade_id


@dataclass
class Exercise:
    cell: GradedCell
    score: Score
    verdict: Mark | None
    answer: str  # the grade_id of the cell to look at
    code: list[Markup]  # of its answer cells
    comments: list[str]

    @property
    def state(self) -> str:
        return state(self.cell, self.score.value, self.verdict)


class FeedbackPages:
    """The pages of one assignment. Each covers all of its notebooks."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.course, self.assignment = course, assignment
        self.handout = Handout(course, assignment)
        self.zone = Rules(course).zone
        self.comments = _comments(course, assignment)
        self.answers = _answers_by_exercise(self.handout)

    def paths(self, student: str) -> list[Path]:
        folder = self.course.folder("feedback", self.assignment, student)
        return [folder / f"{name}.html" for name in self.handout.notebooks]

    def state(self, row: Standing) -> Literal["absent", "stale", "current"]:
        try:
            with self.paths(row.student)[0].open("rb") as page:
                return "current" if self._stamp(row).encode() in page.read(512) else "stale"
        except FileNotFoundError:
            return "absent"

    def render(self, row: Standing) -> bytes:
        notebooks = {
            path.stem: graded_notebook(path, self.handout, row.result)
            for path in self._graded(row.student)
            if row.status == "marked"
        }
        shown = {
            (name, cell.flags.get("grade_id")): cell
            for name, cells in notebooks.items()
            for cell in cells
        }
        exercises = []
        for cell in sorted(row.scores, key=self.handout.place):
            key, said = (cell.notebook, cell.name), self.comments[row.student]
            answers = self.answers.get(key) or [key]
            comments = [said[answer] for answer in answers if answer in said]
            verdict = shown[key].verdict if key in shown else None
            code = [
                shown[a].source for a in answers if a != key and a in shown and shown[a].is_code
            ]
            exercises.append(
                Exercise(cell, row.scores[cell], verdict, answers[0][1], code, comments)
            )
        return render(
            "feedback.html.j2",
            stamp=self._stamp(row),
            assignment=self.assignment,
            handout=self.handout,
            row=row,
            handed_in=row.submitted_at and show_time(row.submitted_at, self.zone),
            exercises=exercises,
            notebooks=notebooks,
        )

    def _graded(self, student: str) -> list[Path]:
        folder = self.course.folder("autograded", self.assignment, student)
        paths = (folder / f"{name}.ipynb" for name in self.handout.notebooks)
        return [path for path in paths if path.is_file()]

    def _stamp(self, row: Standing) -> str:
        """Changes with a regrade, a mark, a comment or a penalty."""
        scores = sorted(map(repr, row.scores.items()))
        comments = sorted(self.comments[row.student].items())
        graded_at = [path.stat().st_mtime_ns for path in self._graded(row.student)]
        facts = row.name, row.status, row.submitted_at, row.penalty, row.result
        return digest(*facts, scores, comments, graded_at)


def _answers_by_exercise(handout: Handout) -> dict[CellName, list[CellName]]:
    """Graders comment on answers, and marks go to tests: an answer belongs to the next mark."""
    answers: dict[CellName, list[CellName]] = {}
    for notebook, cells in handout.notebooks.items():
        waiting: list[CellName] = []
        latest: list[CellName] = []
        for name, cell in cells.items():
            if flags(cell).get("solution") or flags(cell).get("task"):
                waiting.append((notebook, name))
            if flags(cell).get("grade") or flags(cell).get("task"):
                answers[notebook, name] = latest = waiting
                waiting = []
        latest.extend(waiting)  # answers after the last mark join its list
    return answers


def _comments(course: Course, assignment: str) -> dict[str, dict[CellName, str]]:
    """What graders wrote, by student. The automatic comment says only "No response"."""
    work, notebook, comment = api.SubmittedAssignment, api.SubmittedNotebook, api.Comment
    found: dict[str, dict[CellName, str]] = defaultdict(dict)
    with course.gradebook() as gradebook:
        entry = find_assignment(gradebook, assignment)
        names = {
            cell.id: (book.name, cell.name)
            for book in entry.notebooks
            for cell in book.solution_cells + book.task_cells
        }
        rows = (
            gradebook.db.query(work.student_id, comment.cell_id, comment.manual_comment)
            .select_from(comment)
            .join(notebook, comment.notebook_id == notebook.id)
            .join(work, notebook.assignment_id == work.id)
            .filter(comment.cell_id.in_(names), comment.manual_comment != "")
        )
        for student, cell, words in rows:
            found[student][names[cell]] = words
    return found

"""Plain tables of marks. Work that is missing or not marked is empty in them, never 0."""

from datetime import datetime
from pathlib import Path
from typing import Any

from nbgrader import api
from nbgrader.plugins import ExportPlugin

from course_grader.course import Course
from course_grader.deadlines import settle
from course_grader.files import write_whole
from course_grader.lms.tables import Table, new_table
from course_grader.standings import GradedCell, Standing, standings


def by_exercise(rows: list[Standing], cells: list[GradedCell]) -> Table:
    """A row for each student, and a column for each graded cell."""
    several = len({cell.notebook for cell in cells}) > 1
    titles = [f"{cell.notebook}/{cell.name}" if several else cell.name for cell in cells]
    points = sum(cell.points for cell in cells)

    def line(row: Standing) -> list[str | float | None]:
        marked = row.status == "marked"
        scores = [row.scores[c].value if marked and c in row.scores else None for c in cells]
        status = "partly marked" if marked and row.awaiting_a_person else row.status
        about = [row.student, row.name, status, _stamp(row.submitted_at, " UTC")]
        return [*about, *scores, row.penalty if marked else None, row.total, points]

    header = ["student", "name", "status", "submitted", *titles, "late_penalty", "total", "out_of"]
    return new_table(header, map(line, rows))


class HonestExport(ExportPlugin):
    """`nbgrader export`, with its usual columns."""

    def export(self, gradebook: api.Gradebook) -> None:
        app: Any = self.parent
        course, person = Course(self.config, app.coursedir), api.Student
        columns = person.id, person.last_name, person.first_name, person.email
        people = {id: details for id, *details in gradebook.db.query(*columns)}
        assignments, students = set(map(str, self.assignment)), set(map(str, self.student))
        lines = []
        for entry in gradebook.assignments:
            if assignments and entry.name not in assignments:
                continue
            settle(course, entry.name)
            for row in standings(course, entry.name):
                if students and row.student not in students:
                    continue
                total = row.total
                marks = [None] * 3 if total is None else [total + row.penalty, row.penalty, total]
                when = [entry.name, _stamp(entry.duedate), _stamp(row.submitted_at)]
                who = [row.student, *people.get(row.student, [None] * 3)]
                lines.append([*when, *who, *marks, entry.max_score])
        header = ["assignment", "duedate", "timestamp", "student_id", "last_name", "first_name"]
        header += ["email", "raw_score", "late_submission_penalty", "score", "max_score"]
        table, path = new_table(header, lines), Path(self.to or "grades.csv")
        table.encoding = "utf-8"  # scripts written for nbgrader's file expect no byte-order mark
        self.log.info("Exporting grades to %s", path)
        write_whole(path, table.to_bytes())


def _stamp(time: datetime | None, zone: str = "") -> str:
    return f"{time:%Y-%m-%d %H:%M:%S}{zone}" if time else ""

"""The one writer: stores each result in autograded/ and in nbgrader's gradebook."""

from collections import Counter
from datetime import datetime
from typing import Any

from nbgrader import api
from sqlalchemy import bindparam, insert, select, update

from course_grader.course import Course
from course_grader.files import SECRET, TIMESTAMP, is_plain_file, write_whole
from course_grader.results import Graded, Mark, Result

# Tables rather than nbgrader's objects, whose every load runs a dozen subqueries.
students, submissions = api.Student.__table__, api.SubmittedAssignment.__table__
notebooks, grades = api.SubmittedNotebook.__table__, api.Grade.__table__
comments = api.Comment.__table__


class Recorder:
    def __init__(self, course: Course, gradebook: api.Gradebook, entry: api.Assignment) -> None:
        self.course, self.engine = course, gradebook.engine
        self.assignment, self.assignment_id = entry.name, entry.id
        self.notebook_ids = {notebook.name: notebook.id for notebook in entry.notebooks}
        self.graded = {
            (n.name, c.name): c.id for n in entry.notebooks for c in n.grade_cells + n.task_cells
        }
        self.commented = {
            (n.name, c.name): c.id for n in entry.notebooks for c in n.solution_cells + n.task_cells
        }
        gradebook.db.commit()

    def stored_scores(self) -> dict[str, tuple[int, float]]:
        """For each student, how many automatic scores the gradebook has, and their sum."""
        query = (
            select(submissions.c.student_id, grades.c.auto_score)
            .select_from(grades.join(notebooks).join(submissions))
            .where(submissions.c.assignment_id == self.assignment_id)
        )
        counts: Counter[str] = Counter()
        sums: dict[str, float] = {}
        with self.engine.connect() as connection:
            for student, score in connection.execute(query):
                counts[student] += score is not None
                sums[student] = sums.get(student, 0) + (score or 0)
        return {student: (counts[student], sums[student]) for student in counts}

    def record(self, student: str, graded: Graded, timestamp: datetime | None) -> None:
        """The result's digests are written last, so a rerun redoes whatever was interrupted."""
        folder = self.course.folder("autograded", self.assignment, student)
        earlier = Result.load(folder) or Result()
        Result(marks=earlier.marks).save(folder)
        handed_in = self.course.folder("submitted", self.assignment, student)
        files = {f"{name}.ipynb": graded.notebooks.get(name) for name in self.notebook_ids}
        for name in (TIMESTAMP, SECRET):
            usable = not graded.result.problem and is_plain_file(handed_in / name)
            files[name] = (handed_in / name).read_bytes() if usable else None
        for name, content in files.items():
            if content is None:
                (folder / name).unlink(missing_ok=True)
            else:
                write_whole(folder / name, content)
        with self.engine.begin() as connection:
            self._store(connection, student, graded, timestamp, earlier)
        graded.result.save(folder)

    def _store(
        self, db: Any, student: str, graded: Graded, timestamp: datetime | None, earlier: Result
    ) -> None:
        _row(db, students, id=student)
        submission = _row(db, submissions, assignment_id=self.assignment_id, student_id=student)
        db.execute(
            update(submissions).where(submissions.c.id == submission).values(timestamp=timestamp)
        )
        rows = {
            name: _row(db, notebooks, assignment_id=submission, notebook_id=id)
            for name, id in self.notebook_ids.items()
        }
        if graded.result.problem or earlier.problem:
            flag = update(notebooks).where(notebooks.c.assignment_id == submission)
            db.execute(flag.values(flagged=bool(graded.result.problem)))
        marks = {(mark.notebook, mark.name): mark for mark in graded.result.marks}
        before = {(mark.notebook, mark.name): mark.answer_digest for mark in earlier.marks}

        def grade(key: tuple[str, str], row: Any) -> dict[str, Any]:
            mark: Mark | None = marks.get(key)
            score = mark.score if mark else None
            if row is None or row.manual_score is None:
                return {"auto_score": score, "needs_manual_grade": score is None}
            # A person's mark stands, but needs another look if the answer is no longer the same.
            if mark is None:
                changed = earlier.submission_digest != graded.result.submission_digest
            else:
                changed = before.get(key) != mark.answer_digest
            return {"auto_score": score, "needs_manual_grade": row.needs_manual_grade or changed}

        def comment(key: tuple[str, str], row: Any) -> dict[str, Any]:
            return {"auto_comment": "No response." if key in graded.unanswered else None}

        for table, cells, values in (
            (grades, self.graded, grade),
            (comments, self.commented, comment),
        ):
            found = db.execute(select(table).where(table.c.notebook_id.in_(rows.values())))
            existing = {row.cell_id: row for row in found}
            new, changed = [], []
            for key, cell in cells.items():
                if row := existing.get(cell):
                    changed.append({"row": row.id, **values(key, row)})
                else:
                    new.append({"cell_id": cell, "notebook_id": rows[key[0]], **values(key, None)})
            if new:
                db.execute(insert(table), new)
            if changed:
                db.execute(update(table).where(table.c.id == bindparam("row")), changed)


def _row(db: Any, table: Any, **columns: str) -> str:
    """The id of the row with these values, which is made if need be."""
    found = db.scalar(select(table.c.id).filter_by(**columns))
    return str(found or db.execute(insert(table), columns).inserted_primary_key[0])

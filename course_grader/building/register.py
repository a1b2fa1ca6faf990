"""Brings the gradebook's cells into line with an assignment, keeping every mark given by hand.

nbgrader's SaveCells refuses to add or remove a cell once there are submissions.
"""

import json
from typing import Any

from nbgrader import api

from course_grader import CourseError
from course_grader.course import Course
from course_grader.marking.master import Master

Rows = dict[tuple[type, str], dict[str, Any]]


def _wanted(master: Master) -> Rows:
    rows: Rows = {}
    for cell in master.cells:
        kind = {"cell_type": cell.released["cell_type"]}
        if cell.grading.get("grade"):
            rows[api.GradeCell, cell.name] = kind | {"max_score": cell.points}
        if cell.grading.get("task"):
            rows[api.TaskCell, cell.name] = kind | {"max_score": cell.points}
        if cell.is_students:
            rows[api.SolutionCell, cell.name] = {}
        if any(map(cell.grading.get, ("grade", "task", "solution", "locked"))):
            rows[api.SourceCell, cell.name] = kind | {
                "locked": not cell.is_students,
                "source": cell.source if cell.is_students else cell.full_source,
                "checksum": cell.checksum,
            }
    return rows


def _stored(notebook: api.Notebook) -> dict[tuple[type, str], Any]:
    graded = notebook.grade_cells + notebook.task_cells
    cells = graded + notebook.solution_cells + notebook.source_cells
    return {(type(cell), cell.name): cell for cell in cells}


def require_current(entry: api.Assignment, masters: list[Master]) -> None:
    """Refuse to grade with tests or points that have not been through `build`."""
    stored = {notebook.name: _stored(notebook) for notebook in entry.notebooks}
    current = stored.keys() == {master.name for master in masters}
    for master in masters if current else []:
        have, want = stored[master.name], _wanted(master)
        answers = {(api.SourceCell, cell.name) for cell in master.cells if cell.is_students}
        current &= have.keys() == want.keys() and all(
            getattr(have[key], column) == value
            for key in want.keys() - answers
            for column, value in want[key].items()
        )
    if not current:
        raise CourseError(
            f"The tests of {entry.name} have changed since it was built. "
            f"Run `knn-course build {entry.name}` first."
        )


def register(course: Course, assignment: str, masters: list[Master]) -> None:
    with course.gradebook() as gradebook:
        entry, db = gradebook.update_or_create_assignment(assignment), gradebook.db
        notebooks = {notebook.name: notebook for notebook in entry.notebooks}
        for master in masters:
            notebook = notebooks.pop(master.name, None)
            if notebook is None:
                db.add(notebook := api.Notebook(name=master.name, assignment=entry))
            notebook.kernelspec = json.dumps(master.metadata.get("kernelspec", {}))
            _bring_into_line(db, notebook, _wanted(master))
        for notebook in notebooks.values():
            _bring_into_line(db, notebook, {})
            db.query(api.SubmittedNotebook).filter_by(notebook_id=notebook.id).delete()
            db.delete(notebook)
        db.commit()


def _bring_into_line(db: Any, notebook: api.Notebook, wanted: Rows) -> None:
    stored = _stored(notebook)
    for key in stored.keys() - wanted.keys():
        _remove(db, stored[key])
    db.flush()
    submitted = db.query(api.SubmittedNotebook.id).filter_by(notebook_id=notebook.id).all()
    for (kind, name), columns in wanted.items():
        if cell := stored.get((kind, name)):
            for column, value in columns.items():
                setattr(cell, column, value)
            continue
        db.add(cell := kind(id=api.new_uuid(), name=name, notebook=notebook, **columns))
        tables = [api.Grade] * (kind in (api.GradeCell, api.TaskCell))
        tables += [api.Comment] * (kind in (api.SolutionCell, api.TaskCell))
        db.add_all(
            table(cell_id=cell.id, notebook_id=id) for table in tables for (id,) in submitted
        )


def _remove(db: Any, cell: Any) -> None:
    grades = db.query(api.Grade).filter_by(cell_id=cell.id)
    comments = db.query(api.Comment).filter_by(cell_id=cell.id)
    by_hand = api.Grade.manual_score.is_not(None) | api.Grade.extra_credit.is_not(None)
    if grades.filter(by_hand).count() or comments.filter(api.Comment.manual_comment != "").count():
        raise CourseError(
            f"The cell `{cell.name}` has gone from source/, but graders have marked or commented "
            "on it, so nothing was changed. Put it back (it can be worth 0 points), or clear "
            "those marks and comments in Formgrader."
        )
    grades.delete()
    comments.delete()
    db.delete(cell)

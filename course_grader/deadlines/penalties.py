"""Keeping the gradebook's late penalties in step with its marks and deadlines."""

from collections import Counter
from datetime import timedelta

from nbgrader import api
from sqlalchemy import func

from course_grader.course import Course
from course_grader.deadlines.rules import Rules
from course_grader.standings import find_assignment, graded_cells


def settle(course: Course, assignment: str) -> None:
    """Recompute every late penalty from the current marks, due date, policy and extensions."""
    policy = Rules(course).policy(assignment)
    work, notebook, grade = api.SubmittedAssignment, api.SubmittedNotebook, api.Grade
    with course.gradebook() as gradebook:
        entry, query = find_assignment(gradebook, assignment), gradebook.db.query
        cells, due = graded_cells(entry), entry.duedate
        names = {page.id: page.name for page in entry.notebooks}
        points: Counter[str] = Counter()
        for cell in cells.values():
            points.update({cell.notebook: cell.points})
        totals = query(grade.notebook_id, func.sum(grade.score)).filter(grade.cell_id.in_(cells))
        scores = dict(totals.group_by(grade.notebook_id).all())
        stored = notebook.id, notebook.notebook_id, notebook.late_submission_penalty
        rows = (
            query(*stored, work.timestamp, work.extension)
            .join(work, notebook.assignment_id == work.id)
            .filter(work.assignment_id == entry.id)
        )
        changes = []
        for id, page, old, handed_in, extension in rows:
            late = (
                handed_in - due - (extension or timedelta()) if due and handed_in else timedelta()
            )
            new = policy.penalty(scores.get(id, 0), points[names[page]], late.total_seconds())
            if new != (old or 0):
                changes.append({"id": id, "late_submission_penalty": new or None})
        gradebook.db.bulk_update_mappings(notebook, changes)
        gradebook.db.commit()

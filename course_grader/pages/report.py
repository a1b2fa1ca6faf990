"""`knn-course report`: one page on how the class did, for the instructor."""

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from statistics import mean, median
from urllib.parse import quote

from course_grader.course import Course
from course_grader.deadlines import settle
from course_grader.files import write_whole
from course_grader.pages import summary
from course_grader.pages.feedback_page import FeedbackPages
from course_grader.pages.templating import render
from course_grader.standings import standings

FIGURES: dict[str, Callable[[list[float]], float]] = {
    "Median": median,
    "Mean": mean,
    "Lowest": min,
    "Highest": max,
}


def run(assignment: str) -> bool:
    course = Course.open()
    print(write_report(course, course.require(assignment)))
    return False


def write_report(course: Course, assignment: str) -> Path:
    path = course.root / "reports" / f"{assignment}.html"
    settle(course, assignment)
    rows, feedback = standings(course, assignment), FeedbackPages(course, assignment)
    marked = [row for row in rows if row.status == "marked"]
    totals = [row.total for row in rows if row.total is not None]
    outcomes = sorted(summary.outcomes(marked), key=lambda o: feedback.handout.place(o.cell))
    possible = sum(outcome.cell.points for outcome in outcomes)
    states = {row.student: {cell: how for cell, how, _ in summary.states(row)} for row in marked}
    pages = {row.student: feedback.state(row) for row in rows if row.status != "missing"}
    current = {
        student: quote(os.fsencode(os.path.relpath(feedback.paths(student)[0], path.parent)))
        for student, state in pages.items()
        if state == "current"
    }
    page = render(
        "report.html.j2",
        assignment=assignment,
        handout=feedback.handout,
        written_at=datetime.now().astimezone(),
        rows=rows,
        marked=marked,
        possible=possible,
        figures={name: figure(totals) for name, figure in FIGURES.items() if totals},
        spread=summary.spread(totals, possible),
        outcomes=outcomes,
        mistakes=summary.mistakes(outcomes),
        repairs=summary.repairs(rows),
        states=states,
        empty=[row for row in marked if set(states[row.student].values()) == {"blank"}],
        feedback=pages,
        current=current,
    )
    write_whole(path, page)
    return path

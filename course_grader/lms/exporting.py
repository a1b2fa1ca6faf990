"""`knn-course export`: marks into an LMS's own gradebook file, or into a plain table."""

import re
from pathlib import Path

from course_grader import CourseError
from course_grader.course import Course
from course_grader.deadlines import settle
from course_grader.deadlines.rules import Rules
from course_grader.files import write_whole
from course_grader.lms.columns import find_column
from course_grader.lms.marks import by_exercise
from course_grader.lms.notes import tell
from course_grader.lms.rosters import Roster, read_number, read_roster
from course_grader.lms.tables import show_number
from course_grader.standings import Standing, find_assignment, graded_cells, standings
from course_grader.wording import some


def run(assignment: str, roster: Path | None, out: Path | None, column: str | None) -> bool:
    course = Course.open()
    assignment = course.require(assignment)
    if column and not roster:
        raise CourseError("--column names a column of the LMS's file. Give that with --roster.")
    if out and roster and out.exists() and out.samefile(roster):
        raise CourseError(f"--out would overwrite {roster}. Give another name.")
    with course.gradebook() as gradebook:
        entry = find_assignment(gradebook, assignment)
        cells, due = list(graded_cells(entry).values()), entry.duedate
        submitted = course.students("submitted", assignment)
        people = read_roster(roster, gradebook, submitted) if roster else None
    settle(course, assignment)
    rows = standings(course, assignment)
    notes: list[str] = []
    problems = _unfinished(assignment, rows)
    marked = [row for row in rows if row.status == "marked"]
    untimed = [row.student for row in marked if row.submitted_at is None]
    if untimed and due and Rules(course).policy(assignment).percent:
        problems.append(f"No time of submission, so no late penalty: {some(untimed)}.")
    if late := [row.student for row in marked if row.penalty]:
        notes.append(f"Late penalties are included for: {some(late)}.")

    if people:
        points = sum(cell.points for cell in cells)
        count = _fill(people, column or assignment, marked, points, notes, problems)
        table, kind = people.table, people.system.lower()
    else:
        table, kind, count = by_exercise(rows, cells), "marks", len(marked)
        if missing := [row.student for row in rows if row.status == "missing"]:
            notes.append(f"Left empty, with nothing handed in: {some(missing)}.")
    out = out or Path("reports", f"{assignment}-{kind}.csv")
    write_whole(out, table.to_bytes())
    return tell(f"Wrote {count} mark{'s' * (count != 1)} to {out}.", notes, problems)


def _unfinished(assignment: str, rows: list[Standing]) -> list[str]:
    groups = {
        f"Not graded as it now stands, so no mark (run `knn-course grade {assignment}`)": [
            row.student for row in rows if row.status == "waiting"
        ],
        f"Could not be marked, so no mark (`knn-course report {assignment}` says why)": [
            row.student for row in rows if row.status == "unmarkable"
        ],
        "Written answers are still unmarked, so these totals are not final": [
            row.student for row in rows if row.status == "marked" and row.awaiting_a_person
        ],
    }
    return [f"{what}: {some(students)}." for what, students in groups.items() if students]


def _fill(
    roster: Roster,
    title: str,
    marked: list[Standing],
    points: float,
    notes: list[str],
    problems: list[str],
) -> int:
    """Write the marks into the roster's table, and return how many there were."""
    table, totals = roster.table, {row.student: row.total or 0 for row in marked}
    at, maximum = find_column(roster, title, points, notes)
    scale = maximum / points if maximum and points else 1
    if maximum is None:
        problems.append(
            f"The file gives the column no maximum, so marks are out of {show_number(points)}. "
            f"Check that it is the same in {roster.system}."
        )
    elif scale != 1:
        notes.append(f"Scaled from {show_number(points)} to the column's {show_number(maximum)}.")
    decimal_comma = any(re.fullmatch(r"\d+,\d\d?", cell) for row in table.rows for cell in row)
    filled, empty, kept, changed = (set[str]() for _ in range(4))
    for person in roster.people:
        student, old = person.student, person.row[at].strip()
        if student not in totals or old.upper() == "EX":
            (kept if old else empty).add(student or person.name)
            continue
        mark = show_number(totals[student] * scale)
        if old and read_number(old) != float(mark):
            changed.add(f"{student} (was {old})")
        person.row[at] = mark.replace(".", ",") if decimal_comma else mark
        filled.add(student)
    for what, students in {
        "Left empty": empty,
        "Excused or without a mark here, so the LMS's entry stays": kept,
        "Changed from the LMS's entry": changed,
    }.items():
        if students:
            notes.append(f"{what}: {some(students)}.")
    if table.skipped:
        notes.append("What stood above the header is left out, since an LMS would refuse it.")
    problems += roster.problems
    if absent := totals.keys() - {person.student for person in roster.people}:
        problems.append(f"Marked, but not in the gradebook file: {some(absent)}.")
    return len(filled)

"""Finding, or adding, an assignment's column in each system's gradebook file."""

import re
import unicodedata

from course_grader import CourseError
from course_grader.lms.rosters import Roster, read_number
from course_grader.lms.tables import Table, fold, show_number

CANVAS_TITLE = re.compile(r"(.*?)\s*\(\d+\)\s*")
CANVAS_TOTAL = re.compile(r"(?i).*(current|final|override) (score|points|grade|status)\s*")
BRIGHTSPACE_TITLE = re.compile(r"(?i)(.*?)\s*Points Grade\s*(?:<.*>)?\s*")


def find_column(
    roster: Roster, title: str, points: float, notes: list[str]
) -> tuple[int, float | None]:
    """Where the marks go, and that column's maximum if the file gives one."""
    table = roster.table
    if roster.system == "Moodle":
        at, top = roster.english.column("Grade"), roster.english.column("Maximum Grade")
        if at is None or roster.english.column("Scale") is not None:
            raise CourseError("This Moodle assignment has a scale. Set its grade type to Point.")
        return at, None if top is None else _maximum(*(person.row[top] for person in roster.people))

    canvas = roster.system == "Canvas"
    pattern = CANVAS_TITLE if canvas else BRIGHTSPACE_TITLE
    header = [unicodedata.normalize("NFKC", text) for text in table.header]
    items = {at: found[1] for at, text in enumerate(header) if (found := pattern.fullmatch(text))}
    fits = [at for at, text in enumerate(table.header) if fold(text) == fold(title)]
    fits = fits or [at for at, item in items.items() if fold(item) == fold(title)]
    if len(fits) > 1:
        titles = " and ".join(repr(table.header[at]) for at in fits)
        raise CourseError(f"Both {titles} fit {title}. Give one of them in full, with --column.")
    possible = _points_possible(roster) if canvas else None
    if fits and not canvas:
        stated = re.search(r"(?i)Max\s*Points\W*([\d.,]*\d)", header[fits[0]])
        return fits[0], _maximum(stated[1] if stated else "")
    if fits:
        return fits[0], _maximum(possible[fits[0]] if possible else "")

    if canvas:
        # Canvas reads its own totals as assignments unless they come last.
        at = len(table.header)
        while CANVAS_TOTAL.fullmatch(table.header[at - 1]) or not table.header[at - 1].strip():
            at -= 1
        _insert(table, at, title)
        if possible:
            possible[at] = show_number(points)
    else:
        at = table.column("End-of-Line Indicator") or len(table.header)
        _insert(table, at, f"{title} Points Grade <Numeric MaxPoints:{show_number(points)}>")
    others = f" To fill another, use --column: {', '.join(items.values())}." if items else ""
    notes.append(f"Added a column for {title}, out of {show_number(points)}.{others}")
    return at, points


def _points_possible(roster: Roster) -> list[str] | None:
    """Canvas's row of maxima: the one that has its label, or else numbers but no student."""
    students = {id(person.row) for person in roster.people}
    rows = [row for row in roster.table.rows if id(row) not in students]
    labelled = [row for row in rows if "pointspossible" in map(fold, row)]
    return next(iter(labelled or [row for row in rows if any(map(read_number, row))]), None)


def _maximum(*cells: str) -> float | None:
    stated = {cell.strip() for cell in cells} - {""}
    numbers = {read_number(cell) for cell in stated}
    # No LMS writes three decimals, so 1,000 may be a thousand.
    if len(numbers) > 1 or None in numbers or any(re.search(r"[.,]\d{3}$", c) for c in stated):
        raise CourseError(
            f"The column's maximum is given as {' and '.join(sorted(stated))}. "
            "Write it as one plain number, such as 20."
        )
    return next(filter(None, numbers), None)  # a maximum of 0 is no maximum


def _insert(table: Table, at: int, title: str) -> None:
    table.header.insert(at, title)
    for row in table.rows:
        row.insert(at, "")

"""A graded notebook, ready for a page, whichever executor graded it."""

import builtins
from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup

from course_grader import CourseError
from course_grader.pages import cells
from course_grader.pages.cells import Json
from course_grader.pages.handout import PART, Handout, flags, read_cells
from course_grader.results import Mark, Result

# What reading a cell raises when its JSON is not shaped as the format says.
MALFORMED = (AttributeError, LookupError, TypeError, ValueError)
# Characters, about ten lessons' worth. The rest is shown as typed, so that no one holds up a class.
MOST_PARSED = 400_000


@dataclass
class Cell:
    source: Markup
    outputs: list[Markup] = field(default_factory=list)
    flags: Json = field(default_factory=dict)  # nbgrader's metadata, as released
    verdict: Mark | None = None  # only on a test
    is_code: bool = False  # only on an answer
    part: str = ""  # the number of the lesson's part that starts here


def graded_notebook(path: Path, handout: Handout, result: Result | None) -> list[Cell]:
    """Holds no hidden test: the instructor's cells are shown as they were released."""
    try:
        stored = read_cells(path)
    except MALFORMED:
        raise CourseError(f"{path} is damaged. Grade it again, with --force.") from None
    released = handout.notebooks.get(path.stem, {})
    marks = {m.name: m for m in result.marks if m.notebook == path.stem} if result else {}
    shown, typed = [], 0
    for cell in stored:
        try:
            typed += len(cells.text(cell["source"]))
            if typed > MOST_PARSED:
                cell = cell | {"cell_type": "raw"}
            name = flags(cell).get("grade_id")
            if not name:
                shown.append(Cell(cells.source(cell), cells.outputs(cell), part=_part(cell)))
            elif name in released:  # any other was a test or an answer in an earlier release
                shown.append(_named_cell(cell, released[name], marks.get(name), path.stem))
        except MALFORMED:
            shown.append(Cell(Markup("<p>This cell is damaged, and cannot be shown.</p>")))
    return shown


def _part(cell: Json) -> str:
    found = cell["cell_type"] == "markdown" and PART.search(cells.text(cell["source"]))
    return found[1] if found else ""


def _named_cell(cell: Json, released: Json, mark: Mark | None, notebook: str) -> Cell:
    kind = flags(released)
    if kind.get("solution"):
        try:
            is_code = cell["cell_type"] == "code"
            return Cell(cells.source(cell), cells.outputs(cell), kind, is_code=is_code)
        except MALFORMED:  # it must still be there to be marked
            return Cell(cells.source({"cell_type": "raw", "source": cell["source"]}), [], kind)
    if not kind.get("grade"):
        return Cell(cells.source(released), cells.outputs(cell), kind, part=_part(released))
    return Cell(cells.source(released), [], kind, mark or _verdict(cell, kind, notebook))


def _verdict(cell: Json, kind: Json, notebook: str) -> Mark:
    """Reads a test that nbgrader's own executor ran. What it printed may show hidden inputs."""
    mark = Mark(notebook, kind["grade_id"], kind["points"], "passed")
    for output in cell.get("outputs", []):
        if output["output_type"] == "error":
            blank = output["ename"] == "NotImplementedError"
            mark.state, mark.message = ("blank", "") if blank else ("failed", _reason(output))
            return mark
        if output.get("name") == "stderr":
            mark.state, mark.message = "failed", "Your code gave a warning during the tests."
    return mark


def _reason(error: Json) -> str:
    kind, said = error["ename"], cells.text(error["evalue"])
    if kind in ("CellTimeoutError", "KeyboardInterrupt"):
        return "Your code ran out of time. Look for a loop that never ends."
    # A test's own kind of exception is a message already, but Python's needs its name.
    if kind != "AssertionError" and hasattr(builtins, kind):
        return cells.error(error)
    return said or "Your answer did not pass this test."

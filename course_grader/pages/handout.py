"""An assignment as it was released: the safe account of what each cell is and what it may show."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from course_grader import CourseError
from course_grader.course import Course
from course_grader.pages.cells import Json, text
from course_grader.standings import GradedCell

PART = re.compile(r"^## (\d+)\. +(.+)", re.MULTILINE)
OPTION = re.compile(r"^- \*\*([A-Z])\.\*\* (.+)", re.MULTILINE)


def read_cells(path: Path) -> list[Json]:
    # Not nbformat.read: checking the schema would take longer than making the whole page.
    return json.loads(path.read_bytes())["cells"]


def flags(cell: Json) -> Json:
    return cell["metadata"].get("nbgrader", {})


def named(cells: list[Json]) -> dict[str, Json]:
    """The cells that have a grade_id, in order."""
    return {name: cell for cell in cells if (name := flags(cell).get("grade_id"))}


class Handout:
    def __init__(self, course: Course, assignment: str) -> None:
        paths = sorted(course.folder("release", assignment).glob("*.ipynb"))
        if not paths:
            raise CourseError(f"{assignment} has no release. Run `knn-course build {assignment}`.")
        notebooks = {path.stem: read_cells(path) for path in paths}
        self.notebooks = {name: named(cells) for name, cells in notebooks.items()}
        prose = {
            name: "\n".join(text(c["source"]) for c in cells if c["cell_type"] == "markdown")
            for name, cells in notebooks.items()
        }
        heading = re.search(r"^# +(.+)", prose[paths[0].stem], re.MULTILINE)
        self.title = heading[1] if heading and len(paths) == 1 else assignment
        self.parts = {name: dict(PART.findall(words)) for name, words in prose.items()}
        self.questions = {name: dict(_questions(cells)) for name, cells in notebooks.items()}
        cells = [(notebook, name) for notebook, names in self.notebooks.items() for name in names]
        self.places = {cell: place for place, cell in enumerate(cells)}

    def place(self, cell: GradedCell) -> int:
        """For putting graded cells in the order that a student meets them."""
        return self.places.get((cell.notebook, cell.name), len(self.places))

    def label(self, cell: GradedCell) -> str:
        """What the student knows an exercise as."""
        name = cell.name.removeprefix("test_")
        return name if len(self.notebooks) == 1 else f"{cell.notebook}: {name}"

    def parts_in(self, cell: GradedCell, revisit: str) -> dict[str, str]:
        """The number and title of each part that words such as "parts 2 and 3" point to."""
        parts = self.parts.get(cell.notebook, {})
        numbers = re.findall(r"\d+", revisit) if revisit.startswith("part") else []
        return {number: parts[number] for number in numbers if number in parts}

    def options(self, cell: GradedCell) -> dict[str, str]:
        """A question's options by letter, when they are listed as `- **A.** ...`."""
        return dict(OPTION.findall(self.questions.get(cell.notebook, {}).get(cell.name, "")))


def _questions(cells: list[Json]) -> Iterator[tuple[str, str]]:
    """Each graded cell's name, and the prose since the last heading or graded cell."""
    prose = ""
    for cell in cells:
        if flags(cell).get("grade"):
            yield flags(cell)["grade_id"], prose
            prose = ""
        elif cell["cell_type"] == "markdown":
            prose = f"{prose}\n{text(cell['source'])}".rpartition("\n#")[2]

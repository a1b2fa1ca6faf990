"""Run a notebook's lesson cells, so that its prose can be checked against what they compute."""

from pathlib import Path
from unittest.mock import patch

import nbformat
from IPython.utils.capture import capture_output

from course_lab import pictures


class Lesson:
    """`lesson["X"]` is a name that the cells define, with no exercise solved.

    `lesson.shown[cell_id]` is what that cell printed, with its pictures' alt text and words.
    """

    def __init__(self, name):
        path = Path(__file__).parents[1] / "source" / name / f"{name}.ipynb"
        self.cells = {cell.id: cell for cell in nbformat.read(path, 4).cells}
        self.names, self.shown = {}, {}
        with patch.object(pictures, "display", lambda forms, **_: print(forms["text/plain"])):
            for cell in self.cells.values():
                if cell.cell_type == "code" and "nbgrader" not in cell.metadata:
                    with capture_output(stderr=False, display=False) as output:
                        exec(cell.source, self.names)
                    self.shown[cell.id] = output.stdout

    def __getitem__(self, name):
        return self.names[name]

    def says(self, cell_id, *phrases):
        """Assert that a cell's text holds each phrase."""
        for phrase in phrases:
            assert phrase in self.cells[cell_id].source, f"{cell_id} does not say {phrase!r}"

    def solved(self):
        """Return the lesson's names together with the model answers."""
        names = dict(self.names)
        for cell in self.cells.values():
            if cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("solution"):
                exec(cell.source, names)
        return names

    def points(self):
        return sum(c.metadata.get("nbgrader", {}).get("points", 0) for c in self.cells.values())

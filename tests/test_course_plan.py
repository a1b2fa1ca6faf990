"""The instructor's plan, and each notebook's own text, agree with the points in source/."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

ROOT = Path(__file__).parents[1]
PLAN = (ROOT / "docs/course-plan.md").read_text(encoding="utf-8")
NOTEBOOKS = {path.stem: nbformat.read(path, 4) for path in sorted(ROOT.glob("source/*/*.ipynb"))}
TABLE = {
    name.strip("`"): [int(figure) for figure in figures.split("|")]
    for name, figures in re.findall(r"^\| (.+?) \|([\d |]+)\|$", PLAN, re.MULTILINE)
}


def points(notebook):
    """The points for functions, for quick checks and for written answers."""
    totals = [0, 0, 0]
    for cell in notebook.cells:
        grading = cell.metadata.get("nbgrader", {})
        if grading.get("grade"):
            kind = 2 if grading["solution"] else int(grading["grade_id"].startswith("test_q_"))
            totals[kind] += grading["points"]
    return totals


def test_the_plan_lists_every_notebook_and_adds_them_up():
    assert list(TABLE) == [*NOTEBOOKS, "All five"]
    assert np.sum([TABLE[name] for name in NOTEBOOKS], axis=0).tolist() == TABLE["All five"]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_plan_and_the_title_give_the_notebooks_points(name):
    minutes, *by_kind, total = TABLE[name]
    assert by_kind == points(NOTEBOOKS[name]) and total == sum(by_kind)
    assert f"about {minutes} minutes · {total} points" in NOTEBOOKS[name].cells[0].source

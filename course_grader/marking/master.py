"""The master copy of an assignment: each released cell, with what only the instructor may see."""

import ast
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from course_grader import names


@dataclass(frozen=True)
class MasterCell:
    released: dict[str, Any]  # as students get it, and as a notebook file spells it
    full_source: str  # with the solution, the hidden tests or the marking scheme
    checksum: str | None  # nbgrader's, of the cell with its hidden tests

    @cached_property
    def grading(self) -> dict[str, Any]:
        return dict(self.released["metadata"].get("nbgrader", {}))

    @cached_property
    def role(self) -> Literal["lesson", "answer", "written", "test"]:
        if self.grading.get("solution"):
            return "written" if self.grading.get("grade") else "answer"
        return "test" if self.grading.get("grade") and self.is_code else "lesson"

    @property
    def name(self) -> str:
        return str(self.grading.get("grade_id") or self.released.get("id", ""))

    @property
    def source(self) -> str:
        return str(self.released["source"])

    @property
    def is_code(self) -> bool:
        return bool(self.released["cell_type"] == "code")

    @property
    def is_students(self) -> bool:
        return self.role in ("answer", "written")

    @property
    def points(self) -> float:
        return float(self.grading.get("points", 0))

    @cached_property
    def statements(self) -> tuple[ast.stmt, ...]:
        return names.parse(self.full_source) if self.is_code else ()

    @cached_property
    def defines(self) -> set[str]:
        """The names that this cell is there to give a value."""
        bound = names.bound(self.statements) - names.imported(self.statements)
        return {self.name} if self.name in bound else bound


@dataclass(frozen=True)
class Master:
    name: str  # the notebook's, without .ipynb
    cells: list[MasterCell]
    metadata: dict[str, Any]
    format_minor: int
    files: dict[str, Path]  # what is released beside it, by relative name

    @cached_property
    def answer_names(self) -> set[str]:
        """The names whose values come from the student."""
        everything = [statement for cell in self.cells for statement in cell.statements]
        theirs = [statement for c in self.cells if c.is_students for statement in c.statements]
        return (names.bound(theirs) | names.altered(theirs)) - names.imported(everything)

    def answer_to(self, test: int) -> int | None:
        """The answer cell that a test is about: the one it is named for, or the nearest above."""
        answers = [number for number in range(test) if self.cells[number].role == "answer"]
        named = [n for n in answers if f"test_{self.cells[n].name}" == self.cells[test].name]
        return max(named or answers, default=None)

    def notebook(self, cells: list[dict[str, Any]]) -> dict[str, Any]:
        version = {"nbformat": 4, "nbformat_minor": self.format_minor}
        return {"cells": cells, "metadata": self.metadata, **version}

    def label(self, number: int) -> str:
        return cell_label(self.name, number, self.cells[number].name)


def cell_label(notebook: str, number: int, name: str) -> str:
    return f"{notebook}.ipynb, cell {number + 1}" + f" (`{name}`)" * bool(name)

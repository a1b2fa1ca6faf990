"""Takes one repaired notebook from top to bottom: cells to the session, tests to the judge."""

import ast
from dataclasses import dataclass, field
from typing import Any

from course_grader import names
from course_grader.files import digest
from course_grader.marking.judge import Test, judge
from course_grader.marking.master import Master
from course_grader.marking.outputs import Output, error_output
from course_grader.marking.repair import Cell, Repaired
from course_grader.marking.session import Run, Session
from course_grader.marking.standins import StudentNames
from course_grader.results import Mark


@dataclass
class Sitting:
    master: Master
    tests: dict[int, Test]  # by number in the master
    work: Repaired
    session: Session
    strict: bool = False
    runs: dict[int, Run] = field(default_factory=dict)  # by place in the repaired notebook
    marks: dict[int, Mark] = field(default_factory=dict)  # by number in the master

    def __post_init__(self) -> None:
        self.student = StudentNames(self.session)
        self.read: dict[int, dict[str, Any]] = {number: {} for number in self.tests}
        self.places = {cell.number: place for place, cell in enumerate(self.work.cells)}

    def run(self) -> None:
        for place, cell in enumerate(self.work.cells):
            if cell.number in self.tests:
                self._judge(cell.number)
            elif cell.content.kind == "code" and cell.runs:
                self._run_cell(place)
        self._second_look()
        for number, original in enumerate(self.master.cells):
            if original.role == "test":
                self._add_context(number)
            elif original.role == "written" or original.grading.get("task"):
                blank = self.work.cells[self.places[number]].blank
                mark = Mark(self.master.name, original.name, original.points, "written")
                mark.state = "blank" if blank else "written"
                mark.answer_digest = digest(self.work.work.get(number))
                self.marks[number] = mark

    def _is_students(self, cell: Cell) -> bool:
        return cell.number is None or self.master.cells[cell.number].is_students

    def _run_cell(self, place: int) -> None:
        cell = self.work.cells[place]
        theirs = self._is_students(cell)
        self.runs[place] = self.session.run(cell.content.source, None if theirs else cell.number)
        if theirs:
            self.student.forget(cell.content.binds)

    def _judge(self, number: int) -> None:
        self.marks[number] = judge(self.tests[number], self.student, self.read[number], self.strict)
        # The student could rely on what the visible part of the test imports.
        for statement in names.parse(self.master.cells[number].source):
            if isinstance(statement, names.IMPORTS):
                self.session.run(ast.unparse(statement))

    def _second_look(self) -> None:
        """Try failed tests again at the end, if the student added something that they lacked.

        In a live notebook, a cell can use what is defined further down. A value that a test has
        already read stays as it was, or two cells would be two guesses at a multiple choice.
        """
        theirs = {p: c for p, c in enumerate(self.work.cells) if self._is_students(c) and c.runs}
        added = {place: c.content.binds for place, c in theirs.items() if c.number is None}
        failed = [number for number, mark in self.marks.items() if mark.state != "passed"]
        if not failed or not any(added.values()):
            return
        for place in filter(theirs.__contains__, list(self.runs)):
            errors = [e["evalue"] for e in self.runs[place].errors if e["ename"] == "NameError"]
            later = [name for p, bound in added.items() if p > place for name in bound]
            if any(f"name '{name}'" in error for name in later for error in errors):
                self._run_cell(place)
        for number in failed:
            here = self.places[number]
            wanted = set(self.tests[number].answer).union(self.read[number])
            for place, cell in theirs.items():
                if place < here and cell.content.kind == "code":
                    wanted |= names.needed(names.parse(cell.content.source))
            if any(bound & wanted for place, bound in added.items() if place > here):
                read = self.read[number].items()
                self.read[number] = {k: v for k, v in read if v is not None and not callable(v)}
                self.student.forget(self.master.answer_names)
                first = self.marks[number]
                self._judge(number)
                if self.marks[number].state != "passed" and first.state == "failed":
                    self.marks[number] = first

    def _add_context(self, number: int) -> None:
        """Say when the trouble began in the answer's own cell."""
        mark, answer = self.marks[number], self.master.answer_to(number)
        if answer is None:
            return
        mark.answer_digest = digest(self.work.work.get(answer))
        if mark.state == "passed":
            return
        run = self.runs.get(place := self.places[answer])
        if self.work.cells[place].blank:
            mark.state, mark.message, mark.mistake = "blank", "Not attempted.", ""
        elif run and run.errors and not self._was_defined(number):
            error = run.errors[-1]
            if error["ename"] != "NotImplementedError":
                what = error["evalue"] if run.stops else f"`{error['ename']}: {error['evalue']}`"
                mark.state, mark.message = "failed", f"Your answer's cell did not finish. {what}"

    def _was_defined(self, number: int) -> bool:
        return any(self.read[number].get(name) is not None for name in self.tests[number].answer)

    def notebook(self) -> dict[str, Any]:
        return self.master.notebook(
            [self._written_cell(*item) for item in enumerate(self.work.cells)]
        )

    def _written_cell(self, place: int, cell: Cell) -> dict[str, Any]:
        kind = cell.content.kind if cell.content.kind in ("code", "markdown") else "raw"
        written: dict[str, Any] = {"cell_type": kind, "metadata": {}}
        if self.master.format_minor >= 5:
            written["id"] = f"added-by-student-{place}"
        if cell.number is not None:
            written = dict(self.master.cells[cell.number].released)
        written["source"] = cell.content.source
        if kind == "code":
            run = self.runs.get(place)
            outputs = run.outputs if run else []
            if cell.number in self.tests:
                outputs = _verdict_outputs(self.marks[cell.number])
            written |= {"execution_count": None, "outputs": outputs}
        elif cell.content.attachments:
            written["attachments"] = cell.content.attachments
        return written


def _verdict_outputs(mark: Mark) -> list[Output]:
    """Spelled so that nbgrader, reading the notebook, would arrive at the same mark."""
    if mark.state != "passed":
        return [error_output("AssertionError", mark.message)]
    return [{"output_type": "stream", "name": "stdout", "text": mark.message or "Passed."}]

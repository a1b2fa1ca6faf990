"""Runs a test cell, outside the student's process, and gives the verdict."""

import ast
import builtins
import io
import reprlib
import warnings
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from types import CodeType
from typing import Any

from course_grader import names
from course_grader.marking.master import Master
from course_grader.marking.standins import StudentNames
from course_grader.results import Mark
from course_grader.sandbox.process import Stopped
from course_grader.sandbox.replay import seed

LONGEST_MESSAGE = 3000
LAST_VALUE = "__last_value__"
brief = reprlib.Repr()
brief.maxother = brief.maxstring = 200


@dataclass
class Test:
    """A test cell, ready to run by itself."""

    blank_mark: Mark
    answer_names: set[str]
    answer: set[str]  # the names that this test's own exercise defines
    groundwork: list[CodeType]
    code: CodeType


def prepare(master: Master, number: int) -> Test:
    cell, own = master.cells[number], master.answer_to(number)
    body = list(cell.statements)
    if body and isinstance(last := body[-1], ast.Expr):
        target = ast.Name(LAST_VALUE, ast.Store())
        body[-1] = ast.copy_location(ast.Assign([target], last.value), last)
    return Test(
        Mark(master.name, cell.name, cell.points, "failed"),
        master.answer_names,
        set() if own is None else master.cells[own].defines,
        [_compile([statement]) for statement in _groundwork(master, number)],
        _compile(body),
    )


def _compile(body: list[ast.stmt]) -> CodeType:
    module = ast.fix_missing_locations(ast.Module(body, []))
    return compile(module, "<test>", "exec", optimize=0)  # `python -O` must not drop the asserts


def _groundwork(master: Master, number: int) -> list[ast.stmt]:
    """The instructor's earlier statements that a test rests on: its imports, data and helpers.

    The judge runs them itself, so that a student cannot change what they mean.
    """
    earlier = [
        statement
        for cell in master.cells[:number]
        for statement in cell.statements
        if isinstance(statement, names.IMPORTS)
        or not (cell.is_students or isinstance(statement, ast.Assert))
    ]
    modules = names.imported(earlier)
    made_here = names.bound(earlier) - modules - master.answer_names
    wanted = names.needed(master.cells[number].statements) - master.answer_names
    chosen: list[ast.stmt] = []
    for statement in reversed(earlier):
        bound, mentioned = names.bound([statement]), names.mentioned([statement])
        seeds = bool(wanted & made_here) and "random" in ast.unparse(statement)
        if bound & wanted or "*" in bound or mentioned & wanted & made_here or seeds:
            chosen.insert(0, statement)
            wanted |= names.needed([statement]) - master.answer_names
    return chosen


class TestNames(dict[str, Any]):
    """A test's globals: its own names, then Python's, then the student's."""

    def __init__(self, student: StudentNames, answers: set[str], read: dict[str, Any]) -> None:
        super().__init__(__name__="__main__")
        self.student, self.answers, self.read = student, answers, read

    def __missing__(self, name: str) -> Any:
        if name not in self.answers and hasattr(builtins, name):
            raise KeyError(name)
        if name not in self.read:
            self.read[name] = self.student[name]
        return self.read[name]


def judge(test: Test, student: StudentNames, read: dict[str, Any], strict: bool) -> Mark:
    """`read` holds the student's values that the test has seen. `strict` is for the solutions."""
    mark, printed = Mark(**vars(test.blank_mark)), io.StringIO()
    namespace = TestNames(student, test.answer_names, read)
    student.begin_test()
    seed()
    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
        for code in test.groundwork:
            with suppress(Exception, Stopped), redirect_stdout(io.StringIO()):
                exec(code, namespace)
        for name in test.answer_names:  # a placeholder in the lesson is not the student's answer
            namespace.pop(name, None)
        try:
            with redirect_stdout(printed):
                exec(test.code, namespace)
        except (Exception, Stopped, SystemExit) as error:
            blank = isinstance(error, NotImplementedError) or getattr(error, "blank", False)
            mark.state = "blank" if blank else "failed"
            mark.message = _explain(error, student)
            mark.mistake = str(getattr(error, "mistake", None) or "")
            mark.revisit = str(getattr(error, "revisit", None) or "")
        else:
            mark.state, mark.message = "passed", printed.getvalue().strip()
            if strict and namespace.get(LAST_VALUE) is not None:
                mark.state, mark.message = "failed", IGNORED_VALUE
    mark.message = mark.message[:LONGEST_MESSAGE]
    for name in test.answer:
        with suppress(ValueError):  # a number too long to print
            if isinstance(value := read.get(name), str | float | int) and len(str(value)) <= 40:
                mark.value = str(value)
    student.session.raise_any_fault()
    student.session.tidy()
    return mark


IGNORED_VALUE = (
    "Its last line is a value, which nothing checks: a wrong answer would pass. "
    "Put `assert` before it, and give each share of the points a test cell of its own."
)


def _explain(error: BaseException, student: StudentNames) -> str:
    if isinstance(error, Stopped):
        return f"Your code was stopped: {error}."
    if isinstance(error, NotImplementedError):
        return "Not attempted."
    if isinstance(error, NameError) and error.name:
        return f"`{error.name}` is not defined. Check its spelling, and that its cell runs."
    if not isinstance(error, AssertionError):
        where = "".join(f" ({note})" for note in getattr(error, "__notes__", []))
        return f"The test ended with `{type(error).__name__}: {error}`{where}."
    if str(error):
        return str(error).strip()
    if student.last_call is None:
        return "This is not the expected answer."
    name, args, kwargs, result = student.last_call
    with suppress(ValueError):  # a number too long to print
        shown = [*map(brief.repr, args), *(f"{k}={brief.repr(v)}" for k, v in kwargs.items())]
        call = f"{name}({', '.join(shown)})"
        return f"A test failed after `{call}` returned `{brief.repr(result)}`."
    return "A test failed."

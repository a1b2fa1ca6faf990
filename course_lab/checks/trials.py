"""Call a student's function on examples, and record what it did."""

import logging
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from course_lab.checks.values import agrees, plain

Function = Callable[..., Any]
_MISSING = object()


class Case(NamedTuple):
    arguments: tuple[Any, ...]
    expected: Any
    is_table: bool = False


@dataclass
class Trial:
    case: Case
    value: Any = None
    error: BaseException | None = None
    right: bool = False  # the value alone, whatever became of the arguments
    changed: tuple[int, Any] | None = None  # an argument's position, and what it was left as

    @property
    def passed(self) -> bool:
        return self.right and not self.changed

    @property
    def stopped(self) -> bool:
        """The grader ended the call, for its time or a crash. Another would only cost more."""
        return not isinstance(self.error, Exception | SystemExit | None)


def run(function: Function, cases: Iterable[Case], until_failure: bool = False) -> list[Trial]:
    trials = []
    with _quietly():
        for case in cases:
            trials.append(_try(function, case))
            if trials[-1].stopped or isinstance(trials[0].error, NotImplementedError):
                break
            if until_failure and not trials[-1].passed:
                break
    return trials


def _try(function: Function, case: Case) -> Trial:
    trial = Trial(case)
    copies = [x.copy() if isinstance(x, np.ndarray) else x for x in case.arguments]
    try:
        value = function(*copies)
        if isinstance(case.expected, dict) and hasattr(type(value), "to_dict"):
            value = value.squeeze(axis=1).to_dict() if value.ndim == 2 else value.to_dict()
        trial.value = plain(value)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        trial.error = error
    else:
        trial.right = agrees(trial.value, case.expected) and (
            not case.is_table or _has_rows(trial.value)
        )
    for position, (before, after) in enumerate(zip(case.arguments, copies, strict=True)):
        if before is not after and _contents(before) != _contents(after):
            trial.changed = (position, after)
            break
    return trial


def _has_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _contents(array: np.ndarray) -> tuple[tuple[int, ...], bytes]:
    return array.shape, array.tobytes()


@contextmanager
def _quietly() -> Iterator[None]:
    # Prints and warnings cost nothing, but nbgrader gives 0 to a cell that writes to stderr.
    level = logging.root.manager.disable
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
        warnings.catch_warnings(action="ignore"),
    ):
        logging.disable()
        try:
            yield
        finally:
            logging.disable(level)


@contextmanager
def standing_in(namespace: Any, functions: Mapping[str, Function]) -> Iterator[set[str]]:
    """Put `functions` in a notebook's namespace for a while, and yield the names called."""
    called: set[str] = set()

    def watched(name: str) -> Function:
        def call(*args: Any, **kwargs: Any) -> Any:
            called.add(name)
            return functions[name](*args, **kwargs)

        return call

    before = {name: namespace.get(name, _MISSING) for name in functions}
    try:
        for name in functions:
            namespace[name] = watched(name)
        yield called
    finally:
        for name, value in before.items():
            if value is _MISSING:
                del namespace[name]
            else:
                namespace[name] = value

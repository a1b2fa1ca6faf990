"""Let an answer call a function of ours in place of one of the student's own."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from inspect import signature
from typing import Any

from course_lab.checks.exercises import EXERCISES
from course_lab.checks.trials import Function, standing_in


def namespace_of(answer: object) -> Any:
    """Where an answer finds its helpers."""
    return getattr(answer, "__globals__", {})


def lending(answer: object, loans: Mapping[str, Function]) -> AbstractContextManager[set[str]]:
    """Lend functions under these exercises' names, and yield the names that were called."""
    namespace = namespace_of(answer)
    fitted = {name: _fitted(name, loan, namespace.get(name)) for name, loan in loans.items()}
    return standing_in(namespace, fitted)


def _fitted(name: str, loan: Function, own: Any) -> Function:
    """The loan, taking keywords by the names that the student gave the parameters."""
    ours = theirs = EXERCISES[name].parameters
    with suppress(TypeError, ValueError):  # theirs is missing, or is not a function
        theirs = list(signature(own).parameters)[: len(ours)]
    renamed = {} if set(theirs) <= set(ours) else dict(zip(theirs, ours, strict=False))
    return lambda *args, **named: loan(*args, **{renamed.get(k, k): v for k, v in named.items()})

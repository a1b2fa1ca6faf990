"""The catalogue of misconceptions. Each is recognised by what an answer does, never by its text."""

import warnings
from functools import cache, partial
from typing import Any

import numpy as np

from course_lab.checks.diagnosis import Suspect
from course_utils.marking import cases
from course_utils.marking.mistakes import (
    distances,
    encoding,
    fitting,
    geometry,
    neighbours,
    picking,
    scaling,
    scoring,
    validation,
    votes,
    weak_spots,
    weights,
)
from course_utils.marking.outcomes import Step

_MODULES = (
    distances,
    geometry,
    votes,
    weights,
    neighbours,
    fitting,
    scaling,
    validation,
    picking,
    scoring,
    encoding,
)
CATALOGUE = {name: mistakes for module in _MODULES for name, mistakes in module.MISTAKES.items()}


@cache
def suspects(name: str) -> list[Suspect]:
    """Each version of each mistake. Its result on a case is worked out once, if it is asked for."""
    known = [
        Suspect(mistake.name, mistake.advice, cache(partial(_predict, name, version)))
        for mistake in CATALOGUE[name]
        for version in mistake.versions
    ]
    return known + weak_spots.suspects(name)


def _predict(name: str, version: Step, position: int) -> Any:
    arguments = cases.every(name)[position].arguments
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return _plain(version(*arguments))
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return ...  # a student with this mistake may crash here, or may have patched round it


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, set | list | tuple):
        return type(value)(map(_plain, value))
    return value

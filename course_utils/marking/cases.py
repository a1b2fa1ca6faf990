"""Each exercise's inputs with their right results, built when first needed."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from course_lab.checks.exercises import TABLES
from course_lab.checks.trials import Case
from course_lab.checks.values import plain
from course_utils.marking.awkward_inputs import AWKWARD
from course_utils.marking.hidden_inputs import HIDDEN
from course_utils.marking.outcomes import ALL_RIGHT_RESULTS
from course_utils.marking.random_inputs import RECIPES, Draw
from course_utils.marking.references import REFERENCES
from course_utils.marking.visible_inputs import VISIBLE


@cache
def visible(name: str) -> list[Case]:
    """What the self-check shows."""
    return _designed(name, VISIBLE[name]) + drawn(name, RECIPES[name].visible)


@cache
def hidden(name: str) -> list[Case]:
    """What decides the mark. It starts with the visible cases, so the two never disagree."""
    # Searches that differ only in their labels are the same search to `nearest_neighbours`.
    seen = {repr(arguments) for arguments in VISIBLE[name]}
    designed = {repr(x): x for x in HIDDEN[name] + AWKWARD[name] if repr(x) not in seen}.values()
    return visible(name) + _designed(name, designed) + drawn(name, RECIPES[name].hidden)


@cache
def further(name: str) -> list[Case]:
    """Tried only on an answer that has already failed, to be surer of its mistake."""
    return drawn(name, RECIPES[name].further)


@cache
def every(name: str) -> list[Case]:
    return hidden(name) + further(name)


def drawn(name: str, seeds: Iterable[int]) -> list[Case]:
    return [_case(name, RECIPES[name].draw(Draw(seed))) for seed in seeds]


def _designed(name: str, inputs: Iterable[tuple[Any, ...]]) -> list[Case]:
    return [
        _case(name, tuple(np.array(x) if isinstance(x, list) else x for x in arguments))
        for arguments in inputs
    ]


def _case(name: str, arguments: tuple[Any, ...]) -> Case:
    if name in ALL_RIGHT_RESULTS:
        return Case(arguments, ALL_RIGHT_RESULTS[name](*arguments))
    return Case(arguments, plain(REFERENCES[name](*arguments)), name in TABLES)

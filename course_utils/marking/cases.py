"""Each exercise's inputs with their right results, built when first needed."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

import course_utils
from course_lab.checks.trials import Case
from course_lab.checks.values import plain
from course_utils.marking.designed import HIDDEN, VISIBLE
from course_utils.marking.drawn import RECIPES, Draw
from course_utils.marking.outcomes import ALL_RIGHT_RESULTS

# One label or one choice says little, so these need more cases to tell mistakes apart.
_FURTHER = {
    "majority_vote": 15,
    "knn_predict": 40,
    "scaled_knn_predict": 50,
    "weighted_vote": 40,
    "validation_accuracy": 12,
    "choose_k": 20,
    "best_threshold": 30,
}


@cache
def visible(name: str) -> list[Case]:
    """What the self-check shows."""
    return _designed(name, VISIBLE.get(name, [])) + drawn(name, RECIPES[name][1])


@cache
def hidden(name: str) -> list[Case]:
    """What decides the mark. It starts with the visible cases, so the two never disagree."""
    return visible(name) + _designed(name, HIDDEN.get(name, [])) + drawn(name, RECIPES[name][2])


@cache
def further(name: str) -> list[Case]:
    """Tried only on an answer that has already failed, to be surer of its mistake."""
    return drawn(name, range(100_000, 100_000 + _FURTHER.get(name, 0)))


def drawn(name: str, seeds: Iterable[int]) -> list[Case]:
    return [_case(name, RECIPES[name][0](Draw(seed))) for seed in seeds]


def _designed(name: str, inputs: list[tuple[Any, ...]]) -> list[Case]:
    return [
        _case(name, tuple(np.array(x) if isinstance(x, list) else x for x in arguments))
        for arguments in inputs
    ]


def _case(name: str, arguments: tuple[Any, ...]) -> Case:
    if name in ALL_RIGHT_RESULTS:
        return Case(arguments, ALL_RIGHT_RESULTS[name](*arguments))
    return Case(arguments, plain(getattr(course_utils, name)(*arguments)))

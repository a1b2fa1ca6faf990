"""Name a mistake from what an answer did on every case. When in doubt, name none."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from course_lab.checks import crashes
from course_lab.checks.trials import Trial
from course_lab.checks.values import agrees, is_open, leaves, unwrap


class Suspect(NamedTuple):
    """A known mistake, with the result that it would give on the case at each position."""

    name: str
    advice: str
    predict: Callable[[int], Any]
    broad: bool = False  # says which cases go wrong but not how, so it is tried last


class Finding(NamedTuple):
    name: str
    advice: str
    evidence: list[Trial]  # the failures that show it


def diagnose(name: str, trials: list[Trial], suspects: Sequence[Suspect]) -> Finding | None:
    """The most telling explanation that fits, for an answer to the exercise called `name`."""
    return (
        _no_return(trials)
        or _rounding(trials)
        or _text(trials)
        or _known(trials, [suspect for suspect in suspects if not suspect.broad])
        or _changed_input(trials)
        or _small_error(trials)
        or _constant(trials)
        or _weak_spot(trials, [suspect for suspect in suspects if suspect.broad])
        or _crash(name, trials)
        or _form(trials)
    )


def _wrong(trials: list[Trial]) -> list[Trial]:
    return [trial for trial in trials if not trial.right]


def _fits(suspect: Suspect, trials: list[Trial]) -> bool:
    # Failures go first, as they rule most suspects out at once.
    for position in sorted(range(len(trials)), key=lambda i: trials[i].right):
        trial, predicted = trials[position], suspect.predict(position)
        if not (is_open(predicted) if trial.error else agrees(trial.value, predicted)):
            return False
    return True


def _known(trials: list[Trial], suspects: list[Suspect]) -> Finding | None:
    wrong = _wrong(trials)
    fitting = [suspect for suspect in suspects if wrong and _fits(suspect, trials)]
    if len({suspect.name for suspect in fitting}) != 1:
        return None
    # Where the mistake leaves the result open, a failure may have another cause.
    telling = [
        trial
        for position, trial in enumerate(trials)
        if not trial.right and not is_open(fitting[0].predict(position))
    ]
    return Finding(fitting[0].name, fitting[0].advice, telling or wrong)


def _weak_spot(trials: list[Trial], suspects: list[Suspect]) -> Finding | None:
    """A kind of input that holds every failure, and on which the answer fails more often than not."""
    wrong = _wrong(trials)
    sizes = {
        suspect: sum(suspect.predict(i) != trial.case.expected for i, trial in enumerate(trials))
        for suspect in suspects
        if len(wrong) > 1 and _fits(suspect, trials)
    }
    narrowest = [suspect for suspect, size in sizes.items() if size == min(sizes.values())]
    if len(narrowest) != 1 or 2 * len(wrong) < sizes[narrowest[0]]:
        return None
    return Finding(narrowest[0].name, narrowest[0].advice, wrong)


def _no_return(trials: list[Trial]) -> Finding | None:
    finished = [trial for trial in trials if not trial.error]
    if not finished or any(trial.value is not None for trial in finished):
        return None
    advice = (
        "Your function gives back `None`. Printing a result, or storing it, does not hand it "
        "back: check that a `return` is reached, and that it is given the result."
    )
    return Finding("Nothing returned", advice, finished)


def _changed_input(trials: list[Trial]) -> Finding | None:
    changed = [trial for trial in trials if trial.changed]
    advice = (
        "The caller still needs that array. `-=`, `.sort()` and assigning to an element all change "
        "the original, and so does working on it under a second name. Make a new array instead."
    )
    return Finding("Input changed in place", advice, changed) if changed else None


def _each(change: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _each(change, item) for key, item in value.items()}
    if isinstance(value, list | set):
        return type(value)(_each(change, item) for item in value)
    return change(value)


def _always(trials: list[Trial], change: Callable[[Any], Any], kind: Any = float) -> bool:
    """Whether every result is the right one, after `change` to each value of that kind."""
    return all(
        agrees(t.value, _each(lambda x: change(x) if isinstance(x, kind) else x, t.case.expected))
        for t in sorted(trials, key=lambda trial: trial.right)
    )


def _rounding(trials: list[Trial]) -> Finding | None:
    if not (wrong := _wrong(trials)) or any(trial.error for trial in wrong):
        return None
    # Python and NumPy can round a half in different directions.
    roundings = [partial(round, ndigits=places) for places in range(13)]
    roundings += [partial(np.round, decimals=places) for places in range(13)]
    if any(_always(trials, rounding) for rounding in roundings):
        advice = "The result is right but rounded. Return it in full, and round only for display."
        return Finding("Result rounded", advice, wrong)
    if _always(trials, math.floor) or _always(trials, math.trunc):
        advice = (
            "The result is cut to a whole number. Look for `//`, `int()`, or an array of whole "
            "numbers that is given decimals to hold."
        )
        return Finding("Decimals dropped", advice, wrong)
    return None


def _text(trials: list[Trial]) -> Finding | None:
    wrong = _wrong(trials)
    for trial in wrong:
        try:
            number = _each(lambda x: float(x) if isinstance(x, str) else x, trial.value)
        except (ValueError, TypeError):
            return None
        if not agrees(number, trial.case.expected, 0.01) or number == trial.value:
            return None
    advice = "The value has been turned into text, and `'1'` is not `1`. Return it as it was."
    return Finding("Number returned as text", advice, wrong) if wrong else None


def _small_error(trials: list[Trial]) -> Finding | None:
    def tiny(trial: Trial) -> bool:
        first = trial.case.arguments[0]
        return first.dtype.kind == "f" and 0 < np.abs(first).max() < 1e-6

    wrong = _wrong(trials)
    near = [t for t in wrong if not t.error and agrees(t.value, t.case.expected, 1e-3)]
    values = [x for trial in near for x in leaves(trial.value)]
    if near and all(isinstance(x, float) and float(np.float32(x)) == x for x in values):
        advice = "The result is close, but has only the 7 digits of a `float32`. Keep all of them."
        return Finding("Precision lost", advice, near) if len(near) == len(wrong) else None
    # A tiny constant shows in full where the result should be zero, or the data is as tiny as it.
    rest = [t for t in wrong if not any(t is other for other in near) and not tiny(t)]
    if not near or any(t.error or not agrees(_each(_snap, t.value), t.case.expected) for t in rest):
        return None
    advice = (
        "The result is close but not exact. Look for a tiny constant added for safety, or for "
        "rounding or `float32` along the way. The exercise needs none of them."
    )
    return Finding("Slightly inexact", advice, near)


def _snap(value: Any) -> Any:
    return round(value, 2) if isinstance(value, float) else value


def _constant(trials: list[Trial]) -> Finding | None:
    wrong = _wrong(trials)
    if len(wrong) < 3 or any(trial.error for trial in trials):
        return None
    if any(repr(trial.value) != repr(trials[0].value) for trial in trials):
        return None
    advice = (
        "Every input gets this same result. Check that it is worked out from the function's own "
        "parameters, and that no step cancels them out."
    )
    return Finding("Same result for every input", advice, wrong)


def _crash(name: str, trials: list[Trial]) -> Finding | None:
    meanings = [(trial, crashes.meaning(trial.error, name)) for trial in trials if trial.error]
    wrong = _wrong(trials)
    # A few crashes among many wrong values are more likely a side effect than the mistake.
    for _, meaning in meanings:
        evidence = [trial for trial, other in meanings if other == meaning]
        if meaning and 3 * len(evidence) >= len(wrong):
            return Finding(*meaning, evidence)
    return None


def _form(trials: list[Trial]) -> Finding | None:
    wrong = _wrong(trials)
    if not wrong or any(trial.error for trial in wrong):
        return None
    if all(trial.value is None for trial in wrong):
        advice = "Some inputs reach the end of your function without meeting a `return`."
        return Finding("Nothing returned for some inputs", advice, wrong)
    if all(
        isinstance(value := unwrap(trial.value), list)
        and len(value) in (2, 3)
        and any(agrees(part, trial.case.expected) for part in [*value, value[:2], value[1:]])
        for trial in trials
    ):
        advice = "The right result is in there, beside something else. Return only what is asked."
        return Finding("Extra values returned", advice, wrong)
    return None

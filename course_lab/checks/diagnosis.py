"""Name a mistake from what an answer did on every case. When in doubt, name none."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from course_lab.checks import crashes
from course_lab.checks.trials import Trial
from course_lab.checks.values import agrees, is_open, leaves, show, unwrap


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
        or _changed_input(trials)
        or _squeezed(trials)
        or _known(trials, [suspect for suspect in suspects if not suspect.broad])
        or _rounding(trials)
        or _text(trials)
        or _object(trials)
        or _small_error(trials)
        or _constant(trials)
        or _missing_key(trials)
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


def _leeway(trial: Trial, predicted: Any) -> float:
    """How little a fitting prediction proves: roughly, the log of how many results would fit."""
    if is_open(predicted):
        return 0 if trial.error or is_open(trial.value) else 2
    choices = predicted if isinstance(predicted, list) else [predicted]
    return sum(math.log(len(options)) for options in choices if isinstance(options, set))


def _too_lucky(suspect: Suspect, trials: list[Trial]) -> bool:
    """Whether the mistake fits only if nearly every tie that it makes fell the right way."""
    risked = [
        trial.right
        for i, trial in enumerate(trials)
        if isinstance(predicted := suspect.predict(i), set)
        and not all(agrees(option, trial.case.expected) for option in predicted)
    ]
    return sum(risked) > 4 * risked.count(False) + 2


def _known(trials: list[Trial], suspects: list[Suspect]) -> Finding | None:
    """The mistake that fits every case, if it fits far more tightly than any other."""
    wrong = [position for position, trial in enumerate(trials) if not trial.right]
    fitting = []
    for suspect in suspects if wrong else []:
        if not _fits(suspect, trials) or _too_lucky(suspect, trials):
            continue
        # Where a mistake leaves the result open, a failure is no evidence for it.
        if evidence := [trials[i] for i in wrong if not is_open(suspect.predict(i))]:
            leeway = sum(_leeway(trial, suspect.predict(i)) for i, trial in enumerate(trials))
            fitting.append((leeway, Finding(suspect.name, suspect.advice, evidence)))
    if not fitting:
        return None
    least, finding = min(fitting, key=lambda pair: pair[0])
    rivals = [leeway for leeway, other in fitting if other.name != finding.name]
    return finding if all(leeway > least + 3 for leeway in rivals) else None


def _weak_spot(trials: list[Trial], suspects: list[Suspect]) -> Finding | None:
    """The narrowest kind of input that holds every failure, unless that may be a coincidence."""
    wrong = _wrong(trials)
    kinds = {
        suspect: {i for i in range(len(trials)) if suspect.predict(i) is ...}
        for suspect in suspects
        if wrong and _fits(suspect, trials)
    }
    if not kinds:
        return None
    suspect = min(kinds, key=lambda each: len(kinds[each]))
    size = len(kinds[suspect])
    # Where another kind holds every failure too, and explains a pass that this one cannot, either
    # may be the cause.
    rivals = [len(kind) for kind in kinds.values() if not kinds[suspect] <= kind]
    if any((size / rival) ** len(wrong) > 0.1 for rival in rivals):
        return None
    # A wrong label can be bad luck. A crash, a NaN or a number wrong on the whole kind seldom is.
    broken = len(wrong) > 1 and all(t.error or is_open(t.value) for t in wrong)
    throughout = size == len(wrong) and not isinstance(wrong[0].case.expected, set)
    by_chance = (size / len(trials)) ** len(wrong)
    if by_chance <= (0.2 if broken or throughout else 0.02) and 3 * len(wrong) >= size:
        return Finding(suspect.name, suspect.advice, wrong)
    return None


def _no_return(trials: list[Trial]) -> Finding | None:
    finished = [trial for trial in trials if not trial.error]
    if not finished or any(trial.value is not None for trial in finished):
        return None
    advice = (
        "Your function gives back `None`. Printing a result does not hand it back. Check that a "
        "`return` is reached, and that what it is given holds the result by then."
    )
    return Finding("Nothing returned", advice, finished)


def _changed_input(trials: list[Trial]) -> Finding | None:
    changed = [trial for trial in trials if trial.changed]
    advice = (
        "The caller still needs that array. `-=`, `.sort()` and assigning to an element all change "
        "the original, and so does working on it under a second name. Make a new array instead."
    )
    return Finding("Input changed in place", advice, changed) if changed else None


def _squeezed(trials: list[Trial]) -> Finding | None:
    wrong = _wrong(trials)
    if not wrong or not all(agrees(trial.value, trial.case.expected) for trial in wrong):
        return None
    advice = "The values are right, but a table with one row or one column should still be 2-D."
    return Finding("Result has the wrong shape", advice, wrong)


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
    # One wrong result can look like a rounded one by chance.
    if len(wrong := _wrong(trials)) < 2 or any(trial.error for trial in wrong):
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
    def has_text(value: Any) -> bool:
        return any(isinstance(x, str) for x in leaves(value))

    wrong = _wrong(trials)
    if not wrong or any(has_text(t.case.expected) or not has_text(t.value) for t in wrong):
        return None
    advice = "The result is text, and `'1'` is not `1`. Return the value itself."
    return Finding("Number returned as text", advice, wrong)


def _object(trials: list[Trial]) -> Finding | None:
    if any(isinstance(t.value, int | float | complex | str | list | dict | None) for t in trials):
        return None
    advice = (
        "You return an object, such as a model or a method, and not the values that it could give. "
        "A method needs round brackets to be called."
    )
    return Finding("Object in place of a value", advice, trials)


def _small_error(trials: list[Trial]) -> Finding | None:
    def is_near(trial: Trial) -> bool:
        # Beside a true 0, any error is large.
        snapped = _each(lambda x: 0.0 if isinstance(x, float) and abs(x) < 0.01 else x, trial.value)
        return any(agrees(value, trial.case.expected, 1e-3) for value in (trial.value, snapped))

    def is_tiny(trial: Trial) -> bool:
        first = trial.case.arguments[0]
        return first.dtype.kind == "f" and 0 < np.abs(first).max() < 1e-6

    wrong = _wrong(trials)
    near = [trial for trial in wrong if not trial.error and is_near(trial)]
    # A tiny constant swamps data that is as small as it is.
    if not near or any(t.error or not (is_near(t) or is_tiny(t)) for t in wrong):
        return None
    values = [x for trial in near for x in leaves(trial.value)]
    if all(isinstance(x, float) and float(np.float32(x)) == x for x in values):
        advice = "The result is close, but has only the 7 digits of a `float32`. Keep all of them."
        return Finding("Precision lost", advice, near)
    advice = (
        "The result is close but not exact. Look for a tiny constant added for safety, or for "
        "rounding or `float32` along the way. The exercise needs none of them."
    )
    return Finding("Slightly inexact", advice, near)


def _constant(trials: list[Trial]) -> Finding | None:
    wrong = _wrong(trials)
    if len(wrong) < 3 or any(trial.error for trial in trials):
        return None
    if any(show(trial.value, 15) != show(trials[0].value, 15) for trial in trials):
        return None
    advice = (
        "Every input gets this same result. Check that it is worked out from the function's own "
        "parameters, and that no step cancels them out."
    )
    return Finding("Same result for every input", advice, wrong)


def _missing_key(trials: list[Trial]) -> Finding | None:
    mappings = [
        t for t in trials if isinstance(t.value, dict) and isinstance(t.case.expected, dict)
    ]
    if any(t.value.keys() - t.case.expected.keys() for t in mappings):
        return None  # a group under another key is not a group left out
    short = [t for t in mappings if t.value.keys() < t.case.expected.keys()]
    advice = "A group is missing from the result. Every group that appears needs a key."
    return Finding("Group left out", advice, short) if short else None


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
    misshapen = [t for t in wrong if _outline(t.value) != _outline(t.case.expected)]
    if 4 * len(misshapen) >= 3 * len(wrong) > 3:
        advice = "Before the values, look at the shape: it is not the one that is asked for."
        return Finding("Result has the wrong shape", advice, misshapen)
    return None


def _outline(value: Any) -> list[Any]:
    value = unwrap(value)
    if isinstance(value, list) and value:
        return [len(value), *_outline(value[0])]
    return ["mapping"] if isinstance(value, dict) else []

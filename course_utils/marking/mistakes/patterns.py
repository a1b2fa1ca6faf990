"""Last resorts: regularities in an answer's results that narrow its mistake down."""

from collections.abc import Callable

import numpy as np

from course_lab.checks.diagnosis import Finding
from course_lab.checks.exercises import PAIRS
from course_lab.checks.trials import Function, Trial, run
from course_lab.checks.values import agrees, show
from course_utils.marking import cases
from course_utils.marking.outcomes import Array


def memorised(name: str, trials: list[Trial]) -> Finding | None:
    shown = len(cases.visible(name))
    wrong = [trial for trial in trials[shown:] if not trial.right]
    results = {show(trial.value) for trial in trials[shown:]}
    if not all(trial.right for trial in trials[:shown]) or not wrong or len(results) > 1:
        return None
    advice = "The self-check's examples work, and nothing else does. Write the general method."
    return Finding("Only the visible examples work", advice, wrong)


def unsteady(function: Function, trials: list[Trial]) -> Finding | None:
    wrong = [trial for trial in trials if not trial.right and not trial.error]
    earlier = wrong[:3] + [trial for trial in trials if trial.right][:3]
    for first, second in zip(earlier, run(function, [t.case for t in earlier]), strict=False):
        # Where several results are right, choosing among them at random is no fault.
        if not (second.error or second.right) and show(first.value) != show(second.value):
            advice = (
                "The same input gave another result when it was tried again. Look for a list or "
                "total that lives on between calls, an array that is never filled, or chance."
            )
            return Finding("Result differs from call to call", advice, [second])
    return None


def regularity(name: str, trials: list[Trial]) -> Finding | None:
    """How the numbers returned relate to the right ones, if they do so on every case."""
    wrong = [trial for trial in trials if not trial.right]
    try:
        rights = [np.array(trial.case.expected, dtype=float) for trial in trials]
        results = [
            np.array(trial.value, dtype=float).reshape(right.shape)
            for trial, right in zip(trials, rights, strict=True)
        ]
    except (TypeError, ValueError, OverflowError):
        return None
    if any(trial.error for trial in trials) or not wrong:
        return None

    def always(predict: Callable[[Array, Array], Array]) -> bool:
        with np.errstate(all="ignore"):
            pairs = zip(results, rights, strict=True)
            return all(np.allclose(got, predict(got, right), 1e-9, 0) for got, right in pairs)

    got, right = np.concatenate(results, axis=None), np.concatenate(rights, axis=None)
    factor = got[abs(right).argmax()] / right[abs(right).argmax()]
    if factor and always(lambda _, right: factor * right):
        advice = f"Every result is {factor:.4g} times the right one. Find the step that does that."
        return Finding("Off by a constant factor", advice, wrong)
    for good, half in enumerate(PAIRS.get(name, ())):
        if all(
            agrees(a[good].tolist(), b[good].tolist()) for a, b in zip(results, rights, strict=True)
        ):
            bad = PAIRS[name][1 - good]
            advice = f"Your {half} is right every time. Go through the other, a step at a time."
            return Finding(f"Wrong formula for the {bad}", advice, wrong)
    if name not in ("standardize", "min_max_scale"):
        return None
    if always(lambda _, right: right.clip(got.min(), got.max())):
        return Finding("Values clipped", "Results are held inside a fixed range.", wrong)
    if always(lambda got, right: right * (got * right).sum(0) / (right**2).sum(0)):
        advice = "The right amount is subtracted, but the columns are divided by the wrong number."
        return Finding("Wrong divisor", advice, wrong)
    if always(lambda got, right: right + (got - right).mean(0)):
        advice = "The division is right, but the columns are shifted by the wrong amount."
        return Finding("Wrong amount subtracted", advice, wrong)
    return None

"""Put a verdict into words. A message is plain text, with `code` in backticks."""

import re
from collections.abc import Sequence

import numpy as np

from course_lab.checks import crashes
from course_lab.checks.diagnosis import Finding
from course_lab.checks.exercises import PAIRS, Exercise
from course_lab.checks.trials import Trial
from course_lab.checks.values import one_line, show

_LONG_CALL = 200  # characters, past which the input would bury the diagnosis
_AFTER_A_CRASH = (
    "Run this call in a new cell to see where it stops. Check that your function uses its own "
    "parameters, and not the notebook's variables."
)


class NotRight(AssertionError):
    """An answer that is wrong or blank. Its text is the message for the student."""

    def __init__(
        self, text: str, mistake: str = "", revisit: str = "", blank: bool = False
    ) -> None:
        super().__init__(text)
        self.mistake = mistake
        self.revisit = revisit
        self.blank = blank

    def lines(self) -> list[str]:
        return str(self).splitlines() + ([f"Revisit {self.revisit}."] if self.revisit else [])

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would lead through the tests.
        return self.lines()


def unanswered(exercise: Exercise, function: object, trials: Sequence[Trial]) -> NotRight | None:
    """The verdict on an exercise that has no answer to judge."""
    name = exercise.name
    if function is None:
        return NotRight(f"`{name}` is not defined. Run its cell, and keep its name.", blank=True)
    if not callable(function):
        text = f"`{name}` should be a function, but a later line has given that name to a value."
        return NotRight(text, "Function replaced by a value")
    if isinstance(trials[0].error, NotImplementedError):
        text = f"`{name}` is not attempted: it still reaches `raise NotImplementedError()`."
        return NotRight(text, blank=True)
    return None


def failure(
    exercise: Exercise, trials: list[Trial], finding: Finding | None, familiar: Trial | None = None
) -> NotRight:
    """A failing input, what came of it, and the mistake or else a general hint.

    The input is `familiar` if that shows the mistake, and otherwise the smallest that does.
    """
    if trials[-1].stopped:
        reason = one_line(str(trials[-1].error), 300).removesuffix(".")
        text = f"`{_call(exercise, trials[-1])}` did not finish: {reason}."
        return NotRight(text, "Does not finish")
    failures = finding.evidence if finding else [t for t in trials if not t.passed]
    trial = min(failures, key=lambda each: (each is not familiar, _size(each)))
    lines = [f"`{_call(exercise, trial)}` {_outcome(exercise, trial, finding)}"]
    if finding:
        place = 0 if len(_call(exercise, trial)) > _LONG_CALL else 1
        lines.insert(place, f"Likely mistake: {_lower(finding.name)}. {finding.advice}")
    meaning = crashes.meaning(trial.error, exercise.name) if trial.error else None
    if meaning and not (finding and finding.name == meaning[0]):
        lines.append(f"About the error: {_lower(meaning[1])}")
    elif not finding:
        lines.append(f"Hint: {_lower(_AFTER_A_CRASH if trial.error else exercise.hint)}")
    return NotRight("\n".join(lines), finding.name if finding else "", exercise.revisit)


def _lower(text: str) -> str:
    return text[0].lower() + text[1:] if text[1] in " abcdefghijklmnopqrstuvwxyz" else text


def _size(trial: Trial) -> tuple[bool, int, int]:
    """Numbers that are easy to work with on paper come first."""
    arguments = trial.case.arguments
    text = show(arguments, 10)
    awkward = bool(re.search(r"\de[+-]|\d{5}|\.\d{4}", text))
    return awkward, sum(np.size(x) for x in arguments), len(text)


def _call(exercise: Exercise, trial: Trial) -> str:
    """Code that the student can paste into a cell."""
    shown = [show(argument, 10) for argument in trial.case.arguments]
    if len(shown) > 2:
        shown = [f"{name}={text}" for name, text in zip(exercise.parameters, shown, strict=True)]
    return f"{exercise.name}({', '.join(shown)})"


def _outcome(exercise: Exercise, trial: Trial, finding: Finding | None) -> str:
    if trial.changed and (trial.right or (finding and finding.name == "Input changed in place")):
        position, after = trial.changed
        name = exercise.parameters[position]
        return f"changed `{name}` to `{show(after.tolist())}`. It should be left as it was."
    expected, value = trial.case.expected, trial.value
    if exercise.name in PAIRS:
        expected = tuple(expected)
        value = tuple(value) if isinstance(value, list) and len(value) == 2 else value
    if trial.error:
        line = crashes.students_line(trial.error)
        error = f"`{crashes.describe(trial.error)}`" + (f" at `{line}`" if line else "")
        return f"raised {error}. It should return {_wanted(expected)}."
    digits = 11 if f"`{show(value)}`" in _wanted(expected) else 6
    actual = one_line(show(value, digits), 600)
    return f"returned `{actual}`. It should return {_wanted(expected, digits)}."


def _wanted(expected: object, digits: int = 6) -> str:
    if isinstance(expected, set):
        return " or ".join(f"`{show(option, digits)}`" for option in sorted(expected))
    if isinstance(expected, list) and isinstance(expected[0], set):
        rows: list[int] = []
        for tied in expected:
            rows.append(min(tied.difference(rows)))
        ties = " (rows at the same distance may swap)" if max(map(len, expected)) > 1 else ""
        return f"`{show(rows)}`{ties}"
    return f"`{show(expected, digits)}`"

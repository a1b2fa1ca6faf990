"""Self-checks: `check("l2_distance")`, `check.choice(...)` and `check.number(...)`."""

import os
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from threadpoolctl import ThreadpoolController

from course_lab.checks import examples
from course_lab.checks.banner import Banner
from course_lab.checks.diagnosis import diagnose
from course_lab.checks.exercises import EXERCISES
from course_lab.checks.forms import read_choice, read_number
from course_lab.checks.messages import NotRight, failure, unanswered
from course_lab.checks.trials import run, standing_in
from course_lab.checks.values import show

Namespace = dict[str, Any]


class Check:
    """Checks an answer in the notebook that calls it, and displays the verdict."""

    def __call__(self, name: str) -> None:
        """Try the function called `name` on a few examples."""
        _report(name, lambda namespace: _function(name, namespace))

    def choice(self, name: str, options: str) -> None:
        """Check that the variable called `name` holds one of the letters in `options`."""
        _report(
            name, lambda namespace: _form(name, namespace, partial(read_choice, options=options))
        )

    def number(self, name: str, decimals: int, between: tuple[float, float] | None = None) -> None:
        """Check that the variable called `name` holds one number, within `between` if given."""
        read = partial(read_number, decimals=decimals, between=between)
        remark = " Extra digits are safe." if decimals else ""
        _report(name, lambda namespace: _form(name, namespace, read, remark))


check = Check()


def _report(name: str, judge: Callable[[Namespace], Banner]) -> None:
    mode = os.environ.get("NBGRADER_EXECUTION")
    if mode == "autograde":  # the hidden tests include every example
        return
    from IPython.display import display

    try:
        # On examples this small, scikit-learn's threads only wait for each other.
        with _thread_pools().limit(limits=1):
            banner = judge(sys._getframe(2).f_globals)
    except KeyboardInterrupt:
        text = f"The check of `{name}` was stopped. If it was stuck, look for an endless loop."
        raise NotRight(text) from None
    except NotRight as verdict:
        if mode == "validate":
            raise verdict from None
        state, title = ("blank", "is waiting") if verdict.blank else ("failed", "is not right yet")
        banner = Banner(state, f"`{name}` {title}", verdict.lines())
    display(banner)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def _form(
    name: str, namespace: Namespace, read: Callable[[object], Any], remark: str = ""
) -> Banner:
    if name not in namespace:
        raise NotRight(
            f"`{name}` is not defined. Run its cell, and keep its name. If that cell gives an "
            "error, check that a letter has quotation marks round it.",
            blank=True,
        )
    answer = show(read(namespace[name]), 12).removesuffix(".0")
    note = f"Your answer is read as `{answer}`. Whether it is right is decided when it is marked."
    return Banner("recorded", f"Recorded: `{name}` has the right form", [note + remark])


def _function(name: str, namespace: Namespace) -> Banner:
    exercise, function = EXERCISES[name], namespace.get(name)
    cases = examples.cases(name)
    helpers = {helper: namespace[helper] for helper in exercise.earlier if helper in namespace}
    with standing_in(namespace, helpers) as called:
        trials = run(function, cases) if callable(function) else []
    if trials and all(trial.passed for trial in trials):
        note = "Marking tries more inputs, all within what the exercise states."
        return Banner("passed", f"`{name}` passes all {len(cases)} examples", [note])
    for helper in exercise.earlier:
        if helper in called:
            own = run(helpers[helper], examples.cases(helper))
            if not all(trial.passed for trial in own):
                blank = isinstance(own[0].error, NotImplementedError)
                state, step = ("is not attempted", "Write") if blank else ("fails its check", "Fix")
                raise NotRight(
                    f"`{name}` relies on `{helper}`, which {state}. {step} that one first, run "
                    "its cell, then run this check again.",
                    blank=blank,
                )
    raise unanswered(exercise, function, trials) or failure(
        exercise, trials, diagnose(name, trials, examples.suspects(name)), familiar=trials[0]
    )

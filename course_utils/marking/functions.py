"""Hidden tests for function exercises, where one mistake costs once."""

from typing import Any, NamedTuple

from course_lab.checks.diagnosis import Finding, diagnose
from course_lab.checks.exercises import EXERCISES
from course_lab.checks.messages import NotRight, failure, unanswered
from course_lab.checks.trials import Function, Trial, run
from course_utils.marking import cases, close_call
from course_utils.marking.lending import lending, namespace_of
from course_utils.marking.mistakes import patterns, suspects
from course_utils.marking.references import REFERENCES


class Attempt(NamedTuple):
    function: Any
    trials: list[Trial]
    borrowed: list[str]  # the references that it called in place of the student's own helpers

    @property
    def passed(self) -> bool:
        return bool(self.trials) and all(trial.passed for trial in self.trials)

    @property
    def stopped(self) -> bool:
        return bool(self.trials) and self.trials[-1].stopped


# The latest attempt at each exercise, so that a helper which never ends is waited for only once.
_latest: dict[str, Attempt] = {}
# Helpers that an exercise's cases call over a hundred times, and that usually fit a model.
_SLOW_HELPER = {"choose_k": "validation_accuracy"}


def verify(name: str, function: Function) -> None:
    """Pass if `function` is a right answer to the exercise `name`; if not, raise and say why."""
    if name not in EXERCISES:
        raise ValueError(f"name must be one of {', '.join(EXERCISES)}, not {name!r}")
    attempt = _quick_pass(name, function) or _attempt(name, function)
    if not attempt.passed:
        raise _explain(name, attempt) from None
    if finding := close_call.rounding(name, function):
        raise failure(EXERCISES[name], finding.evidence, finding)
    if attempt.borrowed:
        print(
            f"Full marks: `{name}` is right when it has a working {_listed(attempt.borrowed)} to "
            "call. A mistake costs marks once, in the exercise where it is made."
        )


def _remembered(helper: str, function: Any) -> Attempt | None:
    """The latest attempt at `helper`, if it is still the one that `function` would call."""
    known = _latest.get(helper)
    return known if known and known.function is namespace_of(function).get(helper) else None


def _quick_pass(name: str, function: Any) -> Attempt | None:
    """Pass an answer without testing its slow helper all over again, if that has passed already.

    The visible cases show that the two work together, and the rest use our helper. A failure here
    decides nothing: the answer is then tried in full.
    """
    helper = _SLOW_HELPER.get(name, "")
    if not (known := _remembered(helper, function)) or not known.passed or known.borrowed:
        return None
    trials = run(function, cases.visible(name), until_failure=True)
    if trials[-1].passed:
        with lending(function, _references([helper])):
            trials += run(function, cases.hidden(name)[len(trials) :], until_failure=True)
    return Attempt(function, trials, []) if trials[-1].passed else None


def _attempt(name: str, function: Any) -> Attempt:
    """Try the student's own code. If that fails, try again with their failing helpers replaced."""
    namespace = namespace_of(function)
    earlier = EXERCISES[name].earlier if hasattr(function, "__globals__") else []

    def fails(helper: str) -> bool:
        return not (_remembered(helper, function) or _attempt(helper, namespace.get(helper))).passed

    def trying(loans: list[str], until_failure: bool = False) -> Attempt:
        hidden = cases.hidden(name)
        try:
            with lending(function, _references(loans)) as called:
                trials = run(function, hidden, until_failure) if callable(function) else []
        except KeyboardInterrupt as interrupt:  # how nbgrader's own executor ends a slow cell
            _latest[name] = Attempt(function, [Trial(hidden[0], error=interrupt)], [])
            raise
        _latest[name] = Attempt(function, trials, [loan for loan in loans if loan in called])
        return _latest[name]

    failed = [h for h in earlier if h in _latest and not _latest[h].passed]
    failed = [helper for helper in failed if _remembered(helper, function)]
    endless = [helper for helper in failed if _latest[helper].stopped]
    attempt = trying(endless, until_failure=failed != endless)  # if so, a second try is certain
    if attempt.passed:
        return attempt
    failing = [helper for helper in earlier if fails(helper)]
    return attempt if failing == failed == endless else trying(failing)


def _references(names: list[str]) -> dict[str, Function]:
    return {name: REFERENCES[name] for name in names}


def _explain(name: str, attempt: Attempt) -> NotRight:
    exercise, (function, trials, borrowed) = EXERCISES[name], attempt
    if verdict := unanswered(exercise, function, trials):
        return verdict
    with lending(function, _references(borrowed)):
        if not attempt.stopped:
            trials = trials + run(function, cases.further(name))
        finding = None if trials[-1].stopped else _find_mistake(name, function, trials)
    verdict = failure(exercise, trials, finding)
    if borrowed:
        note = f"This was tried with a working {_listed(borrowed)}, so the fault is in `{name}`."
        verdict.args = (f"{verdict}\n{note}",)
    return verdict


def _find_mistake(name: str, function: Function, trials: list[Trial]) -> Finding | None:
    return (
        patterns.memorised(name, trials)
        or diagnose(name, trials, suspects(name))
        or close_call.rounding(name, function)
        or patterns.unsteady(function, trials)
        or patterns.regularity(name, trials)
    )


def _listed(names: list[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)

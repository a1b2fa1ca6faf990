"""How a student's names look from inside a test."""

from collections import defaultdict
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import numpy as np
import pandas as pd

from course_grader.marking.session import Session
from course_grader.sandbox import wire
from course_grader.sandbox.process import Crashed, Stopped


class StudentNames:
    """The student's global names. Assigning a function to one lends it to their code."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.loans: dict[str, Callable[..., Any]] = {}
        self.functions: dict[str, StandIn] = {}
        self.stops: dict[object, Stopped] = {}
        self.seconds: defaultdict[object, float] = defaultdict(float)
        self.last_call: tuple[str, tuple[Any, ...], dict[str, Any], Any] | None = None

    def begin_test(self) -> None:
        self.loans.clear()
        self.stops.clear()
        self.seconds.clear()
        self.session.callbacks.clear()
        self.last_call = None

    def forget(self, names: set[str]) -> None:
        """These were defined again, so whatever a test remembers about them no longer holds."""
        self.functions = {n: f for n, f in self.functions.items() if n not in names}

    def __getitem__(self, name: str) -> Any:
        if name in self.loans:
            return self.loans[name]
        match self.session.ask("get", name):
            case ["value", value]:
                return value
            case ["function", _]:
                return self.functions.setdefault(name, StandIn(self, name))
        raise KeyError(name)

    def __setitem__(self, name: str, function: Callable[..., Any] | None) -> None:
        self.loans.pop(name, None)
        if function is not None and function is not self.functions.get(name):
            self.loans[name] = function

    def __delitem__(self, name: str) -> None:
        self[name] = None

    def __contains__(self, name: str) -> bool:
        return self.get(name, self) is not self

    def get(self, name: str, default: Any = None) -> Any:
        try:
            return self[name]
        except KeyError:
            return default

    def pop(self, name: str, default: Any = None) -> Any:
        return self.loans.pop(name, default)

    def call(self, which: str | int, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        # Within one test, an endless loop is waited for only once.
        if stopped := self.stops.get(situation := (which, *sorted(self.loans))):
            raise stopped
        # A function that is slow on every call must not use up the whole notebook's time.
        if self.seconds[situation] > (most := 3 * self.session.limits.step_seconds):
            raise Stopped(f"its calls in this test took more than {most:g} seconds in all")
        start = self.session.seconds
        callbacks = self.session.callbacks

        def sendable(value: Any) -> Any:
            if not callable(value):
                return value
            callbacks.append(value)
            return wire.Callback(len(callbacks) - 1)

        packed = wire.pack([[*map(sendable, args)], {k: sendable(v) for k, v in kwargs.items()}])
        held = len(callbacks)
        loans = {name: sendable(function) for name, function in self.loans.items()}
        try:
            result, after = self._decode(self.session.ask("call", which, packed, loans))
        except Stopped as reason:
            self.stops[situation] = reason
            raise
        finally:
            self.seconds[situation] += self.session.seconds - start
            del callbacks[held:]  # a loan cannot be kept for later
        for original, changed in zip([*args, *kwargs.values()], after, strict=False):
            _copy_back(original, changed)
        self.last_call = str(which), args, kwargs, result
        return result

    def _decode(self, reply: Any) -> tuple[Any, list[Any]]:
        try:
            kind, value, after = reply
            args, kwargs = wire.unpack(after) if after else ([], {})
            result = StandIn(self, int(value)) if kind == "function" else wire.unpack(value)
            return result, [*args, *kwargs.values()]
        except Exception:
            raise Crashed from None


class StandIn:
    """Calls a function in the student's process."""

    def __init__(self, names: StudentNames, which: str | int) -> None:
        self.__globals__, self.__name__, self._which = names, str(which), which

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__globals__.call(self._which, args, kwargs)

    @property
    def __signature__(self) -> Signature:
        """The names of its parameters, without their kinds or defaults."""
        names = self.__globals__.session.ask("parameters", self._which)
        return Signature([Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in names])

    def __repr__(self) -> str:
        return f"<function {self.__name__}>"


def _copy_back(original: Any, changed: Any) -> None:
    """Make an argument look as the student's function left it."""
    if type(original) is not type(changed):
        return
    if isinstance(original, np.ndarray):
        if original.shape != changed.shape:
            original.resize(changed.shape, refcheck=False)
        if original.tobytes() != changed.tobytes():
            original[...] = changed
    elif isinstance(original, list):
        original[:] = changed
    elif isinstance(original, dict | set):
        original.clear()
        original.update(changed)
    elif isinstance(original, pd.DataFrame | pd.Series) and not original.equals(changed):
        type(original).__init__(original, changed)

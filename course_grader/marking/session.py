"""One student's running notebook. When their process is lost, it is rebuilt without the culprit."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, TypeVar

from course_grader import CourseError
from course_grader.marking.intake import Unmarkable
from course_grader.marking.outputs import Output, Vetter, error_output
from course_grader.sandbox import MB, wire
from course_grader.sandbox.launch import Sandbox, furnish
from course_grader.sandbox.process import Crashed, Stopped, StudentProcess

T = TypeVar("T")


@dataclass
class Run:
    """A cell that has been run, and what came of it."""

    source: str
    number: int | None = None  # a lesson cell's number in the master, which lets it be replayed
    outputs: list[Output] = field(default_factory=list)
    stops: dict[int, str] = field(default_factory=dict)  # statements left out, and why
    given_up: bool = False

    @property
    def errors(self) -> list[Output]:
        return [output for output in self.outputs if output["output_type"] == "error"]


def too_slow(seconds: float) -> Unmarkable:
    return Unmarkable(
        f"The notebook needs more than {seconds:g} seconds in all",
        "Ask for it without its slow cells, or raise c.CourseGrader.total_seconds",
    )


class Session:
    def __init__(self, sandbox: Sandbox, files: dict[str, Path]) -> None:
        self.sandbox, self.files, self.limits = sandbox, files, sandbox.limits
        self.history: list[Run] = []
        self.callbacks: list[Callable[..., Any]] = []
        self.process: StudentProcess | None = None
        self.seconds = 0.0
        self.vetter = Vetter(self.limits.output_mb * MB)
        self.statement: int | None = None
        self.fault: BaseException | None = None

    def close(self) -> None:
        if self.process:
            self.process.close()
            shutil.rmtree(self.process.folder, ignore_errors=True)
            self.process = None

    def run(self, source: str, number: int | None = None) -> Run:
        run = Run(source, number)
        outputs = self._run(run)
        self.history.append(run)
        run.outputs = self.vetter.vetted(outputs)
        run.outputs += [
            error_output("Stopped", f"Part of this cell was left out: {reason}.")
            for reason in run.stops.values()
        ]
        return run

    def ask(self, *request: Any) -> Any:
        """The process's answer. Raises the student's exception, or Stopped."""
        return self._twice(lambda process: self._converse(process, request))

    def raise_any_fault(self) -> None:
        """Trouble that is not the answer's must not become a failed test, whatever tests catch."""
        if self.fault:
            raise self.fault

    def tidy(self) -> None:
        """Let nothing that a test's calls have piled up count against the next exercise."""
        try:
            if self.process:
                self.process.check_holdings()
        except Stopped:
            self.close()

    def _charge(self, seconds: float) -> None:
        self.seconds += seconds
        if self.seconds > self.limits.total_seconds:
            self.fault = too_slow(self.limits.total_seconds)
        self.raise_any_fault()

    def _live_process(self) -> StudentProcess:
        while not self.process:
            self._charge(0.1)
            try:
                furnish(folder := Path(mkdtemp(dir=self.sandbox.work)), self.files)
                self.process = StudentProcess(self.sandbox, folder, self._charge)
            except (CourseError, OSError) as fault:
                self.fault = fault
                raise
            for run in self.history:
                try:
                    self._send_cell(self.process, run)
                except Stopped as reason:  # it ran before, but only just
                    self.close()
                    self._leave_out(run, reason)
                    break
        return self.process

    def _twice(self, action: Callable[[StudentProcess], T]) -> T:
        """A crash counts only if it happens again: something else may have killed the process."""
        for last_try in (False, True):
            process = self._live_process()
            try:
                return action(process)
            except Stopped as reason:
                self.close()
                if last_try or not isinstance(reason, Crashed):
                    raise
        raise AssertionError

    def _run(self, run: Run) -> Any:
        while True:
            try:
                return self._twice(lambda process: self._send_cell(process, run))
            except Stopped as reason:
                self._leave_out(run, reason)

    def _leave_out(self, run: Run, reason: Stopped) -> None:
        run.given_up = self.statement is None or self.statement in run.stops
        run.stops[-1 if self.statement is None else self.statement] = str(reason)

    def _send_cell(self, process: StudentProcess, run: Run) -> Any:
        self.statement = None
        if run.given_up:
            return []
        try:
            outputs = self._converse(process, ("run", run.source, run.number, list(run.stops)))
        except Exception as error:  # the cell broke the shell, or its output cannot be sent
            raise Stopped(f"it broke the notebook ({error})") from None
        if self.statement is not None:
            process.check_holdings()
        return outputs

    def _converse(self, process: StudentProcess, request: tuple[Any, ...]) -> Any:
        process.begin_step()
        process.send(*request)
        while True:
            match process.receive():
                case ["done", answer]:
                    return answer
                case ["raised", str(name), str(text), list(lines)]:
                    error = wire.rebuild_error(name, text[:500])
                    for line in lines[:1]:
                        error.add_note(str(line)[:300])
                    raise error
                case ["at", int(statement)] if request[0] == "run":
                    if self.statement is not None:
                        process.check_holdings()
                    self.statement = statement
                    process.begin_step()
                    process.send("return", None)
                case ["callback", int(number), list(args), dict(kwargs)]:
                    try:
                        process.send("return", self.callbacks[number](*args, **kwargs))
                    except Exception as error:
                        process.send("raise", *wire.describe_error(error))
                case _:
                    raise Crashed

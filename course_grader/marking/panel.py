"""Starts the warm processes and the judges for one assignment, and hands them work."""

import os
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from loky import ProcessPoolExecutor

from course_grader import CourseError
from course_grader.course import Course
from course_grader.marking import in_worker
from course_grader.marking.master import Master
from course_grader.sandbox import Limits
from course_grader.sandbox.launch import ONE_THREAD, warm_process

HOW_TESTS_RUN = (
    "If it passes in JupyterLab: tests run apart from the student's code. They can call the "
    "student's functions and read plain data (numbers, strings, containers, arrays, tables), but "
    "cannot use other objects, a function's source, or IPython's magics."
)


@dataclass
class Panel:
    """The judges. `submit` names a function of `worker`."""

    pool: ProcessPoolExecutor

    def submit(self, function: str, *arguments: Any) -> Future[Any]:
        future: Future[Any] = self.pool.submit(in_worker, function, *arguments)
        return future


def refuse_faults(faults: list[str], outcome: str) -> None:
    if faults:
        unexplained = any("solution does not pass" in fault for fault in faults)
        raise CourseError("\n".join([outcome, *faults, *[HOW_TESTS_RUN] * unexplained]))


def limits_of(course: Course) -> Limits:
    names = ("step_seconds", "total_seconds", "memory_mb", "disk_mb", "submission_mb")
    return Limits(**{name: getattr(course.settings, name) for name in names})


@contextmanager
def convene(course: Course, masters: list[Master], jobs: int, confined: bool) -> Iterator[Panel]:
    settings = course.settings
    with ExitStack() as stack:
        sandboxes = [
            stack.enter_context(
                warm_process(
                    limits_of(course),
                    master.files,
                    cells=[c.source * (c.is_code and c.role != "test") for c in master.cells],
                    answers=sorted(master.answer_names),
                    confined=confined,
                    public=settings.public_packages,
                    private=[*settings.private_packages, "course_grader"],
                    secrets=[str(course.root)],
                )
            )
            for master in masters
        ]
        pool = ProcessPoolExecutor(
            jobs,
            initializer=in_worker,
            initargs=("set_up", masters, sandboxes, settings.public_packages, os.getpid()),
            env=ONE_THREAD
            | {"NBGRADER_EXECUTION": "autograde", "MPLBACKEND": "agg", "PYTHONHASHSEED": "0"},
        )
        stack.callback(pool.shutdown, kill_workers=True)
        try:
            yield Panel(pool)
        except BrokenExecutor:
            raise CourseError("A judge's process was ended. Run the command again.") from None

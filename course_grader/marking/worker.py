"""What runs in each judge process: one submission in, its result and notebooks out."""

import json
import os
import signal
import threading
import time
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from course_grader import CourseError
from course_grader.marking.intake import Unmarkable, choose, take_in
from course_grader.marking.judge import prepare
from course_grader.marking.master import Master
from course_grader.marking.matching import Submitted
from course_grader.marking.repair import Repaired, repair
from course_grader.marking.session import Session, too_slow
from course_grader.marking.sitting import Sitting
from course_grader.results import Graded, Result
from course_grader.sandbox.launch import Sandbox, furnish
from course_grader.sandbox.warm import limit_memory


@dataclass
class Paper:
    """One notebook of the assignment, and the warm process that has rehearsed it."""

    master: Master
    sandbox: Sandbox

    def __post_init__(self) -> None:
        cells = enumerate(self.master.cells)
        self.tests = {n: prepare(self.master, n) for n, cell in cells if cell.role == "test"}

    def mark(self, work: Repaired, files: dict[str, Path], strict: bool = False) -> Sitting:
        ours = self.master.files
        # A file of the student's gives way to one of ours, and to one of our folders.
        taken = {str(part) for name in ours for part in (Path(name), *Path(name).parents)}
        files = {
            name: path
            for name, path in files.items()
            if name not in taken and not any(str(part) in ours for part in Path(name).parents)
        }
        signal.setitimer(signal.ITIMER_PROF, self.sandbox.limits.total_seconds)
        try:
            with closing(Session(self.sandbox, files | ours)) as session:
                sitting = Sitting(self.master, self.tests, work, session, strict)
                sitting.run()
        finally:
            left, _ = signal.setitimer(signal.ITIMER_PROF, 0)
        if not left:  # a test caught the alarm
            raise too_slow(self.sandbox.limits.total_seconds)
        return sitting


@dataclass
class Desk:
    papers: list[Paper] = field(default_factory=list)
    skip: list[str] = field(default_factory=list)


desk = Desk()


def set_up(masters: list[Master], sandboxes: list[Sandbox], skip: list[str], parent: int) -> None:
    desk.papers, desk.skip = list(map(Paper, masters, sandboxes)), skip
    limits = sandboxes[0].limits

    def out_of_time(*_: object) -> NoReturn:
        raise too_slow(limits.total_seconds)

    def leave_with_parent() -> NoReturn:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C must not look like a failed test
    signal.signal(signal.SIGPROF, out_of_time)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    folder = sandboxes[0].folder / f"judge-{os.getpid()}"
    furnish(folder, masters[0].files)
    os.chdir(folder)
    limit_memory(4 * limits.memory_mb + 2048)  # students choose what a lent function is given


def mark_submission(folder: Path) -> Graded:
    graded = Graded(Result())
    try:
        found = take_in(folder, desk.skip, desk.papers[0].sandbox.limits)
        for paper, work in [(paper, choose(found, paper.master)) for paper in desk.papers]:
            sitting = paper.mark(work, found.files)
            graded.result.repairs += work.notes
            graded.result.marks += [sitting.marks[number] for number in sorted(sitting.marks)]
            graded.notebooks[paper.master.name] = json.dumps(sitting.notebook()).encode()
            graded.unanswered += [
                (paper.master.name, paper.master.cells[cell.number].name)
                for cell in work.cells
                if cell.blank and cell.number is not None
            ]
    except Unmarkable as problem:
        return Graded(Result(problem=str(problem)))
    except (CourseError, OSError):
        raise  # the machine's trouble, such as a full disk, and not this student's
    except Exception as error:
        failure = Unmarkable(f"The grader failed on it ({error!r:.200})", "Look at the notebook")
        return Graded(Result(problem=str(failure)))
    return graded


def find_faults(solved: bool) -> list[str]:
    """Mark the solutions, which must earn everything, or a blank, which must earn nothing."""
    faults = []
    for paper in desk.papers:
        cells = paper.master.cells
        sources = [c.full_source if solved and c.is_students else c.source for c in cells]
        submitted = [
            Submitted(cell.released["cell_type"], source, cell.released.get("id", ""), cell.name)
            for cell, source in zip(cells, sources, strict=True)
        ]
        try:
            sitting = paper.mark(repair(paper.master, submitted), {}, strict=solved)
        except Unmarkable as problem:
            faults.append(f"{paper.master.name}.ipynb: {problem}.")
            continue
        for number, fault in (_solution_faults if solved else _blank_faults)(sitting):
            faults.append(f"{paper.master.label(number)}: {fault}")
    return faults


def _solution_faults(sitting: Sitting) -> list[tuple[int, str]]:
    faults = []
    for place, run in sitting.runs.items():
        number = sitting.work.cells[place].number or 0
        tags = sitting.master.cells[number].released["metadata"].get("tags", [])
        if run.errors and "raises-exception" not in tags:
            faults.append((number, f"it fails. {' '.join(run.errors[0]['traceback'])}"))
    for number in sitting.tests:
        if (mark := sitting.marks[number]).state != "passed":
            faults.append((number, f"the solution does not pass. {mark.message}"))
    return sorted(faults)


def _blank_faults(sitting: Sitting) -> list[tuple[int, str]]:
    fault = "a blank passes this test. Is the solution outside its markers, or an assert missing?"
    return [(number, fault) for number in sitting.tests if sitting.marks[number].score]

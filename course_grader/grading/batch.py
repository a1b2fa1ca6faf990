"""One run over a class: who is due, handing their work to the judges, and how it went."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from course_grader import CourseError
from course_grader.course import Course, package_folder
from course_grader.deadlines.rules import Rules
from course_grader.deadlines.stamps import read_stamp
from course_grader.files import digest, folder_digest
from course_grader.grading.record import Recorder
from course_grader.marking.master import Master
from course_grader.marking.panel import convene, limits_of, refuse_faults
from course_grader.results import Graded, Result
from course_grader.standings import submission_digest
from course_grader.wording import printable, some


@dataclass
class Summary:
    graded: int = 0
    unchanged: int = 0
    repairs: dict[str, list[str]] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)

    def lines(self, assignment: str) -> Iterator[str]:
        alike: dict[str, list[str]] = {}  # a test added later is "missing" for the whole class
        for student, repairs in sorted(self.repairs.items()):
            alike.setdefault(" ".join(repairs), []).append(student)
        for repair, students in alike.items():
            yield f"{some(students)}: repaired. {repair}"
        for student, problem in sorted(self.problems.items()):
            yield f"{student}: {problem}"
        yield (
            f"{assignment}: {self.graded} marked, {self.unchanged} unchanged, "
            f"{len(self.problems)} could not be marked."
        )

    def tell(self, assignment: str, say: Callable[[str], object]) -> bool:
        for line in self.lines(assignment):
            say(printable(line))
        return bool(self.problems)


class Batch:
    def __init__(
        self, course: Course, masters: list[Master], tests: str, recorder: Recorder
    ) -> None:
        self.course, self.masters, self.tests, self.recorder = course, masters, tests, recorder
        self.assignment, self.summary = recorder.assignment, Summary()
        self.zone, settings = Rules(course).zone, course.settings
        packages = [*settings.public_packages, *settings.private_packages, "course_grader"]
        self.grader = digest(
            folder_digest(course.folder("source", self.assignment)),
            [folder_digest(package_folder(name), skip=["material"]) for name in packages],
            limits_of(course),
        )

    def select(self, students: list[str], force: bool) -> dict[str, str]:
        """Who is due to be marked, with the digest of their work."""
        due, stored = {}, self.recorder.stored_scores()
        for student in students:
            work = submission_digest(self.course, self.assignment, student)
            old = Result.load(self.course.folder("autograded", self.assignment, student))
            # The gradebook may have been lost, or restored from a backup.
            if force or not (old and student in stored and self._holds(old, work, stored[student])):
                due[student] = work
            elif old.problem:
                self.summary.problems[student] = old.problem
            else:
                self.summary.unchanged += 1
        return due

    def _holds(self, old: Result, work: str, stored: tuple[int, float]) -> bool:
        digests = old.submission_digest, old.tests_digest, old.grader_digest
        scores = [mark.score for mark in old.marks if mark.score is not None]
        count, total = stored
        agrees = count == len(scores) and math.isclose(total, sum(scores))
        return agrees and digests == (work, self.tests, self.grader)

    def mark(self, due: dict[str, str], jobs: int, confined: bool) -> None:
        with (
            convene(self.course, self.masters, jobs, confined) as panel,
            tqdm(total=len(due), desc=self.assignment, unit=" submissions", disable=None) as bar,
        ):
            # If the solutions fail here and now, then the fault is not the students'.
            proof = panel.submit("find_faults", True)
            waiting = iter(due)
            running: dict[Future[Graded], tuple[str, datetime | None]] = {}
            unopened: set[str] = set()
            while True:
                # Only a few results are in memory at once, however large the class.
                for student in islice(waiting, 4 * jobs - len(running)):
                    folder = self.course.folder("submitted", self.assignment, student)
                    try:
                        timestamp = self._handed_in_at(folder)
                        future = panel.submit("mark_submission", folder)
                    except CourseError as problem:
                        timestamp, future = None, Future()
                        future.set_result(Graded(Result(problem=str(problem))))
                        unopened.add(student)
                    running[future] = student, timestamp
                refuse_faults(proof.result(), "Nothing was marked, as the solutions do not pass.")
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    student, timestamp = running.pop(future)
                    graded = future.result()
                    # Putting a link or the time zone right changes no digest, so work that no
                    # judge saw is left without the grader's, and is tried again next time.
                    graded.result.grader_digest = "" if student in unopened else self.grader
                    self._record(student, due[student], graded, timestamp)
                    bar.update()

    def _handed_in_at(self, folder: Path) -> datetime | None:
        if folder.is_symlink() or folder.parent.is_symlink():
            raise CourseError(
                "The folder is a link, so it was not marked. Put the work itself there"
            )
        return read_stamp(folder, self.zone)

    def _record(self, student: str, work: str, graded: Graded, timestamp: datetime | None) -> None:
        result = graded.result
        result.submission_digest, result.tests_digest = work, self.tests
        if result.problem:
            result.problem += f", then rerun `knn-course grade {self.assignment}`."
            self.summary.problems[student] = result.problem
        else:
            self.summary.graded += 1
        if result.repairs:
            self.summary.repairs[student] = result.repairs
        self.recorder.record(student, graded, timestamp)

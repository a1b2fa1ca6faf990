"""`knn-course grade`, `nbgrader autograde` and Formgrader's button."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from datetime import datetime
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path
from zoneinfo import ZoneInfo

from loky import cpu_count
from nbgrader import api
from nbgrader.converters import Autograde
from sqlalchemy.exc import OperationalError
from tqdm import tqdm

from course_grader import CourseError, deadlines
from course_grader.building.register import require_current
from course_grader.building.release import load_masters
from course_grader.course import Course, package_folder
from course_grader.deadlines.rules import Rules
from course_grader.deadlines.times import read_time
from course_grader.files import TIMESTAMP, digest, folder_digest, is_plain_file
from course_grader.grading.record import Recorder
from course_grader.marking.master import Master
from course_grader.marking.panel import convene, limits_of, refuse_faults
from course_grader.results import Graded, Result
from course_grader.standings import find_assignment, submission_digest, tests_digest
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


def run(assignment: str, jobs: int | None, force: bool, unconfined: bool) -> bool:
    course = Course.open()
    assignment = course.require(assignment)
    confined = course.settings.confined and not unconfined
    students = course.students("submitted", assignment)
    return grade(course, assignment, students, jobs, force, confined).tell(assignment, print)


def convert(course: Course, converter: Autograde) -> bool:
    """What nbgrader's converter would do, as far as its options make sense here."""
    chosen = course.directory
    if course.config.Execute.get("enabled") is False:
        raise CourseError("--no-execute would give marks without a verdict, so it is refused.")
    attention = False
    for assignment in course.matching(chosen.assignment_id):
        students = [
            student
            for student in course.students("submitted", assignment)
            if student == chosen.student_id or fnmatchcase(student, chosen.student_id)
            if student not in chosen.student_id_exclude.split(",")
        ]
        if not converter.create_student:
            with course.gradebook() as gradebook:
                known = {student for (student,) in gradebook.db.query(api.Student.id)}
            if unknown := sorted(set(students) - known):
                raise CourseError(f"These students are not in the gradebook: {', '.join(unknown)}.")
        converter.run_pre_convert_hook()
        summary = grade(
            course, assignment, students, None, converter.force, course.settings.confined
        )
        converter.run_post_convert_hook()
        attention |= summary.tell(assignment, lambda line: converter.log.info("%s", line))
    return attention


def grade(
    course: Course,
    assignment: str,
    students: list[str],
    jobs: int | None = None,
    force: bool = False,
    confined: bool = True,
) -> Summary:
    if not students:
        where = course.folder("submitted", assignment, "<student>")
        raise CourseError(
            f"There is nothing to grade in {where}. Collect or import the work first."
        )
    try:
        with course.lock(), course.gradebook() as gradebook:
            masters = load_masters(course, assignment)
            entry = find_assignment(gradebook, assignment)
            require_current(entry, masters)
            batch = Batch(course, masters, tests_digest(entry), Recorder(course, gradebook, entry))
            if due := batch.select(students, force):
                batch.mark(due, min(jobs or cpu_count(), len(due) + 1), confined)
            deadlines.settle(course, assignment)
            return batch.summary
    except OperationalError as error:
        raise CourseError(
            f"The gradebook could not be used ({error.orig}). Put that right and run the command "
            "again: it carries on where it stopped."
        ) from None


class Batch:
    def __init__(
        self, course: Course, masters: list[Master], tests: str, recorder: Recorder
    ) -> None:
        self.course, self.masters, self.tests, self.recorder = course, masters, tests, recorder
        self.assignment, self.summary = recorder.assignment, Summary()
        settings = course.settings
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
                    running[future] = student, timestamp
                refuse_faults(proof.result(), "Nothing was marked, as the solutions do not pass.")
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    student, timestamp = running.pop(future)
                    self._record(student, due[student], future.result(), timestamp)
                    bar.update()

    def _handed_in_at(self, folder: Path) -> datetime | None:
        if folder.is_symlink() or folder.parent.is_symlink():
            raise CourseError(
                "The folder is a link, so it was not marked. Put the work itself there"
            )
        stamp = folder / TIMESTAMP
        if not is_plain_file(stamp):
            return None
        try:
            # Not with nbgrader's reader, which takes -0500 for 500 seconds and PST for UTC.
            with stamp.open(encoding="utf-8-sig") as file:
                text = file.read(200).strip()
            zoned = Rules(self.course).zone if text[-1:].isalpha() else None
            return read_time(text, zoned or ZoneInfo("UTC")) if text else None
        except (CourseError, ValueError, OSError):
            raise CourseError(
                "`timestamp.txt` does not give one clear time, so it was not marked. "
                "Write it there as 2027-01-15 23:59 -0800"
            ) from None

    def _record(self, student: str, work: str, graded: Graded, timestamp: datetime | None) -> None:
        result = graded.result
        result.submission_digest, result.tests_digest = work, self.tests
        result.grader_digest = self.grader
        if result.problem:
            result.problem += f", then rerun `knn-course grade {self.assignment}`."
            self.summary.problems[student] = result.problem
        else:
            self.summary.graded += 1
        if result.repairs:
            self.summary.repairs[student] = result.repairs
        self.recorder.record(student, graded, timestamp)

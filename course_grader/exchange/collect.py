"""`nbgrader collect`, with who and when taken from the kernel's record."""

import os
import pwd
from collections import defaultdict
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.api import MissingEntry
from nbgrader.exchange.default import ExchangeCollect

from course_grader import CourseError
from course_grader.course import Course
from course_grader.deadlines.rules import Rules
from course_grader.deadlines.stamps import stamp_if_clear
from course_grader.exchange.entry import Entry, OddEntry
from course_grader.files import TIMESTAMP, folder_digest


class CheckedCollect(ExchangeCollect):
    """Takes nbgrader's options: `--update`, `--before-duedate` and `--student`.

    `check_owner = False` is for an exchange used by a single account: entries that the collecting
    account itself owns then go to the student that they name. No other entry ever does.
    """

    def init_src(self) -> None:
        if not self.coursedir.course_id:
            self.fail("No course id specified. Re-run with --course flag.")
        self.course = Course(self.config, self.coursedir)
        self.assignment = self.coursedir.assignment_id
        self.most_mb = self.course.settings.submission_mb
        inbound = Path(self.root, self.coursedir.course_id, "inbound")
        try:
            names = sorted(os.listdir(inbound))
        except OSError as error:
            self.fail(f"Cannot read {inbound}: {error.strerror}. Has anything been released?")

        self.attempts: dict[str, list[Entry]] = defaultdict(list)
        for name in names:
            claimed, found, _ = name.partition(f"+{self.assignment}+")
            if not found:
                continue
            try:
                entry = Entry(inbound / name, self.coursedir.ignore, self.most_mb)
                student = self.student_of(entry, claimed)
            except (OddEntry, OSError) as error:
                self.log.warning("Skipped %a: %s", name, error)
                continue
            if fnmatchcase(student, self.coursedir.student_id or "*"):
                self.attempts[student].append(entry)

    def student_of(self, entry: Entry, claimed: str) -> str:
        ours = entry.owner == os.geteuid()
        if ours and not self.check_owner:
            if not claimed or claimed.startswith("."):
                raise OddEntry("it names no student")
            return claimed
        try:
            owner = pwd.getpwuid(entry.owner).pw_name
        except KeyError:
            raise OddEntry(f"its owner, user {entry.owner}, has no account here") from None
        if owner != claimed:
            hint = " If all share this account, set ExchangeCollect.check_owner = False."
            self.log.warning(
                "%a was handed in by %s, and counts as theirs.%s",
                entry.path.name,
                owner,
                hint if ours else "",
            )
        return owner

    def copy_files(self) -> None:
        if not self.attempts:
            self.log.warning("No submissions of %s to collect", self.assignment)
            return
        failed = []
        try:
            self.zone = Rules(self.course).zone
            with self.course.lock():  # or work could be replaced while it is being graded
                for student, attempts in sorted(self.attempts.items()):
                    try:
                        self.collect(student, self.choose(student, attempts))
                    except (OddEntry, OSError) as error:
                        self.log.error("Could not collect %s: %s", student, error)
                        failed.append(student)
        except CourseError as error:
            self.fail(str(error))
        if failed:
            self.fail(f"Collected all but {', '.join(failed)}. Run collect again for them.")

    def choose(self, student: str, attempts: list[Entry]) -> Entry:
        """The latest attempt, preferring one that Submit finished and, if asked, one on time."""
        due = self.due_date(student) if self.before_duedate else None
        chosen = max(attempts, key=lambda e: (e.finished, bool(due and e.time <= due), e.time))
        for entry in attempts:
            if not entry.finished and entry.time >= chosen.time:
                outcome = "is all there is" if entry is chosen else "was passed over"
                self.log.warning(
                    "%a was not submitted to the end, and %s", entry.path.name, outcome
                )
        return chosen

    def due_date(self, student: str) -> datetime | None:
        with self.course.gradebook() as gradebook:
            try:
                return gradebook.find_submission(self.assignment, student).duedate
            except MissingEntry:
                dates = {each.name: each.duedate for each in gradebook.assignments}
                return dates.get(self.assignment)

    def collect(self, student: str, chosen: Entry) -> None:
        folder = self.course.folder("submitted", self.assignment, student)
        if folder.exists() and not self.replaces(student, chosen, folder):
            return
        folder.parent.mkdir(parents=True, exist_ok=True)
        # The copy is made aside, so that a failure leaves the earlier submission whole.
        with TemporaryDirectory(prefix=".collect-", dir=folder.parent) as aside:
            copy = Path(aside, "new")
            entry = Entry(chosen.path, self.coursedir.ignore, self.most_mb, copy_to=copy)
            if entry.owner != chosen.owner:
                raise OddEntry("it changed while it was being read")
            # A chmod by the administrator moves ctime too, and must not make anyone late.
            if folder_digest(copy, [TIMESTAMP]) == folder_digest(folder, [TIMESTAMP]):
                self.log.info("No newer submission to collect: %s", student)
                return
            (copy / TIMESTAMP).write_text(f"{entry.time:%Y-%m-%d %H:%M:%S.%f} UTC")
            if self.coursedir.groupshared:
                self.set_perms(copy, fileperms=0o660, dirperms=0o2770)
            if folder.exists():
                folder.rename(Path(aside, "old"))
            copy.rename(folder)
        self.log.info("Collected %s %s, handed in at %s UTC", student, self.assignment, entry.time)
        if entry.left_out:
            self.log.warning(
                "%s: left out links, special files and others' files: %a",
                student,
                sorted(entry.left_out)[:10],
            )

    def replaces(self, student: str, entry: Entry, folder: Path) -> bool:
        held = stamp_if_clear(folder, self.zone)
        if held and entry.time <= held and not (self.before_duedate and entry.time < held):
            self.log.info("No newer submission to collect: %s", student)
            return False
        if not (self.update or self.before_duedate):
            self.log.warning("%s has submitted again. Use --update to collect it.", student)
            return False
        return True

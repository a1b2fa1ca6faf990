"""`knn-course import`: an LMS's download of submissions, into submitted/."""

import errno
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

from nbgrader import api

from course_grader import CourseError
from course_grader.course import Course
from course_grader.deadlines.rules import Rules
from course_grader.deadlines.times import read_time
from course_grader.lms.archives import is_wanted, open_zip, read_files, safe_entries, unwrap
from course_grader.lms.downloads import Entry, commonest_system, latest_attempt, read_entry
from course_grader.lms.matching import match as match_people
from course_grader.lms.notes import tell
from course_grader.lms.placing import place, replaced_folder
from course_grader.lms.rosters import Person, Roster, read_roster
from course_grader.standings import enrolled
from course_grader.wording import some

# What a student's choice of file names can cause, as opposed to a full disk.
BAD_NAMES = errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EILSEQ
THREADS = 3  # each holds one student's files in memory


def run(assignment: str, download: Path, roster: Path, match: list[str]) -> bool:
    course = Course.open()
    assignment = course.require(assignment)
    with course.lock(), open_zip(download, str(download)) as archive:
        with course.gradebook() as gradebook:
            people = read_roster(roster, gradebook, course.students("submitted", assignment))
            job = Import(course, assignment, archive, people)
            matched = match_people(job.entries(), people, match, job.problems)
            _enrol(gradebook, people)
        # Most of the time goes to unzipping, which threads can share.
        with ThreadPoolExecutor(THREADS) as pool:
            list(pool.map(lambda work: job.take(*work), matched))
    return job.report()


class Import:
    def __init__(self, course: Course, assignment: str, archive: ZipFile, roster: Roster) -> None:
        self.course, self.assignment = course, assignment
        self.archive, self.roster = archive, roster
        self.rules = Rules(course)
        self.largest_mb = course.settings.submission_mb
        self.released = {path.name for path in course.folder("source", assignment).iterdir()}
        self.notes: list[str] = []
        self.problems = list(roster.problems)
        self.students: dict[str, list[str]] = defaultdict(list)  # by what is to be said of them

    def entries(self) -> list[Entry]:
        files = [
            (path, read_entry(info, path))
            for path, info in safe_entries(self.archive, self.problems)
        ]
        system = commonest_system([entry for _, entry in files if entry])
        if system is None:
            raise CourseError(
                f"Nothing in {self.archive.filename} is named as Canvas, Moodle or Brightspace "
                "names a submission. Give the zip file just as it was downloaded. "
                + " ".join(map(repr, self.problems[:3]))
            )
        if system != self.roster.system:
            raise CourseError(
                f"{self.archive.filename} is from {system}, "
                f"but the gradebook file is from {self.roster.system}."
            )
        entries = []
        for path, entry in files:
            if entry and entry.system == system:
                # What is left once the student's name is cut off can be unsafe in its own right.
                if is_wanted(entry.path, path, self.problems):
                    entries.append(entry)
            elif system != "Brightspace" or Path(path).name != "index.html":
                self.problems.append(f"{path} was not imported: its name does not say whose it is.")
        return entries

    def take(self, person: Person, entries: list[Entry]) -> None:
        try:
            self._take(person, entries)
        except (CourseError, OSError) as error:
            if isinstance(error, OSError) and error.errno not in BAD_NAMES:
                raise
            why = getattr(error, "strerror", error)
            self.problems.append(f"{person.student} was not imported: {why}.")

    def _take(self, person: Person, entries: list[Entry]) -> None:
        student, refused = person.student, list[str]()
        chosen, note = latest_attempt(entries, self.released)
        infos = {path: entry.info for path, entry in chosen.items()}
        files = unwrap(read_files(self.archive, infos, self.largest_mb), self.largest_mb, refused)
        self.problems += [f"{student}: {refusal}" for refusal in refused]
        if not files:
            raise CourseError("their zip file holds nothing to mark")
        time = self._time(student, next(iter(chosen.values())).time or person.handed_in)
        self.students[place(self.course, self.assignment, student, files, time)].append(student)
        if note:
            self.notes.append(f"{student}: {note}.")
        if any(entry.late for entry in chosen.values()):
            self.students["late"].append(student)

    def _time(self, student: str, text: str) -> datetime | None:
        if self.roster.system == "Canvas":
            return None
        try:
            return read_time(text, self.rules.zone)
        except CourseError as error:
            if self.rules.zone:
                self._about_times(f"{student} has no time recorded, so no penalty: {error}")
            else:
                self.students["no zone"].append(student)
            return None

    def _about_times(self, message: str) -> None:
        matters = self.rules.policy(self.assignment).percent
        (self.problems if matters else self.notes).append(message)

    def report(self) -> bool:
        self.problems.sort()
        self.notes.sort()
        who, notes = self.students, self.notes
        if who["replaced"]:
            kept = replaced_folder(self.course).relative_to(self.course.root)
            notes.append(
                f"Replaced, with the earlier work kept in {kept}: {some(who['replaced'])}."
            )
        if who["retimed"]:
            notes.append(f"The same files, with a new time: {some(who['retimed'])}.")
        if who["older"]:
            self.problems.append(
                f"Left as it was, since submitted/ has a later attempt: {some(who['older'])}. "
                "To use this one, move that folder away and import again."
            )
        if who["late"]:
            self._about_times(
                f"Canvas calls these late, but not how late: {some(who['late'])}. "
                "No penalty is taken here. Use Canvas's own late policy, which has the times."
            )
        if who["no zone"]:
            self._about_times(
                "No times were recorded, since the course has no time zone. "
                "Set one with `knn-course timezone`, then import again."
            )
        handed_in = self.course.students("submitted", self.assignment)
        if missing := {person.student for person in self.roster.people} - {"", *handed_in}:
            notes.append(f"Nothing in submitted/ from: {some(missing)}.")
        same = len(who["unchanged"]) + len(who["retimed"])
        counts = f"{len(who['new'])} new, {len(who['replaced'])} replaced, {same} unchanged"
        return tell(f"{self.assignment} from {self.roster.system}: {counts}.", notes, self.problems)


def _enrol(gradebook: api.Gradebook, roster: Roster) -> None:
    known = enrolled(gradebook)
    new: list[dict[str, str]] = []
    changed: list[dict[str, str]] = []
    people = {person.student: person for person in roster.people if person.student}
    for id, person in people.items():
        details = {"first_name": person.first, "last_name": person.last, "email": person.email}
        row = {"id": id} | {field: text for field, text in details.items() if text}
        (changed if id in known else new).append(row)
    gradebook.db.bulk_insert_mappings(api.Student, new)
    gradebook.db.bulk_update_mappings(api.Student, changed)
    gradebook.db.commit()

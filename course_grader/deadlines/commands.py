"""`knn-course timezone`, `due` and `extend`."""

import re
from datetime import datetime, timedelta
from difflib import get_close_matches
from zoneinfo import ZoneInfo

from nbgrader import api

from course_grader import CourseError
from course_grader.course import Course
from course_grader.deadlines.logins import LOGIN
from course_grader.deadlines.notice import FILE_NAME, in_exchange, post
from course_grader.deadlines.penalties import settle
from course_grader.deadlines.rules import Policy, Rules
from course_grader.deadlines.times import EXAMPLE, find_zone, read_time, show_time, to_utc
from course_grader.standings import enrolled, find_assignment

UNITS = {"d": "days", "h": "hours", "w": "weeks"}


def timezone(zone: str | None) -> bool:
    course = Course.open()
    rules = Rules(course)
    before = rules.zone
    if zone:
        rules.zone = find_zone(zone)
        rules.save()
        with course.gradebook() as gradebook:
            assignments = [name for (name,) in gradebook.db.query(api.Assignment.name)]
        for assignment in assignments:
            post(course, assignment)
    print(f"The course's time zone is {rules.zone or 'not set'}.")
    if before and before != rules.zone:
        print(f"Times already read in {before} stay the same moments. Set or import them again.")
    return False


def due(assignment: str, when: list[str], late: str | None) -> bool:
    course = Course.open()
    assignment, rules, typed = course.require(assignment), Rules(course), " ".join(when)
    if late is not None:
        Policy.read(late)
        rules.late[assignment] = late
    with course.gradebook() as gradebook:
        entry = find_assignment(gradebook, assignment)
        extensions, before = _extensions(gradebook, entry), entry.duedate
        if typed.lower() == "none":
            if extensions:
                raise CourseError(
                    f"These students have extensions, which need a due date: "
                    f"{', '.join(extensions)}. Withdraw each one first, with "
                    f"`knn-course extend {assignment} STUDENT none`."
                )
            entry.duedate = None
        elif typed:
            entry.duedate = read_time(typed, rules.zone)
        date = entry.duedate
        if late is not None:
            rules.save()
        gradebook.db.commit()
    settle(course, assignment)
    post(course, assignment)
    if date is None:
        print(f"{assignment} has no due date, so nothing is late.")
        return False
    print(f"{assignment} is due on {show_time(date, rules.zone)}. {rules.policy(assignment)}")
    for student, extension in extensions.items():
        print(f"  {student} has until {show_time(date + extension, rules.zone)}.")
    if date != before and in_exchange(course, assignment).is_dir():
        print(f"{FILE_NAME} in the exchange says so. Tell those who have already fetched it.")
    return False


def extend(assignment: str, student: str, until: list[str], new: bool) -> bool:
    course = Course.open()
    assignment, zone = course.require(assignment), Rules(course).zone
    with course.gradebook() as gradebook:
        entry, query = find_assignment(gradebook, assignment), gradebook.db.query
        date = entry.duedate
        extension = _read_extension(" ".join(until), date, zone)
        in_gradebook = enrolled(gradebook)
        known = in_gradebook.union(course.students("submitted", assignment))
        if student not in known and not LOGIN.fullmatch(student):
            raise CourseError(f"{student!r} cannot be a student's id. Give their login.")
        if student not in known and not new:
            close = get_close_matches(student.lower(), known)
            raise CourseError(
                f"No student is called {student!r} yet. "
                + (f"Did you mean {' or '.join(close)}? " if close else "")
                + "If that is their login, run the command again with --new."
            )
        if student not in in_gradebook:
            gradebook.db.add(api.Student(id=student))
        # A row with no notebooks holds the extension without showing as a submission worth 0.
        key = {"assignment_id": entry.id, "student_id": student}
        work = query(api.SubmittedAssignment).filter_by(**key).one_or_none()
        if work and extension is None and not work.notebooks:
            gradebook.db.delete(work)
        elif work:
            work.extension = extension
        elif extension:
            gradebook.db.add(api.SubmittedAssignment(**key, extension=extension))
        gradebook.db.commit()
    settle(course, assignment)
    if extension:
        print(f"{student} has until {show_time(date + extension, zone)} for {assignment}.")
    else:
        print(f"{student} has no extension for {assignment}.")
    return False


def _read_extension(text: str, date: datetime | None, zone: ZoneInfo | None) -> timedelta | None:
    if text.lower() == "none":
        return None
    if date is None:
        raise CourseError("An extension needs a due date. Set one first, with `knn-course due`.")
    if length := re.fullmatch(r"\+?(\d{1,3}) ?(d|days?|h|hours?|w|weeks?)", text.lower()):
        extension = timedelta(**{UNITS[length[2][0]]: int(length[1])})
        if zone and not length[2].startswith("h"):
            # Two more days ends at the same time on the clock, even if the clocks change.
            local = zone.fromutc(date.replace(tzinfo=zone))
            extension = to_utc(local + extension) - date
    elif not re.search(r"\d{4}", text):
        raise CourseError(f"Give a length, such as 3d or 12h, or a time, such as {EXAMPLE}.")
    else:
        extension = read_time(text, zone) - date
    if extension <= timedelta():
        raise CourseError(f"An extension must end after the due date, {show_time(date, zone)}.")
    return extension


def _extensions(gradebook: api.Gradebook, entry: api.Assignment) -> dict[str, timedelta]:
    work = api.SubmittedAssignment
    rows = gradebook.db.query(work.student_id, work.extension).filter_by(assignment_id=entry.id)
    return dict(rows.filter(work.extension.is_not(None)).order_by(work.student_id).all())

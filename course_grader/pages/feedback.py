"""`nbgrader generate_feedback`: keeps each student's folder in feedback/ true to the gradebook."""

import shutil
from collections.abc import Iterator
from fnmatch import fnmatchcase
from logging import NullHandler, getLogger

from nbgrader.converters import BaseConverter, GenerateFeedback
from nbgrader.utils import temp_attrs

from course_grader import CourseError
from course_grader.course import Course
from course_grader.deadlines import settle
from course_grader.files import SECRET, TIMESTAMP, is_plain_file, write_whole
from course_grader.pages.feedback_page import FeedbackPages
from course_grader.pages.templating import counted
from course_grader.standings import Standing, standings

# What the exchange needs to return a page. No other file is copied: it would release any HTML.
RETURN_ADDRESS = (TIMESTAMP, SECRET)
QUIET = getLogger(__name__)
QUIET.addHandler(NullHandler())
QUIET.propagate = False


def convert(course: Course, converter: BaseConverter) -> bool:
    """Write the pages that are missing or stale, or with --force all of them."""
    chosen, written, current, attention = list(_chosen(course)), 0, 0, False
    if not chosen:
        assignment = course.require(course.directory.assignment_id)
        who = "" if course.directory.student_id == "*" else f" from {course.directory.student_id}"
        raise CourseError(f"There is no work{who} for {assignment}. Collect and grade it first.")
    converter.run_pre_convert_hook()
    for pages, row in chosen:
        if row.status == "unmarkable":
            converter.log.warning("%s: could not be marked, and the page says so.", row.student)
        if not converter.force and pages.state(row) == "current":
            current += 1
            continue
        try:
            _write(pages, row, converter)
            written += 1
        except CourseError as error:
            converter.log.error("%s: no feedback. %s", row.student, error)
            attention = True
    converter.run_post_convert_hook()
    converter.log.info(
        "Wrote feedback for %s; %d up to date.", counted(written, "student"), current
    )
    return attention


def refresh(course: Course) -> None:
    """Bring the pages that exist up to date, so that an old mark is never released."""
    converter = GenerateFeedback(coursedir=course.directory, config=course.config)
    for pages, row in _chosen(course):
        if pages.state(row) == "stale":
            try:
                _write(pages, row, converter)
            except CourseError as error:
                converter.log.warning("%s: no feedback. %s", row.student, error)


def _chosen(course: Course) -> Iterator[tuple[FeedbackPages, Standing]]:
    """The work that nbgrader's options select."""
    for assignment in course.assignments():
        wanted = fnmatchcase(assignment, course.directory.assignment_id or "*")
        if not wanted or not any(
            course.students(s, assignment) for s in ("submitted", "autograded")
        ):
            continue
        settle(course, assignment)
        pages = FeedbackPages(course, assignment)
        for row in standings(course, assignment):
            if course.selects(row.student) and row.status != "missing":
                yield pages, row


def _write(pages: FeedbackPages, row: Standing, converter: BaseConverter) -> None:
    course, assignment, paths = pages.course, pages.assignment, pages.paths(row.student)
    folder = paths[0].parent
    if converter.force and folder.is_dir():
        shutil.rmtree(folder)
    # Whatever happens next, the old marks are gone.
    for old in folder.glob("*.html"):
        old.unlink()
    if row.status == "waiting":
        raise CourseError(f"This work needs grading: run `knn-course grade {assignment}`.")
    page = pages.render(row)

    handed_in = course.folder("submitted", assignment, row.student)
    if not handed_in.is_dir():
        handed_in = course.folder("autograded", assignment, row.student)
    for name in RETURN_ADDRESS:
        (folder / name).unlink(missing_ok=True)
        if is_plain_file(handed_in / name):
            with (handed_in / name).open("rb") as file:
                write_whole(folder / name, file.read(1024))
    # The first path is written last, because it is the one that says the folder is up to date.
    for path in reversed(paths):
        write_whole(path, page)
    with temp_attrs(converter, log=QUIET):
        converter.set_permissions(assignment, row.student)

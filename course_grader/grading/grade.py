"""`knn-course grade`, `nbgrader autograde` and Formgrader's button."""

from loky import cpu_count
from nbgrader.converters import Autograde
from sqlalchemy.exc import OperationalError

from course_grader import CourseError, deadlines
from course_grader.building.register import require_current
from course_grader.building.release import load_masters
from course_grader.course import Course
from course_grader.grading.batch import Batch, Summary
from course_grader.grading.record import Recorder
from course_grader.standings import enrolled, find_assignment, tests_digest


def run(assignment: str, jobs: int | None, force: bool, unconfined: bool) -> bool:
    course = Course.open()
    assignment = course.require(assignment)
    confined = course.settings.confined and not unconfined
    students = course.students("submitted", assignment)
    return grade(course, assignment, students, jobs, force, confined).tell(assignment, print)


def convert(course: Course, converter: Autograde) -> bool:
    """What nbgrader's converter would do, as far as its options make sense here."""
    if course.config.Execute.get("enabled") is False:
        raise CourseError("--no-execute would give marks without a verdict, so it is refused.")
    attention = False
    for assignment in course.matching(course.directory.assignment_id):
        students = list(filter(course.selects, course.students("submitted", assignment)))
        if not converter.create_student:
            with course.gradebook() as gradebook:
                known = enrolled(gradebook)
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

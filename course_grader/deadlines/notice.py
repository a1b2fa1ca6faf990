"""The file that tells students when an assignment is due.

It lies beside the notebook and not in it, so that a new date changes no notebook.
"""

from pathlib import Path

from nbgrader.exchange.default import Exchange

from course_grader.course import Course
from course_grader.deadlines.rules import Rules
from course_grader.deadlines.times import show_time
from course_grader.files import write_whole
from course_grader.standings import find_assignment

FILE_NAME = "DUE.txt"


def in_exchange(course: Course, assignment: str) -> Path:
    """The folder that students fetch, which exists once the assignment is released."""
    root = Exchange(coursedir=course.directory, config=course.config).root
    return Path(root, course.directory.course_id, "outbound", assignment)


def post(course: Course, assignment: str) -> None:
    """Put the due date in the released folder, and in the exchange's copy if there is one."""
    with course.gradebook() as gradebook:
        due = find_assignment(gradebook, assignment).duedate
    rules, outbound = Rules(course), in_exchange(course, assignment)
    for folder in filter(Path.is_dir, [course.folder("release", assignment), outbound]):
        path = folder / FILE_NAME
        if due is None:
            path.unlink(missing_ok=True)
            continue
        lines = [f"{assignment} is due on {show_time(due, rules.zone)}."]
        if (policy := rules.policy(assignment)).percent:
            lines.append(str(policy))
        if outbound.parents[2].is_dir():
            lines.append(
                "\nThat was the date when you fetched this folder. To see whether it has changed,\n"
                f"run this in a notebook cell:\n\n    %cat '{outbound / FILE_NAME}'"
            )
        write_whole(path, "\n".join([*lines, ""]).encode())
        path.chmod(0o644)

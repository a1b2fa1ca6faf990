"""`knn-course build`, `nbgrader generate_assignment` and Formgrader's button."""

import shutil
from collections.abc import Callable

from nbgrader.converters import GenerateAssignment

from course_grader import CourseError, deadlines
from course_grader.building.register import register
from course_grader.building.release import load_masters, released_text
from course_grader.course import Course, package_folder
from course_grader.files import walk
from course_grader.marking.master import Master
from course_grader.marking.panel import convene, refuse_faults
from course_grader.sandbox.launch import furnish


def run(assignment: str | None) -> bool:
    course = Course.open()
    for name in [course.require(assignment)] if assignment else course.matching("*"):
        build(course, name)
    return False


def convert(course: Course, converter: GenerateAssignment) -> bool:
    for assignment in course.matching(course.directory.assignment_id):
        if not converter.create_assignment and not converter.no_database:
            with course.gradebook() as gradebook:
                if assignment not in [entry.name for entry in gradebook.assignments]:
                    raise CourseError(f"{assignment} is not in the gradebook.")
        converter.run_pre_convert_hook()
        build(course, assignment, not converter.no_database, converter.log.info)
        converter.run_post_convert_hook()
    return False


def build(
    course: Course, assignment: str, database: bool = True, say: Callable[[str], object] = print
) -> None:
    with course.lock():
        masters = load_masters(course, assignment)
        with convene(course, masters, jobs=1, confined=False) as panel:
            proofs = [panel.submit("find_faults", solved) for solved in (True, False)]
            faults = [fault for proof in proofs for fault in proof.result()]
        refuse_faults(faults, f"{assignment} was not built, and its release is as it was.")
        if database:
            register(course, assignment, masters)
        _write_release(course, assignment, masters)
        if database:
            deadlines.post(course, assignment)
    cells = [cell for master in masters for cell in master.cells]
    automatic = sum(cell.points for cell in cells if cell.role == "test")
    by_hand = sum(cell.points for cell in cells) - automatic
    say(
        f"{assignment}: built. The solutions get all {automatic:g} automatic points and a blank "
        f"gets none{f'; {by_hand:g} more are marked by hand' * bool(by_hand)}."
    )


def _write_release(course: Course, assignment: str, masters: list[Master]) -> None:
    release = course.folder("release", assignment)
    draft = release.with_name(f".{release.name}.part")
    files = dict(masters[0].files)
    for package in map(package_folder, course.settings.public_packages):
        files |= {str(path.relative_to(package.parent)): path for path in walk(package)}
    release.parent.mkdir(parents=True, exist_ok=True)
    furnish(draft, files)
    for master in masters:
        (draft / f"{master.name}.ipynb").write_text(released_text(master), "utf-8")
    if release.exists():
        shutil.rmtree(release)
    draft.rename(release)

"""Times the instructor's commands, start-up included, beside nbgrader with default settings."""

import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import otter
from benchmarks.classes import build_course, timed, with_class
from benchmarks.tables import row, table
from tests.courses import ASSIGNMENTS, Folder

CLASS = 200
PARTS = [*ASSIGNMENTS, "scale", "otter"]
Make = Callable[..., Folder]


def main(parts: list[str], sample: int) -> None:
    if not set(parts) & set(PARTS):
        return
    chosen = [name for name in ASSIGNMENTS if name in parts]
    with TemporaryDirectory() as scratch:
        built = build_course(Path(scratch, "built"), sorted({ASSIGNMENTS[0], *chosen}))
        make = partial(with_class, built, Path(scratch, "class"))
        table("Assignment", "Work", "Ours", "Stock nbgrader", "Times faster")
        for assignment in chosen:
            compare(make, assignment, sample)
        if "scale" in parts:
            scale(make, ASSIGNMENTS[0])
        if "otter" in parts:
            otter.compare(make, ASSIGNMENTS[0], Path(scratch), CLASS, min(sample, 10))


def compare(make: Make, assignment: str, sample: int) -> None:
    def both_steps(course: Folder, *grade: str) -> tuple[float, float]:
        steps = grade, ("nbgrader", "generate_feedback")
        marking, feedback = (timed(course, *step, assignment).seconds for step in steps)
        return marking, feedback

    one = both_steps(make(assignment, 1, stock=True), "nbgrader", "autograde")
    several = both_steps(course := make(assignment, sample, stock=True), "nbgrader", "autograde")
    stock_marks = course.scores()
    # Start-up is paid once, and each further submission costs what those in the sample did.
    stock = [a + (b - a) / (sample - 1) * (CLASS - 1) for a, b in zip(one, several, strict=True)]
    alone = timed(make(assignment, 1), "knn-course", "grade", assignment).seconds
    ours = both_steps(course := make(assignment, CLASS), "knn-course", "grade")
    if not stock_marks.items() <= course.scores().items():
        raise RuntimeError(f"The two graders gave different marks for {assignment}.")
    through_nbgrader = timed(make(assignment, CLASS), "nbgrader", "autograde", assignment).seconds
    for work, mine, theirs in [
        (f"`grade`, {CLASS}", ours[0], stock[0]),
        ("`grade`, 1", alone, one[0]),
        (f"`nbgrader autograde`, {CLASS}", through_nbgrader, stock[0]),
        (f"Feedback, {CLASS}", ours[1], stock[1]),
    ]:
        row(assignment, work, f"{mine:.1f} s", f"{theirs:.1f} s", f"{theirs / mine:.1f}")


def scale(make: Make, assignment: str) -> None:
    table("Class", "`grade`", "Peak memory", "`grade` again", "`report`")
    for size in (CLASS, 10 * CLASS):
        course = make(assignment, size)
        first = timed(course, "knn-course", "grade", assignment, memory=True)
        later = [timed(course, "knn-course", step, assignment) for step in ("grade", "report")]
        memory = f"{first.megabytes:.0f} MB"
        row(f"{size:,}", f"{first.seconds:.1f} s", memory, *(f"{t.seconds:.1f} s" for t in later))
    helps = [timed(course, "knn-course", "--help").seconds for _ in range(9)]
    print(f"\n`knn-course --help`: {statistics.median(helps):.2f} s")

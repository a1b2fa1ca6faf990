"""The `knn-course` command. It imports a command's code only to run it, so that help is instant."""

import argparse
import gc
import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from course_grader import CourseError


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="knn-course",
        description="Build, grade and report on the course. Run it in a course folder.",
        epilog="Exit status: 0 all is well, 1 something needs attention, 2 refused.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: str, does: str) -> argparse.ArgumentParser:
        """`function` takes the options by name, and returns whether anything needs attention."""
        added = commands.add_parser(name, help=does, description=does)
        added.set_defaults(function=f"course_grader.{function}")
        return added

    init = command("init", "init:run", "make a course folder from the packaged material")
    init.add_argument("folder", metavar="DIR", type=Path)

    build = command("build", "building.build:run", "prove source/ sound, then write release/")
    build.add_argument("assignment", nargs="?", help="by default, all of them")

    zone = command("timezone", "deadlines.commands:timezone", "set or show the course's time zone")
    zone.add_argument("zone", nargs="?", help="such as America/Vancouver")

    due = command("due", "deadlines.commands:due", "set or show a due date and late policy")
    due.add_argument("assignment")
    due.add_argument("when", nargs="*", default=[], help='such as "2027-01-15 23:59", or none')
    due.add_argument(
        "--late", metavar="POLICY", help="none (the default), zero, 20%%, 10%%/day or 2%%/hour"
    )

    extend = command("extend", "deadlines.commands:extend", "give one student more time")
    extend.add_argument("assignment")
    extend.add_argument("student")
    extend.add_argument("until", nargs="+", help='such as 3d, 12h or "2027-01-18 23:59", or none')
    extend.add_argument("--new", action="store_true", help="add a student who is not yet known")

    unpack = command("import", "lms.importing:run", "unpack an LMS download into submitted/")
    unpack.add_argument("assignment")
    unpack.add_argument("download", metavar="ZIP", type=Path)
    unpack.add_argument(
        "--roster", metavar="CSV", type=Path, required=True, help="the LMS's gradebook file"
    )
    unpack.add_argument(
        "--match",
        metavar="NUMBER=STUDENT",
        action="append",
        default=[],
        help="say whose files carry a number that could not be matched",
    )

    grade = command("grade", "grading.grade:run", "mark submitted/ into the gradebook")
    grade.add_argument("assignment")
    grade.add_argument("--jobs", type=positive, metavar="N", help="by default, one for each core")
    grade.add_argument("--force", action="store_true", help="regrade unchanged work too")
    grade.add_argument(
        "--unconfined",
        action="store_true",
        help="let students' code run with all of your rights, where it cannot be confined",
    )

    report = command("report", "pages.report:run", "write one page on how the class did")
    report.add_argument("assignment")

    export = command("export", "lms.exporting:run", "write the marks as a CSV file")
    export.add_argument("assignment")
    export.add_argument(
        "--roster", metavar="CSV", type=Path, help="the LMS's gradebook file, to be filled in"
    )
    export.add_argument("--out", metavar="CSV", type=Path, help="by default, a file in reports/")
    export.add_argument("--column", metavar="TITLE", help="the assignment's title in the LMS")

    demo = command("demo", "demo:run", "run the whole cycle on a simulated class")
    demo.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=Path("knn-demo"))
    return parser


def load(function: str) -> Any:
    """Import a command's code, which for most commands takes longer than running it."""
    # jsonschema would load this optional checker of web addresses, which takes as long as the rest
    # of nbgrader. No notebook's schema uses it.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    # Modules never become garbage, so the collector need not search them, now or at exit.
    gc.disable()
    try:
        return resolve_name(function)
    finally:
        gc.freeze()
        gc.enable()


def main() -> None:
    options = vars(make_parser().parse_args())
    try:
        sys.exit(1 if load(options.pop("function"))(**options) else 0)
    except (CourseError, OSError) as error:
        print(f"knn-course: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("knn-course: stopped. Run the same command again to finish.", file=sys.stderr)
        sys.exit(130)

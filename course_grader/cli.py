"""The `knn-course` command. It imports a command's code only to run it, so that help is instant."""

import argparse
import sys
from pathlib import Path
from pkgutil import resolve_name

from course_grader import CourseError


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="knn-course",
        description="Build, grade and report on the course. Run it in a course folder.",
        epilog="Exit status: 0 all is well, 1 something needs attention, 2 the command was refused.",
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

    demo = command("demo", "demo:run", "run the whole cycle on a simulated class")
    demo.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=Path("knn-demo"))
    return parser


def main() -> None:
    options = vars(make_parser().parse_args())
    try:
        sys.exit(1 if resolve_name(options.pop("function"))(**options) else 0)
    except (CourseError, OSError) as error:
        print(f"knn-course: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("knn-course: stopped. Run the same command again to finish.", file=sys.stderr)
        sys.exit(130)

"""Formgrader's marking view. Importing this module installs it, for courses that use this grader.

The stock view runs whatever HTML a submission holds, with the grader's login. Its exporter is
made once, from the server's first configuration, so no setting of a course can be relied on to
change it.
"""

from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, DictLoader, FileSystemLoader, PackageLoader
from nbgrader.server_extensions.formgrader import handlers
from nbgrader.server_extensions.formgrader.base import BaseHandler
from tornado.web import HTTPError

from course_grader import CourseError
from course_grader.course import Course
from course_grader.pages import cells
from course_grader.pages.handout import Handout, flags, named, read_cells
from course_grader.pages.notebook import graded_notebook
from course_grader.pages.templating import TEMPLATES
from course_grader.results import Result
from course_grader.settings import CourseGrader

# The controls are nbgrader's own macros. The page that they come in is emptied, to import them.
VIEW = TEMPLATES.overlay(
    loader=ChoiceLoader(
        [
            PackageLoader("course_grader.pages"),
            FileSystemLoader(Path(handlers.template_path, "formgrade")),
            DictLoader({"nbconvert/templates/classic/index.html.j2": ""}),
        ]
    )
)


class MarkingView:
    """Stands in for the nbconvert exporter."""

    def __init__(self, course: Course) -> None:
        self.course = course

    def from_filename(self, filename: str, resources: dict[str, Any]) -> tuple[bytes, None]:
        path, assignment = Path(filename), resources["assignment_id"]
        result = Result.load(path.parent)
        try:
            shown = graded_notebook(path, Handout(self.course, assignment), result)
        except CourseError as error:
            raise HTTPError(404, "%s", error) from None
        # From source/, because a student can put anything in a cell's metadata.
        master = self.course.folder("source", assignment) / path.name
        schemes = {
            name: cells.source(cell)
            for name, cell in named(read_cells(master) if master.exists() else []).items()
            if flags(cell).get("solution") and flags(cell).get("grade")
        }
        page = VIEW.get_template("marking.html.j2").render(
            resources=resources,
            cells=shown,
            schemes=schemes,
            repairs=result.repairs if result else [],
        )
        return page.encode(errors="replace"), None


def exporter(handler: BaseHandler) -> Any:
    config = handler.settings["nbgrader_formgrader"].config
    if not CourseGrader(config=config).enabled:
        return handler.settings["nbgrader_exporter"]
    return MarkingView(Course(config, handler.coursedir))


def offer_as_download(handler: BaseHandler, path: str) -> None:
    """A file that a student handed in is never a page of Formgrader's."""
    handler.set_header("Content-Disposition", "attachment")
    handler.set_header("Content-Security-Policy", "sandbox; default-src 'none'")


handlers.SubmissionHandler.exporter = property(exporter)
handlers.SubmissionFilesHandler.set_extra_headers = offer_as_download

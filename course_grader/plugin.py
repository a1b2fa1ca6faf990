"""Gives nbgrader's own commands, and Formgrader's buttons, this package's behaviour."""

from pkgutil import resolve_name

from nbgrader.converters import Autograde, BaseConverter, GenerateAssignment, GenerateFeedback
from nbgrader.converters import NbGraderException as ConversionFailed
from traitlets.config import Config

from course_grader import CourseError, deadlines, exchange, pages
from course_grader.course import Course, find_alembic
from course_grader.settings import CourseGrader


def configure(c: Config) -> None:
    """Called by nbgrader_config.py."""
    c.CourseGrader.enabled = True
    find_alembic()
    for part in (deadlines, exchange, pages):
        part.configure(c)


def take_over(converter: type[BaseConverter], function: str) -> None:
    """Run `function(course, converter)` in place of a converter, in courses that ask for it.

    nbgrader has no setting for the class of a converter, and its preprocessors come too late: by
    then it has followed links, skipped renamed files, or deleted the old release. `function`
    returns whether anything needs attention.
    """
    stock = converter.start

    def start(self: BaseConverter) -> None:
        if not CourseGrader(config=self.config).enabled:
            return stock(self)
        try:
            if resolve_name(function)(Course(self.config, self.coursedir), self):
                raise CourseError("Some work needs attention; see above.")
        except (CourseError, OSError) as error:
            self.log.error("%s", error)
            raise ConversionFailed(str(error)) from None

    converter.start = start


take_over(GenerateAssignment, "course_grader.building.build:convert")
take_over(Autograde, "course_grader.grading.grade:convert")
take_over(GenerateFeedback, "course_grader.pages.feedback:convert")

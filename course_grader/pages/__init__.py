"""The pages that people read: a student's feedback, Formgrader's marking view, the class report."""

import sys

from traitlets.config import Config


def configure(c: Config) -> None:
    """Give Formgrader our marking view, if it is Formgrader that is reading the configuration."""
    # Formgrader imports its handlers first. No other command should pay for importing a server.
    if "nbgrader.server_extensions.formgrader.handlers" in sys.modules:
        import course_grader.pages.formgrader  # noqa: F401

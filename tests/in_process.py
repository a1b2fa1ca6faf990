"""Run `knn-course` in the tests' own process, which saves importing nbgrader for each command."""

import io
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from course_grader.cli import main


def command(folder, *arguments, status=0):
    """What the command printed, once its exit status is seen to be `status`."""
    printed = io.StringIO()
    with (
        chdir(folder.root),
        patch("sys.argv", ["knn-course", *map(str, arguments)]),
        redirect_stdout(printed),
        redirect_stderr(printed),
        pytest.raises(SystemExit) as stopped,
    ):
        main()
    assert stopped.value.code == status, printed.getvalue()
    return printed.getvalue()

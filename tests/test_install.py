"""The product away from the checkout: as a wheel, and as a folder that a student was given."""

import shutil
import subprocess
import sys
import sysconfig
import venv

import nbformat
import pytest

from course_grader.simulate import solutions
from tests.courses import ASSIGNMENTS, Folder
from tests.installs import NOT_ACTIVATED


def test_the_demo_runs_from_the_wheel_and_leaves_a_real_course_alone(installed, tiny, tmp_path):
    # An instructor's own settings, in their home folder, point at their real course.
    settings = tmp_path / "jupyter"
    settings.mkdir()
    (settings / "nbgrader_config.py").write_text(
        f"c.CourseDirectory.root = {str(tiny.root)!r}\n"
        f"c.CourseDirectory.db_url = 'sqlite:///{tiny.root}/gradebook.db'"
    )
    gradebook = (tiny.root / "gradebook.db").read_bytes()
    environment = NOT_ACTIVATED | {"JUPYTER_CONFIG_DIR": str(settings)}
    here = Folder(tmp_path, scripts=installed)
    assert "not empty" in here.run("demo", tiny.root, status=2, env=environment)
    printed = here.run("demo", env=environment)
    assert (tiny.root / "gradebook.db").read_bytes() == gradebook
    assert printed.endswith(f"/knn-demo/reports/{ASSIGNMENTS[-1]}.html\n")
    for assignment in ASSIGNMENTS:
        demo = Folder(tmp_path / "knn-demo", assignment)
        totals = demo.totals()
        full = sum(cell.points for cell in demo.master().cells if cell.role == "test")
        assert (len(totals), totals["student01"], totals["student20"]) == (20, full, 0)
        assert len(list(demo.root.glob(f"feedback/*/{assignment}/*.html"))) == 20


@pytest.fixture(scope="module")
def students_python(tmp_path_factory):
    """Sees our libraries but not this distribution, which is only a link among them."""
    folder = tmp_path_factory.mktemp("student")
    venv.create(folder)
    [site] = folder.glob("lib/*/site-packages")
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python = folder / "bin" / "python"
    for package in ("course_utils", "course_lab"):
        assert subprocess.run([python, "-Ic", f"import {package}"], capture_output=True).returncode
    return python


RUN = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
nbclient.NotebookClient(notebook, timeout=300).execute()
"""


@pytest.mark.skipif(sys.prefix == sys.base_prefix, reason="needs the editable install of `make`")
@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_a_solved_release_runs_without_the_distribution(
    built_course, students_python, tmp_path, assignment
):
    course = Folder(built_course, assignment)
    shutil.copytree(course.path("release").parent, tmp_path, dirs_exist_ok=True)
    nbformat.write(course.notebook(solutions(course.master())), tmp_path / "mine.ipynb")
    # As under Validate, a self-check that does not pass is an error.
    environment = {"HOME": str(tmp_path), "NBGRADER_EXECUTION": "validate", "OMP_NUM_THREADS": "1"}
    command = [students_python, "-c", RUN, "mine.ipynb"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

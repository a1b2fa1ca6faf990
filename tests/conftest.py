import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from filelock import FileLock

from tests.courses import Folder
from tests.installs import install


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """Makes a named folder once for the whole run, however many processes share the tests."""
    base = tmp_path_factory.getbasetemp()
    base = base if worker_id == "master" else base.parent

    def make(name, fill):
        with FileLock(base / f"{name}.lock"):
            if not (base / f"{name}.done").exists():
                shutil.rmtree(base / name, ignore_errors=True)
                (base / name).mkdir()
                fill(base / name)
                (base / f"{name}.done").touch()
        return base / name

    return make


@pytest.fixture(scope="session")
def built_tiny(once):
    """The tiny assignment, built. Copy it before changing it."""
    return once("tiny", lambda root: Folder.tiny(root).run("build"))


@pytest.fixture(scope="session")
def built_course(once):
    """The real course, built. Copy it before changing it."""

    def fill(root):
        Folder(root).run("init", ".")
        Folder(root).run("build")

    return once("course", fill)


@pytest.fixture
def tiny(built_tiny, tmp_path):
    return Folder(shutil.copytree(built_tiny, tmp_path / "course"))


@pytest.fixture
def real(built_course, tmp_path):
    """A copy of the real course, built, with `assignment` set to the first one."""
    return Folder(shutil.copytree(built_course, tmp_path / "real"), "01_neighbours")


@pytest.fixture(scope="session")
def installed():
    """The folder of programs in an environment that has the wheel, where any account can run it."""
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield install(Path(folder))

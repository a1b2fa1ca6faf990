"""A course folder: its nbgrader configuration, its paths and its gradebook."""

import asyncio
import importlib.util
import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import filter as matching
from fnmatch import fnmatchcase
from glob import escape, glob
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from nbgrader.api import Gradebook
from nbgrader.apps.baseapp import NbGrader
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Application, Config

from course_grader import CourseError
from course_grader.settings import CourseGrader


def find_alembic() -> None:
    """Put this environment's programs on PATH: nbgrader runs `alembic` to make a gradebook."""
    scripts = sysconfig.get_path("scripts")
    path = os.environ.get("PATH", os.defpath)
    if scripts not in path.split(os.pathsep):
        os.environ["PATH"] = scripts + os.pathsep + path


def package_folder(name: str) -> Path:
    spec = importlib.util.find_spec(name)
    if spec is None or spec.origin is None:
        raise CourseError(f"nbgrader_config.py names the package {name}, which is not installed.")
    return Path(spec.origin).parent


def _in_a_server() -> bool:
    with suppress(RuntimeError):
        return asyncio.get_running_loop().is_running()
    return False


class Course:
    """One course, laid out as nbgrader's `CourseDirectory` says."""

    def __init__(self, config: Config, directory: CourseDirectory | None = None) -> None:
        self.config = config
        self.directory = directory or CourseDirectory(config=config)
        self.root = Path(self.directory.root)
        self.settings = CourseGrader(config=config)

    @classmethod
    def open(cls, root: Path = Path()) -> Self:
        """Read the configuration that nbgrader's own commands would see in `root`."""
        root = root.resolve()
        if not (root / "nbgrader_config.py").is_file():
            raise CourseError(
                f"{root} is not a course folder: it has no nbgrader_config.py. "
                "Change to one, or make one with `knn-course init DIR`."
            )
        app = NbGrader()
        folders = [str(root), *app.config_file_paths]
        app.raise_config_file_errors = True
        Application.load_config_file(app, "nbgrader_config", folders)
        app.config.CourseDirectory.setdefault("root", str(root))
        return cls(app.config)

    def folder(self, step: str, assignment: str, student: str = ".") -> Path:
        """Where `step` (source, release, submitted, autograded or feedback) keeps an assignment."""
        name = getattr(self.directory, f"{step}_directory")
        return Path(self.directory.format_path(name, student, assignment))

    def assignments(self) -> list[str]:
        found = self._matches("source", "\0", ".")
        return [name for name in found if any(self.folder("source", name).glob("*.ipynb"))]

    def require(self, assignment: str) -> str:
        """The assignment's name, even when typed as a folder; an error if there is no such one."""
        name, known = Path(assignment).name, self.assignments()
        if name not in known:
            raise CourseError(f"No assignment is called {assignment!r}. Try: {', '.join(known)}.")
        return name

    def matching(self, pattern: str) -> list[str]:
        """The assignments that one of nbgrader's patterns names."""
        return matching(self.assignments(), pattern) or [self.require(pattern)]

    def students(self, step: str, assignment: str) -> list[str]:
        """Who has a folder for the assignment in `step`."""
        return self._matches(step, assignment, "\0")

    def selects(self, student: str) -> bool:
        """Whether nbgrader's `--student` and `student_id_exclude` options let a student in."""
        wanted = self.directory.student_id or "*"
        excluded = self.directory.student_id_exclude.split(",")
        return (student == wanted or fnmatchcase(student, wanted)) and student not in excluded

    def gradebook(self) -> Gradebook:
        find_alembic()
        return Gradebook(self.directory.db_url, self.directory.course_id or "default_course")

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Wait for any other command that is changing this course. A kill releases the lock."""
        umask = os.umask(0o077)
        os.umask(umask & ~0o070 if self.directory.groupshared else umask)
        lock = FileLock(self.root / ".grading.lock", is_singleton=True)
        try:
            try:
                lock.acquire(blocking=False)
            except Timeout:
                # Formgrader's buttons run on its server's one thread. Waiting would freeze every
                # page, and the server's terminals too, where the other command may be printing.
                if _in_a_server():
                    raise CourseError(
                        "Another command is changing this course, so nothing was done. "
                        "Try again when it has finished."
                    ) from None
                print("Waiting for another command in this course to finish.", file=sys.stderr)
                lock.acquire()
            try:
                yield
            finally:
                lock.release()
        finally:
            os.umask(umask)

    def _matches(self, step: str, assignment: str, student: str) -> list[str]:
        """The names that exist on disk in the place of the argument given as NUL."""
        before, after = str(self.folder(step, assignment, student)).split("\0")
        paths = glob(f"{escape(before)}*{escape(after)}")
        return sorted(path.removeprefix(before).removesuffix(after) for path in paths)

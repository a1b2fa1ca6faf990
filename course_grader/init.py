"""`knn-course init`: a course folder from the packaged material."""

import shutil
from pathlib import Path

from course_grader import CourseError
from course_grader.files import CLUTTER

IGNORED_BY_GIT = """\
# Students' work, marks and feedback never belong in a repository.
/submitted/
/autograded/
/feedback/
/reports/
/gradebook.db*
/*.csv
/*.zip
/.grading.lock
.ipynb_checkpoints/
__pycache__/
"""


def material() -> Path:
    """Where source/, samples/ and nbgrader_config.py are: in the wheel, or else in the checkout."""
    package = Path(__file__).parent
    return package / "material" if (package / "material").is_dir() else package.parent


def init(folder: Path) -> None:
    if folder.exists() and any(path.name not in CLUTTER for path in folder.iterdir()):
        raise CourseError(f"{folder} is not empty, so it was left alone. Name a new folder.")
    shutil.copytree(
        material() / "source",
        folder / "source",
        ignore=shutil.ignore_patterns(*CLUTTER),
        copy_function=shutil.copyfile,
    )
    shutil.copyfile(material() / "nbgrader_config.py", folder / "nbgrader_config.py")
    (folder / ".gitignore").write_text(IGNORED_BY_GIT)


def run(folder: Path) -> bool:
    init(folder)
    print(f"Made {folder}. It holds the solutions, so keep it where students cannot read it.")
    print("Next: change to that folder and run `knn-course build`.")
    return False

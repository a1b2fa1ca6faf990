"""Otter-Grader's `otter run` on the same submissions, with the same hidden tests."""

import json
import re
import subprocess
import sysconfig
import textwrap
import zipfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.classes import timed
from benchmarks.tables import row, table
from tests.courses import ROOT, SCRIPTS, Folder

VERSION = "7.0.0"
TEST = """from otter.test_files import test_case
OK_FORMAT = False
name = {name!r}
points = {points}

@test_case()
def test({answer}):
{body}
"""


def install(folder: Path) -> Path:
    """In an environment of its own, which also sees our packages."""
    uv = [str(SCRIPTS / "uv"), "--quiet"]
    subprocess.run([*uv, "venv", "--python", SCRIPTS / "python", folder], check=True)
    wanted = ["--compile-bytecode", f"otter-grader=={VERSION}"]
    subprocess.run([*uv, "pip", "install", "--python", folder, *wanted], check=True)
    [site] = folder.glob("lib/*/site-packages")
    (site / "course.pth").write_text(f"{sysconfig.get_path('purelib')}\n{ROOT}")
    return folder / "bin"


def compare(make: Callable[..., Folder], name: str, scratch: Path, size: int, sample: int) -> None:
    course = make(name, size)
    ours = timed(course, "knn-course", "grade", name).seconds
    with zipfile.ZipFile(course.root / "autograder.zip", "w") as archive:
        archive.writestr("otter_config.json", "{}")
        for cell in course.master().cells:
            if cell.role == "test":
                body = textwrap.indent(re.split("### .*\n?", cell.full_source)[1], "    ")
                answer = cell.name.removeprefix("test_")
                test = TEST.format(name=cell.name, points=cell.points, answer=answer, body=body)
                archive.writestr(f"tests/{cell.name}.py", test)
    otter, seconds = Folder(course.root, name, install(scratch / "otter")), 0.0
    for student, total in sorted(course.totals().items())[:sample]:
        seconds += timed(otter, "otter", "run", course.path("submitted", student)).seconds
        tests = json.loads((course.root / "results.json").read_bytes())["tests"]
        if sum(test.get("score", 0) for test in tests) != total:
            raise RuntimeError(f"Otter gave {student} another mark: {tests}")
    table("Assignment", f"`grade`, {size}", f"`otter run`, each of {sample}", "Times faster")
    row(name, f"{ours:.1f} s", f"{seconds / sample:.1f} s", f"{seconds / sample * size / ours:.0f}")

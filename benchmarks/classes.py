"""Simulated classes for timing, and the stopwatch."""

import json
import random
import shutil
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from course_grader.simulate import filled_in, simulated_class, solutions
from tests.courses import Folder, lesson

SCRATCH = ["print({n} * 2)", "np.arange({n}) ** 2", "k = {n}\nX = np.ones((k, 2))\nX.shape", "x{n}"]


@dataclass
class Timing:
    seconds: float
    megabytes: float  # the peak for all of the command's processes, shared pages counted once


def timed(
    course: Folder, program: str, *arguments: object, memory: bool = False, status: int = 0
) -> Timing:
    start, peak = time.perf_counter(), [0.0]
    process = course.start(*arguments, program=program)

    def watch() -> None:
        while process.returncode is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                peak.append(sum(member.memory_full_info().pss for member in family) / 2**20)
            time.sleep(1)

    if memory:
        threading.Thread(target=watch, daemon=True).start()
    printed = process.communicate()[0]
    if process.returncode != status:
        raise RuntimeError(printed)
    return Timing(time.perf_counter() - start, max(peak))


def with_class(built: Path, root: Path, assignment: str, size: int, stock: bool = False) -> Folder:
    """Each notebook differs, has scratch cells, and is saved with its pictures.

    A smaller class is the start of a larger one. With `stock`, nbgrader has its default settings.
    """
    shutil.rmtree(root, ignore_errors=True)
    course = Folder(shutil.copytree(built, root), assignment)
    master, rng = course.master(), random.Random(assignment)
    saved = json.loads((built / f"{assignment}.json").read_bytes())["cells"]
    everyone = list(simulated_class(master, size + 2, seed=2027))[1:-1]  # not the perfect or blank
    for number, answers in enumerate(everyone):
        notebook = filled_in(master, answers)
        for cell, ran in zip(notebook["cells"], saved, strict=True):
            cell.update({"outputs": ran["outputs"]} if "outputs" in ran else {})
        for extra in range(rng.randint(1, 3)):
            scratch = lesson(f"scratch-{extra}", rng.choice(SCRATCH).format(n=number + 1))
            notebook["cells"].insert(rng.randint(3, len(notebook["cells"])), scratch)
        course.submit(f"s{number:04}", notebook, timestamp="2027-01-15 12:00:00 UTC")
    if stock:
        (root / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "knn"')
    return course


def build_course(root: Path, assignments: list[str]) -> Path:
    """The built course, with a run of each notebook beside it for its outputs."""
    root.mkdir()
    Folder(root).run("init", ".")
    for assignment in assignments:
        Folder(root).run("build", assignment)
        trial = Folder(shutil.copytree(root, root.with_name("trial")), assignment)
        trial.submit("s", trial.notebook(solutions(trial.master())))
        trial.grade()
        shutil.copy(trial.path("autograded", "s"), root / f"{assignment}.json")
        shutil.rmtree(trial.root)
    return root

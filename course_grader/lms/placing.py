"""Putting one student's files in submitted/, without losing what was there."""

import shutil
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Literal

from course_grader.course import Course
from course_grader.deadlines.rules import Rules
from course_grader.deadlines.stamps import stamp_if_clear
from course_grader.files import TIMESTAMP, is_plain_file, walk, write_whole

Outcome = Literal["new", "unchanged", "retimed", "replaced", "older"]


def replaced_folder(course: Course) -> Path:
    # nbgrader does not take a folder whose name starts with a dot for a student.
    return course.root / course.directory.submitted_directory / ".replaced"


def place(
    course: Course, assignment: str, student: str, files: dict[str, bytes], time: datetime | None
) -> Outcome:
    folder = course.folder("submitted", assignment, student)
    earlier = replaced_folder(course) / student / assignment
    # The time of submission is the LMS's to give, never the student's.
    files = {f"student-{p}" if p.lower().startswith(TIMESTAMP) else p: c for p, c in files.items()}
    stamp = {TIMESTAMP: f"{time:%Y-%m-%d %H:%M:%S} UTC".encode()} if time else {}
    existed = folder.exists()
    if existed:
        before = stamp_if_clear(folder, Rules(course).zone)
        if _holds(folder, files):
            if time in (None, before):
                return "unchanged"
            write_whole(folder / TIMESTAMP, stamp[TIMESTAMP])
            return "retimed"
        if time and before and time != before:
            if time < before:
                return "older"
        elif any(_holds(attempt, files) for attempt in earlier.glob("*")):
            return "older"
    draft = earlier.parents[2] / f".incoming-{student}"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        for path, content in (files | stamp).items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(content)
        if existed:
            earlier.mkdir(parents=True, exist_ok=True)
            folder.rename(next(p for n in count(1) if not (p := earlier / str(n)).exists()))
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return "replaced" if existed else "new"


def _holds(folder: Path, files: dict[str, bytes]) -> bool:
    found = {path.relative_to(folder).as_posix(): path for path in walk(folder)}
    found.pop(TIMESTAMP, None)
    return found.keys() == files.keys() and all(
        is_plain_file(path) and path.read_bytes() == files[name] for name, path in found.items()
    )

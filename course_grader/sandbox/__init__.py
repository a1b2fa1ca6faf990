"""Runs a student's code in a confined process of its own.

`warm`, `replay`, `shell`, `serve` and `confine` run on the student's side of the wall, and hold
nothing secret. `launch` and `process` run on the grader's side. `wire` is all that crosses it.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """See `settings.CourseGrader` for the first five."""

    step_seconds: float
    total_seconds: float
    memory_mb: int
    disk_mb: int
    submission_mb: int
    threads: int = 32
    files: int = 2000
    cells: int = 2000
    source_characters: int = 1_000_000  # in a notebook's cells, without their outputs
    printed_characters: int = 20_000  # for each cell
    output_mb: int = 10  # for each notebook


MB = 2**20

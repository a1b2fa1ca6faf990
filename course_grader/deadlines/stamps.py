"""When work was handed in, as its timestamp.txt says.

nbgrader's own reader takes -0500 for 500 seconds, and PST for UTC.
"""

from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from course_grader import CourseError
from course_grader.deadlines.times import read_time
from course_grader.files import TIMESTAMP, is_plain_file


def read_stamp(folder: Path, zone: ZoneInfo | None) -> datetime | None:
    """None if there is no time. `zone` is the course's, which gives a name like PST its meaning."""
    if not is_plain_file(folder / TIMESTAMP):
        return None
    try:
        with (folder / TIMESTAMP).open(encoding="utf-8-sig") as file:
            text = file.read(200).strip()
        zoned = zone if text[-1:].isalpha() else None  # bare digits are UTC, as in nbgrader
        return read_time(text, zoned or ZoneInfo("UTC")) if text else None
    except (CourseError, ValueError, OSError):
        raise CourseError(
            "`timestamp.txt` does not give one clear time, so it was not marked. "
            "Write it there as 2027-01-15 23:59 -0800"
        ) from None


def stamp_if_clear(folder: Path, zone: ZoneInfo | None) -> datetime | None:
    """For commands that one student's unclear time must not stop. `grade` reports it."""
    try:
        return read_stamp(folder, zone)
    except CourseError:
        return None

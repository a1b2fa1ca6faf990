"""When work was handed in, as its timestamp.txt says.

nbgrader's own reader takes -0500 for 500 seconds, and PST for UTC.
"""

import re
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from course_grader import CourseError
from course_grader.deadlines.times import read_time
from course_grader.files import TIMESTAMP, is_plain_file

# nbgrader writes UTC in this form, and may name no zone.
NBGRADERS_FORM = re.compile(r"\d{4}-\d\d-\d\d[ T][\d:.]+")


def read_stamp(folder: Path, zone: ZoneInfo | None) -> datetime | None:
    """None if there is no time. `zone` is the course's, which gives a name like PST its meaning."""
    if not is_plain_file(folder / TIMESTAMP):
        return None
    try:
        with (folder / TIMESTAMP).open(encoding="utf-8-sig") as file:
            text = file.read(200).strip()
        if not text:
            return None
        readings = _readings(text, zone)
    except (CourseError, ValueError, OSError):
        raise _refusal("does not give one clear time") from None
    if len(readings) > 1:
        raise _refusal(f"could be in UTC or in {zone}")
    return readings.pop()


def stamp_if_clear(folder: Path, zone: ZoneInfo | None) -> datetime | None:
    """For commands that one student's unclear time must not stop. `grade` reports it."""
    try:
        return read_stamp(folder, zone)
    except CourseError:
        return None


def _readings(text: str, zone: ZoneInfo | None) -> set[datetime]:
    try:
        utc = read_time(text, ZoneInfo("UTC"))
    except CourseError:
        return {read_time(text, zone)}  # it may name the course's zone
    return {utc} if zone is None or NBGRADERS_FORM.fullmatch(text) else {utc, read_time(text, zone)}


def _refusal(fault: str) -> CourseError:
    return CourseError(
        f"`timestamp.txt` {fault}, so it was not marked. Write it there as 2027-01-15 23:59 -0800"
    )

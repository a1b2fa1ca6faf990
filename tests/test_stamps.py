"""A time of submission is read as one moment, however it is spelled, or is refused."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from course_grader import CourseError
from course_grader.deadlines.stamps import read_stamp

VANCOUVER = ZoneInfo("America/Vancouver")
MOMENT = datetime(2026, 1, 15, 23, 59)
BY_HAND = ["2026-01-15 11:59 PM", "01/15/2026 23:59", "11:59pm 15 January 2026"]


def read(folder, text, zone):
    (folder / "timestamp.txt").write_text(text)
    return read_stamp(folder, zone)


@pytest.mark.parametrize(
    "text",
    [
        "2026-01-15 23:59:00.000000 UTC",
        "2026-01-15 23:59:00",
        "2026-01-15T23:59:00Z",
        "2026-01-16 08:59 +0900",
        "2026-01-15 3:59 PM PST",
        "Thu Jan 15 15:59:00 PST 2026\n",
        "15 January 2026 18:59 America/Toronto",
    ],
)
def test_spellings_of_one_moment(tmp_path, text):
    assert read(tmp_path, text, VANCOUVER) == MOMENT


@pytest.mark.parametrize("text", BY_HAND)
def test_a_time_typed_without_its_zone_is_not_guessed(tmp_path, text):
    with pytest.raises(CourseError, match="could be in UTC or in America/Vancouver"):
        read(tmp_path, text, VANCOUVER)
    assert read(tmp_path, text, ZoneInfo("UTC")) == read(tmp_path, text, None) == MOMENT


@pytest.mark.parametrize("text", ["soon", "2026-01-15", "01/02/2026 17:00 UTC", f"{MOMENT} CST"])
def test_an_unclear_time_is_refused(tmp_path, text):
    with pytest.raises(CourseError, match="does not give one clear time"):
        read(tmp_path, text, VANCOUVER)

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from course_grader import CourseError
from course_grader.deadlines.rules import Policy
from course_grader.deadlines.times import find_zone, read_time

TORONTO = ZoneInfo("America/Toronto")
DAY = 24 * 3600


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-05 17:00",
        "17:00 2027-01-05",
        "2027/1/5 5pm",
        "Jan 5, 2027 5:00 PM",
        "Tuesday, 5 January 2027, 5:00 PM",
        "2027-01-05 17:00 EST",
        "2027-01-05 17:00 -0500",
        "2027-01-05 17:00 UTC-5",
        "2027-01-05T14:00-08:00",
        "2027-01-05T22:00Z",
        "2027-01-05 23:00 Europe/Paris",
    ],
)
def test_spellings_of_one_moment(text):
    assert read_time(text, TORONTO) == datetime(2027, 1, 5, 22)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/02/2027 17:00", "January 2 or February 1"),
        ("27-01-15 17:00", "four-digit year"),
        ("Jan 15 17:00", "four-digit year"),
        ("2027-01-15", "no time of day"),
        ("2027-01-15 17:00 PST", "Give an offset"),
        ("2027-07-15 17:00 EST", "Give an offset"),
        ("2027-03-14 02:30", "never happens"),
        ("2027-11-07 01:30", "happens twice"),
        ("2027-02-30 17:00", "not a date"),
        ("9999-12-31 23:59", "not a date"),
        ("Monday 5 January 2027 17:00", "is a Tuesday"),
        ("", "not a date"),
    ],
)
def test_a_doubtful_time_is_refused_with_its_cause(text, cause):
    with pytest.raises(CourseError, match=cause):
        read_time(text, TORONTO)


def test_a_time_needs_a_zone_or_an_offset():
    assert read_time("2027-01-05 17:00 +0530", None) == datetime(2027, 1, 5, 11, 30)
    with pytest.raises(CourseError, match="knn-course timezone"):
        read_time("2027-01-05 17:00", None)


def test_zones_are_named_by_city():
    assert find_zone("america/toronto") == TORONTO
    with pytest.raises(CourseError, match="America/Toronto"):
        find_zone("Toronto")
    with pytest.raises(CourseError, match="region and a city"):
        find_zone("EST")


@pytest.mark.parametrize(
    ("policy", "seconds_late", "penalty"),
    [
        ("none", DAY, 0),
        ("zero", -5, 0),
        ("zero", 59, 0),
        ("zero", 60, 15),
        ("25%", 9 * DAY, 5),
        ("10%/day", DAY + 59, 2),
        ("10% per day", DAY + 60, 4),
        ("10%/day", 30 * DAY, 15),
        ("2.5%/hour", 3 * 3600, 1.5),
    ],
)
def test_penalty_on_15_out_of_20(policy, seconds_late, penalty):
    assert Policy.read(policy).penalty(15, 20, seconds_late) == penalty


@pytest.mark.parametrize("policy", ["10", "0.1/day", "-5%", "101%", "10%/week", ""])
def test_an_unclear_policy_is_refused(policy):
    with pytest.raises(CourseError, match="10%/day"):
        Policy.read(policy)

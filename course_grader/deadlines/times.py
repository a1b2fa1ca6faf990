"""Reading times as people write them. The gradebook holds UTC with no zone attached."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from course_grader import CourseError

EXAMPLE = "2027-01-15 23:59"


def find_zone(name: str) -> ZoneInfo:
    # Bare names such as EST are left out: they ignore daylight time.
    zones = {zone.lower(): zone for zone in available_timezones() if "/" in zone or zone == "UTC"}
    zones = {key: zone for key, zone in zones.items() if not key.startswith("etc/")}
    typed = name.strip().lower().replace(" ", "_")
    if typed in zones:
        return ZoneInfo(zones[typed])
    close = [key for key in zones if key.endswith(f"/{typed}")] or get_close_matches(typed, zones)
    example = zones[close[0]] if close else "America/Vancouver"
    raise CourseError(f"{name!r} is not a time zone. Give a region and a city, such as {example}.")


def read_clock(text: str) -> datetime:
    """The date and time that `text` states. A zone's abbreviation is kept only as its name."""
    # dateutil reads "UTC-5" as five hours ahead.
    tidy = re.sub(r"(?i)(UTC|GMT)\s*(?=[+-])", "", text.strip().replace("\N{MINUS SIGN}", "-"))

    def zone(name: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            return timezone(timedelta(seconds=offset))
        return timezone(timedelta(), name) if name else None

    def read(default: datetime, dayfirst: bool = False) -> datetime:
        try:
            return parser.parse(tidy, default=default, dayfirst=dayfirst, tzinfos=zone)
        except (ValueError, OverflowError):
            raise CourseError(f"{text!r} is not a date and time. Write it as {EXAMPLE}.") from None

    # Whatever differs between two readings with different defaults was not in the text.
    time, other = read(datetime(2000, 1, 1, 0)), read(datetime(2004, 3, 2, 1))
    if time.date() != other.date() or str(time.year) not in tidy:
        raise CourseError(f"{text!r} needs a day, a month and a four-digit year, as in {EXAMPLE}.")
    if time != other:
        raise CourseError(f"{text!r} has no time of day. Write it as {time:%Y-%m-%d} 23:59.")
    if not 1970 < time.year < 3000:
        raise CourseError(f"{text!r} is not a date that a course could have. Check the year.")
    weekday = re.search(r"(?i)\b(mon|tue|wed|thu|fri|sat|sun)", tidy)
    if weekday and weekday[1].title() != f"{time:%a}":
        raise CourseError(f"{text!r} disagrees with itself: that date is a {time:%A}.")
    swapped = read(datetime(2000, 1, 1), dayfirst=True)
    if swapped != time and not re.search(rf"(?<![\d/.-]){time.year}(?:[/.-]\d|\d{{4}})", tidy):
        raise CourseError(
            f"{text!r} could be {time:%B} {time.day} or {swapped:%B} {swapped.day}. "
            f"Write the year first, as in {time:%Y-%m-%d %H:%M}."
        )
    return time


def read_time(text: str, zone: ZoneInfo | None) -> datetime:
    """The one moment that `text` can mean, in UTC. Without its own offset, it is in `zone`."""
    if named := re.fullmatch(r"(.*\S)\s+([A-Za-z]+/[A-Za-z_/-]+)", text.strip()):
        text, zone = named[1], find_zone(named[2])
    time = read_clock(text)
    label = time.tzname() or ""
    if label.startswith("UTC"):
        return to_utc(time)
    if zone is None and not label:
        raise CourseError(
            f"{text!r} has no offset, and the course has no time zone yet. "
            "Set one, as in `knn-course timezone America/Vancouver`."
        )
    readings = [time.replace(tzinfo=zone, fold=fold) for fold in (0, 1)]
    if label:
        readings = [reading for reading in readings if reading.tzname() == label]
    if not readings:
        raise CourseError(
            f"{label} is not what the course's time zone is called on that day, and such names "
            "mean different things in different countries. Give an offset, such as -08:00."
        )
    first, last = to_utc(readings[0]), to_utc(readings[-1])
    if first != last:
        raise CourseError(
            f"{text!r} {'happens twice' if first < last else 'never happens'} in {zone}, because "
            f"the clocks change. Choose another time, or add an offset such as {readings[0]:%z}."
        )
    return first


def to_utc(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(tzinfo=None)


def show_time(utc: datetime, zone: ZoneInfo | None) -> str:
    local = utc.replace(tzinfo=UTC).astimezone(zone or UTC)
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}"

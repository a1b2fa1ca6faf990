"""What the names in an LMS's zip file say: whose each file is, and from which attempt."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from zipfile import ZipInfo

from course_grader import CourseError
from course_grader.deadlines.times import read_clock
from course_grader.lms.rosters import System

_ANY_FOLDER = r"(?:[^/]*/)*?"  # a download that was unzipped and zipped again gains one
# Canvas's is the loosest, so it is tried last.
PATTERNS: dict[System, str] = {
    "Moodle": r"(?P<name>[^/]*?)_(?P<number>\d+)_assignsubmission_[a-z]+(?:_?/|_)(?P<path>.+)",
    "Brightspace": (
        r"(?P<number>\d+)-\d+ - (?P<name>[^/]+?) - "
        r"(?P<time>[^/]*?\d{4},? \d\d?[:_]?\d\d(?:\s?[AaPp]\.?[Mm]\.?)?)(?:/| ?- ?)(?P<path>.+)"
    ),
    "Canvas": (
        r"(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<number>\d+)_"
        r"(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<path>.+)"
    ),
}


@dataclass
class Entry:
    info: ZipInfo
    system: System
    name: str
    number: str
    path: str  # as the student named it
    time: str  # Brightspace only
    late: bool  # Canvas only
    upload: int  # Canvas only; later uploads have higher numbers


def read_entry(info: ZipInfo, path: str) -> Entry | None:
    for system, pattern in PATTERNS.items():
        if found := re.fullmatch(_ANY_FOLDER + pattern, path):
            parts = found.groupdict()
            if re.match(r"(LATE_)?anon(_|$)", parts["name"]):
                return None  # under Canvas's anonymous grading, the number is not a user's
            time = re.sub(r" (\d\d?)[:_]?(\d\d)(\D*)$", r" \1:\2\3", parts.get("time", ""))
            late, upload = bool(parts.get("late")), int(parts.get("upload") or 0)
            number = parts["number"].lstrip("0")
            return Entry(info, system, parts["name"], number, parts["path"], time, late, upload)
    return None


def commonest_system(entries: Collection[Entry]) -> System | None:
    counts = Counter(entry.system for entry in entries)
    return counts.most_common(1)[0][0] if counts else None


def latest_attempt(entries: list[Entry], released: Collection[str]) -> tuple[dict[str, Entry], str]:
    """One student's files, by the names to give them, and a note if any were passed over."""
    if entries[0].system == "Canvas":
        return _latest_uploads(entries, released)
    times = sorted({entry.time for entry in entries})
    if len(times) > 1:
        times.sort(key=_clock)
    # Brightspace counts a forgotten data file, sent afterwards, as an attempt of its own.
    with_work = {e.time for e in entries if e.path.lower().endswith((".ipynb", ".zip"))}
    time = [time for time in times if time in with_work or not with_work][-1]
    chosen = [entry for entry in entries if entry.time == time]
    files = {entry.path: entry for entry in chosen}
    if len({(entry.path, entry.info.CRC) for entry in chosen}) > len(files):
        raise CourseError("two different files have the same name and time")
    which = "the latest" if time == times[-1] else "the latest with a notebook"
    return files, f"took {which} of {len(times)} attempts ({time})" if len(times) > 1 else ""


def _clock(text: str) -> datetime:
    return read_clock(text).replace(tzinfo=None)


def _latest_uploads(
    entries: list[Entry], released: Collection[str]
) -> tuple[dict[str, Entry], str]:
    """Canvas names a second upload of lab.ipynb lab-1.ipynb."""
    files, uploaded = {}, {entry.path for entry in entries}
    for entry in sorted(entries, key=lambda entry: entry.upload):
        original = re.sub(r"(-\d{1,3})+(?=\.\w+$)", "", entry.path)
        again = entry.path not in released and (original in released or original in uploaded)
        files[original if again else entry.path] = entry
    kept = {entry.upload for entry in files.values()}
    older = [entry.path for entry in entries if entry.upload not in kept]
    return files, f"passed over an earlier upload, {', '.join(older)}" if older else ""

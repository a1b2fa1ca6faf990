"""The course's time zone and late policies, for which nbgrader's gradebook has no field."""

import json
import math
import re
from dataclasses import dataclass
from typing import Self
from zoneinfo import ZoneInfo

from nbgrader.plugins import LateSubmissionPlugin

from course_grader import CourseError
from course_grader.course import Course
from course_grader.files import write_whole

FILE_NAME = "deadlines.json"
MINUTES = {"hour": 60, "day": 24 * 60}


@dataclass(frozen=True)
class Policy:
    percent: float = 0  # of the points available
    per: str = ""  # "hour" or "day"; empty for a penalty taken once
    everything: bool = False

    @classmethod
    def read(cls, text: str) -> Self:
        typed = text.strip().lower()
        if typed in ("none", "zero"):
            return cls(100, everything=True) if typed == "zero" else cls()
        found = re.fullmatch(r"(\d+(?:\.\d+)?)\s*%(?:\s*(?:/|per|an?)\s*(hour|day))?", typed)
        if not found or float(found[1]) > 100:
            raise CourseError(
                f"{text!r} is not a late policy. Give none, zero, or a percentage up to 100, "
                "as in 20%, 10%/day or 2%/hour."
            )
        return cls(float(found[1]), found[2] or "")

    def penalty(self, score: float, points: float, seconds_late: float) -> float:
        # Due at 23:59 includes 23:59:30, as it does in an LMS that records only minutes.
        minutes = seconds_late // 60
        if minutes <= 0:
            return 0
        times = math.ceil(minutes / MINUTES[self.per]) if self.per else 1
        return max(0, score if self.everything else min(score, points * self.percent * times / 100))

    def __str__(self) -> str:
        if self.everything:
            return "Late work gets 0."
        if not self.percent:
            return "No marks are taken off here for late work."
        each = f" for each {self.per} or part of one" if self.per else ""
        return f"Late work loses {self.percent:g}% of the points available{each}."


class Rules:
    """The contents of deadlines.json."""

    def __init__(self, course: Course) -> None:
        self.path = course.root / FILE_NAME
        self.usual = LateSubmissionPlugin(config=course.config).penalty_method
        try:
            stored = json.loads(self.path.read_bytes()) if self.path.exists() else {}
            self.zone = ZoneInfo(stored["timezone"]) if stored.get("timezone") else None
            self.late = {name: str(text) for name, text in stored.get("late", {}).items()}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise CourseError(
                f"{self.path} is damaged ({error}). Mend it, or delete it and set the time zone "
                "and the late policies again."
            ) from None

    def policy(self, assignment: str) -> Policy:
        return Policy.read(self.late.get(assignment, self.usual))

    def save(self) -> None:
        stored = {"timezone": self.zone and self.zone.key, "late": self.late}
        write_whole(self.path, f"{json.dumps(stored, indent=2)}\n".encode())

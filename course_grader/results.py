"""What grading found for one submission, as stored beside its notebook in autograded/.

The gradebook holds the marks. This file holds what nbgrader's schema has no field for.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal, Self

from course_grader.files import write_whole

FILE_NAME = "result.json"
FORMAT = 1


@dataclass
class Mark:
    """The verdict on one graded cell."""

    notebook: str
    name: str  # the cell's grade_id, such as test_l2_distance
    points: float
    state: Literal["passed", "failed", "blank", "written"]  # a person marks what is "written"
    message: str = ""  # for the student; plain text, with `code` in backticks
    mistake: str = ""  # a short name for the misconception, if one was recognised
    revisit: str = ""  # the part of the lesson that addresses it
    value: str = ""  # the answer itself, when it is one short string or number
    answer_digest: str = ""  # shows whether a resubmission changed this answer

    @property
    def score(self) -> float | None:
        return {"passed": self.points, "written": None}.get(self.state, 0.0)


@dataclass
class Result:
    problem: str = ""  # why the work could not be marked, and the next step
    repairs: list[str] = field(default_factory=list)  # for the instructor
    marks: list[Mark] = field(default_factory=list)
    # Digests of what was graded and with what. All are empty while a result is being stored.
    submission_digest: str = ""
    tests_digest: str = ""
    grader_digest: str = ""  # also empty when the work never reached a judge

    def save(self, folder: Path) -> None:
        write_whole(folder / FILE_NAME, json.dumps({"format": FORMAT, **asdict(self)}).encode())

    @classmethod
    def load(cls, folder: Path) -> Self | None:
        """None if this grader has not been here. A damaged file reads as an unfinished result."""
        try:
            stored = json.loads((folder / FILE_NAME).read_bytes())
            del stored["format"]
            return cls(**stored | {"marks": [Mark(**mark) for mark in stored["marks"]]})
        except FileNotFoundError:
            return None
        except (ValueError, LookupError, TypeError, RecursionError):
            return cls()


@dataclass
class Graded:
    """A result on its way from a judge to the gradebook."""

    result: Result
    notebooks: dict[str, bytes] = field(default_factory=dict)  # by name, without .ipynb
    unanswered: list[tuple[str, str]] = field(default_factory=list)  # notebook and grade_id

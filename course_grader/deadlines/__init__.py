"""Due dates, extensions and late penalties."""

from course_grader.deadlines.notice import post
from course_grader.deadlines.penalties import settle
from course_grader.deadlines.plugins import configure

__all__ = ["configure", "post", "settle"]

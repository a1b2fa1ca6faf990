"""What a student's notebook imports: data, explorers and self-checks. It holds no solution."""

from course_lab.checks import check

__all__ = ["check"]

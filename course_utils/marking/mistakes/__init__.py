"""The catalogue of misconceptions."""

from course_lab.checks.diagnosis import Suspect


def suspects(name: str) -> list[Suspect]:
    return []

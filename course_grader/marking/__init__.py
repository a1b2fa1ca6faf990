"""From a submitted folder to verdicts: intake, repair, the running notebook, and the judge."""

from pkgutil import resolve_name
from typing import Any


def in_worker(function: str, *arguments: Any) -> Any:
    """Call by name, so that the grader does not import pandas, nor each judge nbgrader."""
    return resolve_name(f"{__name__}.worker:{function}")(*arguments)

"""Looks for anything in an assignment that would hand students a secret."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader import utils
from rapidfuzz import fuzz
from traitlets.config import Config

from course_grader import names
from course_grader.marking.master import Master

# For each kind of secret: nbgrader's preprocessor and settings, and the cells that may hold it.
REGIONS = [
    ("ClearSolutions", "solution", "SOLUTION", utils.is_solution, "an answer"),
    ("ClearHiddenTests", "test", "HIDDEN TESTS", utils.is_grade, "an autograder test"),
    ("ClearMarkScheme", "mark_scheme", "MARK SCHEME", utils.is_task, "a task"),
]


def _markers(config: Config) -> Iterator[tuple[str, str, Any, str]]:
    for section, key, words, allowed, kind in REGIONS:
        begin = config[section].get(f"begin_{key}_delimeter", f"BEGIN {words}")
        end = config[section].get(f"end_{key}_delimeter", f"END {words}")
        yield begin, end, allowed, kind


def marker_faults(cell: Any, config: Config) -> Iterator[str]:
    """nbgrader reads a mistyped or unpaired marker as ordinary text, and releases what it hid."""
    lines = cell.source.split("\n")
    if utils.is_solution(cell) and cell.cell_type == "markdown" and "SOLUTION" not in cell.source:
        return  # the whole of it is replaced
    exact = [marker for begin, end, *_ in _markers(config) for marker in (begin, end)]
    for line in lines:
        if not any(marker in line for marker in exact) and (meant := _near(line, cell, exact)):
            yield f"`{line.strip()}` looks like a mistyped `{meant}`. Correct or reword it."
    for begin, end, allowed, kind in _markers(config):
        found = [begin in line for line in lines if begin in line or end in line]
        if found != [True, False] * (len(found) // 2):
            yield f"`{begin}` and `{end}` do not come in pairs."
        elif found and not allowed(cell) and not utils.is_solution(cell):
            yield f"it has `{begin}` but is not marked as {kind} cell."


def _near(line: str, cell: Any, markers: list[str]) -> str | None:
    words = " ".join(re.findall("[A-Z]+", line.upper()))
    if cell.cell_type == "code":
        plausible = line.lstrip().startswith("#")
    else:
        plausible = line.isupper() or words.startswith(("BEGIN ", "END ", "START "))
    closest = max(markers, key=lambda marker: fuzz.ratio(words, marker))
    return closest if plausible and fuzz.ratio(words, closest) >= 74 else None


def release_faults(master: Master, private: list[str], config: Config) -> Iterator[str]:
    """Secrets that are outside any markers."""
    solutions = {
        cell.name: _squeezed(solution)
        for cell in master.cells
        if cell.role == "answer" and len(solution := _removed(cell.full_source, cell.source)) > 40
    }

    def faults(text: str) -> Iterator[str]:
        for package in private:
            if re.search(rf"\b(import|from)\s+{package}\b", text):
                yield f"students would see it use `{package}`. Put that between the markers."
        squeezed = _squeezed(text)
        for name, solution in solutions.items():
            if solution in squeezed:
                yield f"it holds a copy of the solution to `{name}`."

    for number, cell in enumerate(master.cells):
        found = list(faults(cell.source))
        if cell.role == "test" and not cell.statements:
            found.append("this test is empty, or is not valid Python.")
        elif cell.role == "test" and "get_ipython" in names.mentioned(cell.statements):
            found.append("the judge runs tests as plain Python, without magics or shell commands.")
        yield from (f"{master.label(number)}: {fault}" for fault in found)
    for name, path in master.files.items():
        text = Path(path).read_text(errors="replace")
        found = [f"it holds `{begin}`." for begin, *_ in _markers(config) if begin in text]
        yield from (f"{name} would be released, and {fault}" for fault in [*found, *faults(text)])


def _removed(full: str, released: str) -> str:
    kept = set(released.split("\n"))
    lines = [line for line in full.split("\n") if line not in kept]
    return "\n".join(line.strip() for line in lines if not line.lstrip().startswith("#"))


def _squeezed(text: str) -> str:
    return "".join(re.sub("#.*", "", text).split())

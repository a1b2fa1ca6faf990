"""Simulated students: the released notebook, filled in with solutions and sample answers."""

import random
import tomllib
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from course_grader.init import material
from course_grader.marking.master import Master

WRITTEN = "This simulated student's answer stands in for a real one, and waits for a person's mark."


def sample_answers(assignment: str) -> list[dict[str, str]]:
    """Model-written answers, each with its `exercise`, `verdict`, `mistake` and `code`."""
    path = material() / "samples" / f"{assignment}.toml"
    return tomllib.loads(path.read_text("utf-8"))["answer"] if path.is_file() else []


def filled_in(master: Master, answers: dict[str, str]) -> dict[str, Any]:
    """The released notebook with these sources in its answer cells, by grade_id."""
    cells = [deepcopy(cell.released) for cell in master.cells]
    for cell, original in zip(cells, master.cells, strict=True):
        if original.is_students:
            cell["source"] = answers.get(original.name, original.source)
    return master.notebook(cells)


def solutions(master: Master) -> dict[str, str]:
    return {
        cell.name: WRITTEN if not cell.is_code else _without_markers(cell.full_source)
        for cell in master.cells
        if cell.is_students
    }


def _without_markers(source: str) -> str:
    return "\n".join(line for line in source.split("\n") if not line.endswith(" SOLUTION"))


def simulated_class(master: Master, size: int, seed: int = 0) -> Iterator[dict[str, str]]:
    """Each student's answers. The first is perfect and the last is blank."""
    rng, samples, model = random.Random(seed), sample_answers(master.name), solutions(master)
    for number in range(size):
        skill = 1 if number == 0 else rng.uniform(0.45, 0.95)
        answers = {}
        for name, solution in model.items() if number < max(size - 1, 1) else []:
            verdict = "right" if rng.random() < skill else "wrong"
            fitting = [
                s["code"] for s in samples if (s["exercise"], s["verdict"]) == (name, verdict)
            ]
            if verdict == "right":
                answers[name] = rng.choice([solution, *fitting])
            elif rng.random() < 0.85:  # or else left blank
                answers[name] = rng.choice(fitting) if fitting else _guess(name, solution, rng)
        yield answers


def _guess(name: str, solution: str, rng: random.Random) -> str:
    if f'{name} = "' in solution:
        return f'{name} = "{rng.choice("ABCD")}"'
    return f"{name} = {rng.randint(1, 20)}" if f"{name} = " in solution else solution

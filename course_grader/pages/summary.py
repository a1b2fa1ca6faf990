"""How a class did on one assignment, in figures."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil

from course_grader.results import Mark
from course_grader.standings import GradedCell, Standing

MOST_BARS = 25
MOST_CHOICES = 6


@dataclass
class Bar:
    low: int
    count: int = 0


@dataclass
class Choice:
    answer: str
    count: int
    right: bool | None  # None for those who gave no answer
    mistake: str = ""
    pooled: bool = False  # `answer` describes several


@dataclass
class Outcome:
    """How the class did on one graded cell."""

    cell: GradedCell
    states: Counter[str] = field(default_factory=Counter)
    earned: float = 0.0
    marks: list[Mark] = field(default_factory=list)

    @property
    def mean(self) -> float | None:
        marked = self.states.total() - self.states["pending"]
        return self.earned / marked if marked else None

    @cached_property
    def choices(self) -> list[Choice]:
        """What was answered, if this is a quick check. Rare answers share a line."""
        given = [mark for mark in self.marks if mark.value and mark.state != "blank"]
        counts = Counter((tidy(m.value), m.state == "passed") for m in given)
        mistakes = {tidy(mark.value): mark.mistake for mark in given}
        common = sorted(counts, key=lambda key: (-counts[key], key))[:MOST_CHOICES]
        if all(answer.isalpha() for answer, _ in common):
            common.sort()
        choices = [Choice(a, counts[a, ok], ok, mistakes[a]) for a, ok in common]
        for right, label in (True, "other right answers"), (False, "other wrong answers"):
            if rare := sum(n for key, n in counts.items() if key[1] == right and key not in common):
                choices.append(Choice(label, rare, right, pooled=True))
        if choices and (rest := len(self.marks) - len(given)):
            choices.append(Choice("no usable answer", rest, None, pooled=True))
        return choices


@dataclass
class Mistake:
    cell: GradedCell
    name: str
    revisit: str
    answer: str  # in a quick check
    example: str  # the message that one of the students got
    count: int = 0


def tidy(answer: str) -> str:
    """One spelling for answers that mean the same: " b. " is B, and 10.20 is 10.2."""
    if letter := re.fullmatch(r"\W*([a-z])\W*", answer, re.IGNORECASE):
        return letter[1].upper()
    try:
        return f"{float(answer):.6g}"
    except ValueError:
        return answer.strip()


def marks_of(row: Standing) -> dict[tuple[str, str], Mark]:
    return {(mark.notebook, mark.name): mark for mark in row.result.marks} if row.result else {}


def states(row: Standing) -> Iterator[tuple[GradedCell, str, Mark | None]]:
    """How each exercise went: full, part, none, blank or pending. A person's mark prevails."""
    marks = marks_of(row)
    for cell, score in row.scores.items():
        mark = marks.get((cell.notebook, cell.name))
        yield cell, state(cell, score.value, mark), mark


def state(cell: GradedCell, earned: float | None, mark: Mark | None) -> str:
    if earned is None:
        return "pending"
    if earned > 0:
        return "full" if earned >= cell.points else "part"
    # A test for no points still passes or fails.
    passed = cell.points == 0 and (mark is None or mark.state == "passed")
    return "full" if passed else "blank" if mark and mark.state == "blank" else "none"


def outcomes(marked: list[Standing]) -> list[Outcome]:
    found: dict[GradedCell, Outcome] = {}
    for row in marked:
        for cell, how, mark in states(row):
            outcome = found.get(cell) or found.setdefault(cell, Outcome(cell))
            outcome.states[how] += 1
            outcome.earned += row.scores[cell].value or 0
            outcome.marks += [mark] if mark else []
    return list(found.values())


def mistakes(results: list[Outcome]) -> list[Mistake]:
    """The named mistakes, commonest first."""
    found: dict[tuple[GradedCell, str], Mistake] = {}
    for outcome in results:
        for mark in outcome.marks:
            if mark.mistake:
                first = Mistake(
                    outcome.cell, mark.mistake, mark.revisit, tidy(mark.value), mark.message
                )
                found.setdefault((outcome.cell, mark.mistake), first).count += 1
    return sorted(found.values(), key=lambda mistake: -mistake.count)


def spread(totals: list[float], possible: float) -> list[Bar]:
    """A bar for each whole mark, or for each few when there are many."""
    top = int(max([possible, *totals]))
    step = ceil((top + 1) / MOST_BARS)
    bars = [Bar(low) for low in range(0, top + 1, step)]
    for total in totals:
        bars[int(max(round(total, 2), 0) // step) if total < top else -1].count += 1
    return bars


def repairs(rows: list[Standing]) -> list[tuple[str, list[Standing]]]:
    """Each repair and who needed it. The rarest are first: they are the ones worth a look."""
    found = defaultdict(list)
    for row in rows:
        if row.result and row.status != "waiting":
            for repair in dict.fromkeys(row.result.repairs):
                found[repair].append(row)
    return sorted(found.items(), key=lambda item: len(item[1]))

"""Works out which cell of the master each submitted cell is, from whatever evidence survives."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from course_grader import names
from course_grader.marking.master import Master, MasterCell


@dataclass(frozen=True)
class Submitted:
    kind: str
    source: str
    id: str = ""
    grade_id: str = ""
    is_test: bool = False
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def binds(self) -> set[str]:
        return names.bound(names.parse(self.source)) if self.kind == "code" else set()


def _same_text(cell: Submitted, original: MasterCell) -> bool:
    return not original.is_students and cell.source.strip() == original.source.strip()


def _defines_it(cell: Submitted, original: MasterCell) -> bool:
    return original.is_students and bool(original.defines & cell.binds)


def _similar_text(cell: Submitted, original: MasterCell) -> bool:
    if cell.kind != original.released["cell_type"] or original.role == "written":
        return False
    return bool(fuzz.ratio(cell.source, original.source, score_cutoff=85))


def match(master: Master, cells: list[Submitted]) -> list[int | None]:
    """For each submitted cell, its number in the master; None for one that the student added.

    Only nbgrader's own id can match several cells to one, as it does after a paste.
    """
    by_grade_id = {cell.name: n for n, cell in enumerate(master.cells) if cell.grading}
    by_id = {cell.released.get("id"): n for n, cell in enumerate(master.cells)}
    matches = [by_grade_id.get(cell.grade_id, by_id.get(cell.id)) for cell in cells]

    def missing() -> list[int]:
        return sorted(set(range(len(master.cells))).difference(matches))

    def claim(fits: Callable[[Submitted, MasterCell], bool]) -> None:
        for number in missing():
            free = [place for place, taken in enumerate(matches) if taken is None]
            if places := [place for place in free if fits(cells[place], master.cells[number])]:
                start = _place_before(number, matches)
                matches[min(places, key=lambda place: (place < start, abs(place - start)))] = number

    for evidence in (_same_text, _defines_it, _similar_text):
        claim(evidence)
    # Prose resembles nothing in the master, so a written answer is known by where it stands.
    for number in missing():
        if master.cells[number].role == "written":
            for place in range(_place_before(number, matches) + 1, len(cells)):
                if matches[place] is not None:
                    break
                if cells[place].kind == master.cells[number].released["cell_type"]:
                    matches[place] = number
                    break
    return matches


def _place_before(number: int, matches: list[int | None]) -> int:
    """Where the submission has the nearest earlier cell of the master."""
    earlier = [(n, place) for place, n in enumerate(matches) if n is not None and n < number]
    return max(earlier, default=(0, -1))[1]

"""Rebuilds a notebook on the master: the instructor's cells, with the student's own among them."""

import ast
from collections import Counter
from dataclasses import dataclass, field

from rapidfuzz.distance import LCSseq

from course_grader import names
from course_grader.marking.master import Master, MasterCell
from course_grader.marking.matching import Submitted, match
from course_grader.wording import some


@dataclass
class Cell:
    content: Submitted
    number: int | None = None  # in the master; None for a cell that the student added
    blank: bool = False  # an answer cell with no attempt in it, or anywhere else
    runs: bool = True


@dataclass
class Repaired:
    cells: list[Cell] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the instructor
    work: dict[int, str] = field(default_factory=dict)  # each attempt's text, by master number
    recognized: bool = False  # whether it is this notebook at all


def repair(master: Master, submitted: list[Submitted]) -> Repaired:
    matches = match(master, submitted)
    places = _main_copies(master, submitted, matches)
    in_order = _in_order(places)
    cells: list[Cell] = []

    def catch_up(numbers: range) -> None:
        for number in numbers:
            original = master.cells[number]
            content = Submitted(original.released["cell_type"], original.source)
            theirs = submitted[places[number]] if number in places else content
            if original.is_students:
                content = Submitted(content.kind, theirs.source, attachments=theirs.attachments)
            cells.append(Cell(content, number))
            if not original.is_students:
                cells.extend(_additions(original, theirs))

    done = 0
    for place, (cell, number) in enumerate(zip(submitted, matches, strict=True)):
        if number is not None and places[number] == place:
            if number in in_order:  # one that was moved goes back to its place
                catch_up(range(done, number + 1))
                done = number + 1
        elif number is not None and not master.cells[number].is_students:
            cells.extend(_additions(master.cells[number], cell))
        elif cell.source.strip() and not cell.is_test:
            is_stub = number is not None and _untouched(cell, master.cells[number])
            cells.append(Cell(cell, runs=not is_stub))
    catch_up(range(done, len(master.cells)))

    repaired = Repaired(cells, _notes(master, submitted, matches, places, in_order))
    _find_attempts(master, repaired)
    repaired.recognized = _is_this_notebook(master, submitted, places)
    return repaired


def _is_this_notebook(master: Master, submitted: list[Submitted], places: dict[int, int]) -> bool:
    """Another assignment's notebook is not, even if it defines one of this one's functions."""
    ids = {cell.grade_id for cell in submitted if cell.grade_id}
    if ids and ids.isdisjoint(cell.name for cell in master.cells if cell.grading):
        return False
    has_an_answer = any(master.cells[number].role == "answer" for number in places)
    return has_an_answer or 2 * len(places) > len(master.cells)


def _untouched(cell: Submitted, original: MasterCell) -> bool:
    if cell.source.split() in ([], original.source.split()):
        return True
    if not original.is_code or not (stub := names.parse(original.source)):
        return False
    theirs = names.parse(cell.source)
    return len(cell.source) < 2 * len(original.source) and _dump(theirs) == _dump(stub)


def _dump(statements: tuple[ast.stmt, ...]) -> list[str]:
    return [ast.dump(statement) for statement in statements]


def _main_copies(
    master: Master, submitted: list[Submitted], matches: list[int | None]
) -> dict[int, int]:
    """Of each master cell's copies, the place of the one that stands for it."""

    def merit(place: int, number: int) -> tuple[bool, ...]:
        original, cell = master.cells[number], submitted[place]
        after_its_lead = place > 0 and matches[place - 1] == number - 1
        if original.role == "written":
            return (not _untouched(cell, original), after_its_lead)
        return (after_its_lead, cell.id == original.released.get("id"))

    places: dict[int, int] = {}
    for place, number in enumerate(matches):
        if number is not None and (
            number not in places or merit(place, number) > merit(places[number], number)
        ):
            places[number] = place
    return places


def _in_order(places: dict[int, int]) -> set[int]:
    """The most cells that can be said not to have moved."""
    theirs = sorted(places, key=places.__getitem__)
    blocks = LCSseq.editops(theirs, sorted(theirs)).as_matching_blocks()
    return {number for block in blocks for number in theirs[block.a : block.a + block.size]}


def _additions(original: MasterCell, theirs: Submitted) -> list[Cell]:
    """What the student typed into an instructor's cell: an import, a helper, even an answer."""
    if theirs.source == original.source:
        return []
    if theirs.kind != "code":
        grew = len(theirs.source) > len(original.source) + 10
        return [Cell(theirs)] if grew and not original.is_code else []
    own = names.bound(names.parse(original.source)) if original.is_code else set()
    added = [s for s in names.parse(theirs.source) if names.bound([s]) - own]
    return [Cell(Submitted("code", "\n".join(map(ast.unparse, added))))] if added else []


def _find_attempts(master: Master, repaired: Repaired) -> None:
    """Note each answer's text, and see that an untouched stub does not undo one typed elsewhere."""
    theirs = [c for c in repaired.cells if c.number is None or master.cells[c.number].is_students]
    binds = [(cell, cell.content.binds) for cell in theirs if cell.runs]
    for place, cell in enumerate(repaired.cells):
        if cell.number is None or not (original := master.cells[cell.number]).is_students:
            continue
        untouched = _untouched(cell.content, original)
        if original.is_code:
            others = [c for c, bound in binds if c is not cell and bound & original.defines]
        else:
            others = _added_beside(repaired.cells, place) if untouched else []
        attempts = others if untouched else [cell, *others]
        cell.blank = not attempts
        if attempts:
            repaired.work[cell.number] = "\n".join(c.content.source.strip() for c in attempts)
        if untouched and others:
            # The rest of the stub, such as an import or a second function, may still be needed.
            stub = names.parse(original.source) if original.is_code else ()
            retyped = set().union(*(other.content.binds for other in others))
            rest = [ast.unparse(s) for s in stub if not names.bound([s]) & retyped]
            cell.content = Submitted(
                cell.content.kind, "\n".join([ELSEWHERE[original.is_code], *rest])
            )
            repaired.notes.append(f"`{original.name}` was answered in another cell.")
        elif any(other.content.source != cell.content.source for other in others):
            repaired.notes.append(f"`{original.name}` has differing answers in several cells.")


ELSEWHERE = {True: "# Answered in another cell.", False: "*Answered in a cell nearby.*"}


def _added_beside(cells: list[Cell], place: int) -> list[Cell]:
    """The student's own cells next to a written answer's, or failing that, their prose anywhere."""
    nearby = [c for c in cells[max(0, place - 1) : place + 2] if c.number is None and c.runs]
    return nearby or [c for c in cells if c.number is None and c.runs and c.content.kind != "code"]


def _notes(
    master: Master,
    submitted: list[Submitted],
    matches: list[int | None],
    places: dict[int, int],
    in_order: set[int],
) -> list[str]:
    copies = Counter(matches)
    repairs: dict[str, list[str]] = {}
    for number, original in enumerate(master.cells):
        cell = submitted[places[number]] if number in places else None
        what = {"Restored, as missing": cell is None}
        if cell:
            what["Put back in order"] = number not in in_order
            what["Duplicated"] = copies[number] > 1
            what["Recognized without metadata"] = bool(original.grading) and not cell.grade_id
            what["Cell type restored"] = cell.kind != original.released["cell_type"]
            edited = cell.source.split() != original.source.split()
            what["Restored, as it differed"] = original.role == "test" and edited
        for note in filter(what.get, what):
            repairs.setdefault(note, []).append(f"`{original.name}`")
    return [f"{note}: {some(cells, shown=4)}." for note, cells in repairs.items()]

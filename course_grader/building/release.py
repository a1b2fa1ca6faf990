"""Makes the students' version of an assignment, in memory, with nbgrader's own preprocessors."""

import ast
import json
import re
from contextlib import chdir
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors, utils
from nbgrader.converters import GenerateAssignment
from traitlets.utils.importstring import import_item

from course_grader import CourseError, names
from course_grader.building.leaks import marker_faults, release_faults
from course_grader.course import Course
from course_grader.files import walk
from course_grader.marking.master import Master, MasterCell, cell_label


class ClearSolutions(preprocessors.ClearSolutions):
    """Releases `q = "B"` as `q = None`: nbgrader's stub would raise there, and stop Run All."""

    def preprocess_cell(self, cell: Any, resources: Any, cell_index: int) -> Any:
        begin, end = map(re.escape, (self.begin_solution_delimeter, self.end_solution_delimeter))
        region = re.search(rf"^#.*{begin}.*\n((?:.*\n)*?).*{end}.*", cell.source, re.MULTILINE)
        if region and utils.is_solution(cell) and len(re.findall(begin, cell.source)) == 1:
            match names.parse(region[1]):
                case [ast.Assign([ast.Name(name)])]:
                    stub = f"{name} = None  # replace None with your answer"
                    cell.source = cell.source.replace(region[0], stub)
                    return cell, resources
        return super().preprocess_cell(cell, resources, cell_index)


def load_masters(course: Course, assignment: str) -> list[Master]:
    """One for each notebook of the assignment. Refuses any that would leak."""
    folder = course.folder("source", assignment)
    ignore = course.directory.ignore
    files = {
        str(path.relative_to(folder)): path
        for path in walk(folder, skip=[*ignore, *course.settings.public_packages])
        if path.suffix != ".ipynb" and not any(path.match(pattern) for pattern in ignore)
    }
    masters = [_load(course, path, files) for path in sorted(folder.glob("*.ipynb"))]
    private = course.settings.private_packages
    _refuse([fault for m in masters for fault in release_faults(m, private, course.config)])
    return masters


def _refuse(faults: list[str]) -> None:
    if faults:
        raise CourseError("\n".join(["source/ needs correcting, so nothing was changed.", *faults]))


def _load(course: Course, path: Path, files: dict[str, Path]) -> Master:
    try:
        notebook = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a readable notebook: {error}") from None
    _refuse(
        [
            f"{cell_label(path.stem, number, _grade_id(cell) or cell.get('id', ''))}: {fault}"
            for number, cell in enumerate(notebook.cells)
            for fault in marker_faults(cell, course.config)
        ]
    )
    authored = {_grade_id(cell): cell.source for cell in notebook.cells if utils.is_solution(cell)}
    saved = notebook
    resources = {"metadata": {"path": str(path.parent)}, "nbgrader": {}}
    for step in GenerateAssignment(config=course.config).preprocessors:
        step = import_item(step) if isinstance(step, str) else step
        if step is preprocessors.SaveCells:  # `register` does its work, once the build is proved
            saved = deepcopy(notebook)
            continue
        step = ClearSolutions if step is preprocessors.ClearSolutions else step
        try:
            with chdir(course.root):
                notebook, resources = step(config=course.config)(notebook, resources)
        except (RuntimeError, ValueError, KeyError, nbformat.ValidationError) as error:
            cause = error.__context__ or error
            raise CourseError(f"{path.name}: {getattr(cause, 'message', cause)}") from None
    notebook.metadata.pop("widgets", None)  # saved widgets can show the solutions' results
    cells = []
    for cell, before in zip(notebook.cells, saved.cells, strict=True):
        if utils.is_solution(cell):
            cell.pop("attachments", None)
        full = authored.get(_grade_id(cell), before.source)
        checksum = before.metadata.get("nbgrader", {}).get("checksum")
        cells.append(MasterCell(_plain(cell), full, checksum))
    return Master(path.stem, cells, _plain(notebook.metadata), notebook.nbformat_minor, files)


def _grade_id(cell: Any) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def _plain(node: Any) -> Any:
    return json.loads(json.dumps(node))


def released_text(master: Master) -> str:
    notebook = nbformat.from_dict(master.notebook([cell.released for cell in master.cells]))
    return f"{nbformat.writes(notebook)}\n"

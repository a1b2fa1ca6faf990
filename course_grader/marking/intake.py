"""Finds the work in a submitted folder, whatever it is called and whatever lies beside it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course_grader.files import is_plain_file, walk
from course_grader.marking.master import Master
from course_grader.marking.matching import Submitted
from course_grader.marking.repair import Repaired, repair
from course_grader.sandbox import MB, Limits

ASK_AGAIN = "Ask for the file again"


class Unmarkable(BaseException):
    """Work that gets no mark, rather than a 0. No test can catch this."""

    def __init__(self, cause: str, next_step: str) -> None:
        super().__init__(f"{cause}, so it was not marked. {next_step}")


class Unreadable(Exception):
    pass


@dataclass
class Intake:
    notebooks: dict[str, list[Submitted]] = field(default_factory=dict)
    unreadable: dict[str, str] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)  # data and helpers, by relative name


def take_in(folder: Path, skip: list[str], limits: Limits) -> Intake:
    found, size = Intake(), 0
    try:
        for count, path in enumerate(walk(folder, skip)):
            name = str(path.relative_to(folder))
            size += path.lstat().st_size
            if size > limits.submission_mb * MB or count >= limits.files // 2:
                limit = f"{limits.submission_mb} MB or {limits.files // 2} files"
                raise Unmarkable(
                    f"The submission is larger than {limit}",
                    "Ask for just the notebook, with its outputs cleared",
                )
            if not is_plain_file(path):
                found.unreadable[name] = "is a link or a special file, which is never opened"
            elif ".ipynb" in path.name.lower() or path.suffix.lower() == ".json":
                _add_notebook(found, name, path, limits)
            else:
                path.open("rb").close()
                found.files[name] = path
    except (PermissionError, NotADirectoryError) as error:
        cause = f"`{Path(error.filename).name}` cannot be opened ({error.strerror})"
        raise Unmarkable(cause, "Put that right") from None
    return found


def _add_notebook(found: Intake, name: str, path: Path, limits: Limits) -> None:
    try:
        found.notebooks[name] = read_notebook(path.read_bytes(), limits)
    except Unreadable as cause:
        if ".ipynb" in path.name.lower():
            found.unreadable[name] = str(cause)
        else:
            found.files[name] = path


def read_notebook(content: bytes, limits: Limits) -> list[Submitted]:
    """Only what marking needs, so that metadata from any editor or version does no harm."""
    if not content.strip():
        raise Unreadable("is empty")
    try:
        cells = json.loads(content, strict=False)["cells"]
        if len(cells) > limits.cells:
            raise Unreadable(f"has more than {limits.cells:,} cells")
        read = [_read_cell(cell) for cell in cells]
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise Unreadable("is not a notebook file") from None
        rest = error.doc[error.pos :].rstrip()
        ended = error.msg.startswith("Unterminated") or not rest.endswith("}")
        raise Unreadable(f"is {'cut off' if ended else 'damaged'} at line {error.lineno}") from None
    except UnicodeDecodeError:
        raise Unreadable("is cut off, or is not a notebook file") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable("is not a notebook in Jupyter's format 4") from None
    if sum(len(cell.source) for cell in read) > limits.source_characters:
        raise Unreadable(f"has more than {limits.source_characters:,} characters in its cells")
    return read


def _read_cell(cell: dict[str, Any]) -> Submitted:
    def table(owner: dict[str, Any], key: str) -> dict[str, Any]:
        return value if isinstance(value := owner.get(key), dict) else {}

    grading, attachments = table(table(cell, "metadata"), "nbgrader"), table(cell, "attachments")
    return Submitted(
        kind=str(cell.get("cell_type")),
        source="".join(cell.get("source") or "").replace("\r\n", "\n"),
        id=str(cell.get("id", "")),
        grade_id=str(grading.get("grade_id", "")),
        is_test=bool(grading.get("grade")) and not grading.get("solution"),
        attachments={
            name: {kind: "".join(data) for kind, data in bundle.items() if kind[:6] == "image/"}
            for name, bundle in attachments.items()
        },
    )


def choose(found: Intake, master: Master) -> Repaired:
    """The one attempt at this notebook."""
    expected = f"{master.name}.ipynb"
    order = sorted(found.notebooks, key=lambda name: name != expected)
    repaired = {name: repair(master, found.notebooks[name]) for name in order}
    copies = {name: copy for name, copy in repaired.items() if copy.recognized}
    attempts: dict[str, Repaired] = {}
    for name, copy in sorted(copies.items(), key=lambda item: -len(item[1].work)):
        # An earlier save, or the untouched original, holds nothing that the fuller copy lacks.
        if not any(copy.work.items() <= kept.work.items() for kept in attempts.values()):
            attempts[name] = copy
    if len(attempts) > 1:
        raise Unmarkable(
            f"It holds different attempts ({', '.join(f'`{name}`' for name in attempts)})",
            "Ask which one counts and move the others out of the submission",
        )
    # A damaged notebook may be the real attempt, unless the work is where it should be.
    doubtful = [name for name in found.unreadable if ".ipynb" in name.lower()]
    if doubtful and not (expected in attempts and attempts[expected].work):
        raise Unmarkable(f"`{doubtful[0]}` {found.unreadable[doubtful[0]]}", ASK_AGAIN)
    if not attempts:
        cause = f"`{order[0]}` is not this assignment" if order else "It holds no notebook"
        raise Unmarkable(cause, f"Ask for `{expected}`")
    [(name, attempt)] = attempts.items()
    if name != expected or len(copies) > 1:
        attempt.notes.insert(0, f"The work was found in `{name}`.")
    attempt.notes += [f"`{name}` {cause}." for name, cause in found.unreadable.items()]
    return attempt

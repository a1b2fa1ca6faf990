"""Times `import` and `export`, start-up included."""

import base64
import json
import random
import shutil
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

import nbformat

from benchmarks.classes import timed
from benchmarks.tables import row, table
from tests import lms_files as lms
from tests.courses import Folder, answer, hidden, tiny_cells

DUE = datetime(2027, 1, 15, 23, 59)


def make_course(root: Path) -> Folder:
    """As many graded cells as a real lesson, but quick to grade."""
    cells = tiny_cells()
    for n in range(10):
        cells += [answer(f"q{n}", f"q{n} = {n}"), hidden(f"q{n}", f"assert q{n} == {n}", 1)]
    folder = Folder.tiny(root, cells)
    folder.run("build")
    folder.run("timezone", "America/Toronto")
    folder.run("due", "tiny", DUE, "--late", "10%/day")
    return folder


def make_download(folder: Folder, size: int) -> None:
    """Moodle's, in which each notebook has about 300 kB of pictures and one in ten is late."""
    notebook, rng = folder.notebook(**{f"q{n}": f"q{n} = {n}" for n in range(10)}), random.Random(0)
    notebook.cells[1].outputs = [nbformat.v4.new_output("display_data", {"image/png": "PICTURE"})]
    text = json.dumps(notebook, indent=1)
    people = [lms.Enrolled(n, f"s{n:04}", "Student", f"No{n}") for n in range(1, size + 1)]
    pictures = (base64.b64encode(rng.randbytes(220_000)).decode() for _ in people)
    names = (lms.moodle_name(person, "tiny.ipynb") for person in people)
    files = zip(names, (text.replace("PICTURE", picture) for picture in pictures), strict=True)
    lms.write_zip(folder.root / "in.zip", files)
    times = {p: DUE + timedelta(hours=5 if p.number % 10 == 0 else -5) for p in people}
    lms.write_csv(folder.root / "in.csv", lms.moodle_rows(times, "100.00"))


def measure(folder: Folder) -> dict[str, float]:
    def seconds(*arguments: str, status: int = 0) -> float:
        return timed(folder, "knn-course", *arguments, status=status).seconds

    bring = "import", "tiny", "in.zip", "--roster", "in.csv"
    times = {"`import`": seconds(*bring), "`import`, again": seconds(*bring)}
    folder.grade()
    # The status is 1 because no one has marked the written answer.
    times["`export --roster`"] = seconds("export", "tiny", "--roster", "in.csv", status=1)
    times["`export`, plain table"] = seconds("export", "tiny", status=1)
    times["`due`, with a new policy"] = seconds("due", "tiny", "--late", "20%")
    return times


def main(sizes: list[int]) -> None:
    columns = []
    with tempfile.TemporaryDirectory() as scratch:
        built = make_course(Path(scratch, "built"))
        for size in sizes:
            folder = Folder(shutil.copytree(built.root, Path(scratch, "class")))
            make_download(folder, size)
            columns.append(measure(folder))
            shutil.rmtree(folder.root)
    table("Command", *(f"{size:,} students" for size in sizes))
    for work in columns[0]:
        row(work, *(f"{column[work]:.1f} s" for column in columns))

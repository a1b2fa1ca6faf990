"""Times each visible self-check, on right and wrong answers, in a real kernel."""

import json
import statistics

import nbclient
import nbformat

from benchmarks.classes import row, table
from course_grader.building.release import load_masters
from course_grader.course import Course
from course_grader.simulate import sample_answers, solutions
from tests.courses import ASSIGNMENTS, ROOT

SETUP = "import time\ntimes = []"
TIMED = (
    "start = time.perf_counter()\ncheck({!r})\ntimes.append(1000 * (time.perf_counter() - start))"
)


def main() -> None:
    table("Self-checks", "Answers", "Median", "Worst")
    for assignment in ASSIGNMENTS:
        [master] = load_masters(Course.open(ROOT), assignment)
        model, sources = solutions(master), [SETUP]
        sources += [cell.source for cell in master.cells if cell.is_code and cell.role == "lesson"]
        sources += [model[cell.name] for cell in master.cells if cell.role == "answer"]
        for sample in sample_answers(assignment):
            sources += [sample["code"], TIMED.format(sample["exercise"]), model[sample["exercise"]]]
        cells = [nbformat.v4.new_code_cell(source) for source in [*sources, "print(times)"]]
        notebook = nbclient.execute(nbformat.v4.new_notebook(cells=cells), allow_errors=True)
        times = json.loads(notebook.cells[-1].outputs[0].text)
        row(assignment, len(times), f"{statistics.median(times):.1f} ms", f"{max(times):.1f} ms")
    print()

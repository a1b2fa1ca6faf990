"""Times each visible self-check, on right and wrong answers, in a real kernel."""

import json
import statistics

import nbclient
import nbformat

from benchmarks.tables import row, table
from course_grader.building.release import load_masters
from course_grader.course import Course
from course_grader.simulate import sample_answers, solutions
from tests.courses import ASSIGNMENTS, ROOT

SETUP = """
import time
times = []

def timed_check(name):
    "Record the check's milliseconds, and how many of them the answer itself took."
    answer, inside = globals()[name], []

    def timed(*arguments):
        start = time.perf_counter()
        try:
            return answer(*arguments)
        finally:
            inside.append(time.perf_counter() - start)

    globals()[name], start = timed, time.perf_counter()
    check(name)
    times.append([1000 * (time.perf_counter() - start), 1000 * sum(inside)])
"""


def main() -> None:
    table("Self-checks", "Answers", "Median", "Worst", "Worst, less the answer's own time")
    for assignment in ASSIGNMENTS:
        [master] = load_masters(Course.open(ROOT), assignment)
        model, sources = solutions(master), [SETUP]
        sources += [cell.source for cell in master.cells if cell.is_code and cell.role == "lesson"]
        sources += [model[cell.name] for cell in master.cells if cell.role == "answer"]
        for sample in sample_answers(assignment):
            name = sample["exercise"]
            sources += [sample["code"], f"timed_check({name!r})", model[name]]
        cells = [nbformat.v4.new_code_cell(source) for source in [*sources, "print(times)"]]
        notebook = nbclient.execute(nbformat.v4.new_notebook(cells=cells), allow_errors=True)
        times = json.loads(notebook.cells[-1].outputs[0].text)
        whole, ours = [total for total, _ in times], [total - own for total, own in times]
        figures = statistics.median(whole), max(whole), max(ours)
        row(assignment, len(times), *(f"{figure:.1f} ms" for figure in figures))

"""Times each notebook's first cell, beside importing the libraries that it uses."""

import ast
import subprocess
import sys
from pathlib import Path

import nbformat

from benchmarks.tables import row, table
from tests.courses import ASSIGNMENTS, ROOT, Folder


def last_line(program: str) -> str:
    output = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    return output.splitlines()[-1]


def seconds(code: str) -> float:
    """Time code in a new process that has loaded only what a kernel has."""
    before = "import ipykernel.ipkernel, time\nstarted = time.perf_counter()"
    return float(last_line(f"{before}\n{code}\nprint(time.perf_counter() - started)"))


def library_imports(cell: str) -> str:
    """Return the imports of libraries made by a cell and the course_lab modules that it loads."""
    listing = "[m.__file__ for n, m in sys.modules.items() if n.startswith('course_lab')]"
    files = ast.literal_eval(last_line(f"{cell}\nimport sys\nprint({listing})"))
    statements = [
        ast.unparse(node)
        for source in [cell, *(Path(file).read_text() for file in files)]
        for node in ast.parse(source).body
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    ours = ("from .", "from course_lab", "import course_lab", "from __future__")
    return "\n".join(line for line in statements if not line.startswith(ours))


def compare(assignment: str) -> None:
    notebook = Folder(ROOT, assignment).path("source")
    cell = next(c.source for c in nbformat.read(notebook, 4).cells if c.cell_type == "code")
    libraries = library_imports(cell)
    pairs = [(seconds(cell), seconds(libraries)) for _ in range(3)]
    ours, stock = map(min, zip(*pairs, strict=True))
    row(assignment, f"{ours:.2f} s", f"{stock:.2f} s", f"{ours / stock:.2f}")


def main() -> None:
    table("Notebook", "First cell", "Its libraries alone", "Ratio")
    for assignment in ASSIGNMENTS:
        compare(assignment)

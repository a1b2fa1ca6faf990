"""Time the explorers and each notebook's first cell: python -m benchmarks.explorers"""

import ast
import pickle
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import ipywidgets
import nbformat
from IPython.display import display
from jupyter_client.manager import run_kernel

from course_lab.explorers import Scene
from course_lab.widgets import Panel
from tests.browser import driving
from tests.explorers import every_explorer, moves, own_table, takes_a_table

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(ROOT.glob("source/*/*.ipynb"))


def timed(widget: Any, position: int) -> float:
    start = time.perf_counter()
    widget.index = position
    return 1000 * (time.perf_counter() - start)


def our_moves(scene: Scene) -> list[float]:
    panel = Panel(scene)
    return [timed(panel.controls[name], position) for name, position in moves(scene, most=30)]


def interact_moves(scene: Scene) -> list[float]:
    """Time `interact` showing a new figure of the same content at each move.

    The new figure is unpickled, which is quicker than plotting it, so the baseline is if anything
    too fast.
    """

    def draw(**values: Any) -> None:
        print(scene.move(**values))
        display(pickle.loads(figure))

    for artist in scene.moving:
        artist.set_animated(False)
    figure = pickle.dumps(scene.figure)
    sliders = {
        name: ipywidgets.SelectionSlider(options=control.values, value=control.start)
        for name, control in scene.controls.items()
    }
    ipywidgets.interactive(draw, **sliders)
    times = []
    for name, position in moves(scene, most=5):
        scene.set(**{name: scene.controls[name].values[position]})
        figure = pickle.dumps(scene.figure)
        times.append(timed(sliders[name], position))
    return times


def explorer_rows() -> list[str]:
    """Runs inside a kernel, so that sending each picture is timed too."""
    rows = []
    for name, explorer in every_explorer().items():
        ours = our_moves(explorer.scene())
        median, stock = statistics.median(ours), statistics.median(interact_moves(explorer.scene()))
        large = "takes no table"
        if takes_a_table(explorer):
            times = our_moves(explorer.scene(own_table(5000)))
            large = f"{statistics.median(times):.1f} / {max(times):.1f} ms"
        rows.append(
            f"| `{name.split('.')[0]}.{explorer.__name__}` | {median:.1f} / {max(ours):.1f} ms "
            f"| {stock:.0f} ms | {stock / median:.1f} | {large} |"
        )
    return rows


def in_a_kernel() -> list[str]:
    def raise_errors(message: dict[str, Any]) -> None:
        if message["msg_type"] == "error":
            raise RuntimeError("\n".join(message["content"]["traceback"]))

    kernel: Any
    with run_kernel(cwd=str(ROOT), stderr=subprocess.DEVNULL) as kernel:
        reply = kernel.execute_interactive(
            "%matplotlib inline\nfrom benchmarks.explorers import explorer_rows\n"
            "rows = explorer_rows()",
            user_expressions={"rows": "rows"},
            output_hook=raise_errors,
        )
    return ast.literal_eval(reply["content"]["user_expressions"]["rows"]["data"]["text/plain"])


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


def first_cell_row(notebook: Path) -> str:
    cell = next(c.source for c in nbformat.read(notebook, 4).cells if c.cell_type == "code")
    libraries = library_imports(cell)
    pairs = [(seconds(cell), seconds(libraries)) for _ in range(3)]
    ours, stock = map(min, zip(*pairs, strict=True))
    return f"| `{notebook.stem}` | {ours:.2f} s | {stock:.2f} s | {ours / stock:.2f} |"


STOPWATCH = """image => {
    window.delays = []
    document.addEventListener("mousemove", event => { window.moved = event.timeStamp }, true)
    image.addEventListener("load", () =>
        requestAnimationFrame(() => delays.push(performance.now() - moved)))
}"""


def browser_row() -> str:
    """Drag the first lesson's first slider, and time each step from mouse event to new picture."""
    with (
        tempfile.TemporaryDirectory() as home,
        driving.jupyterlab(Path(home)) as jupyterlab,
        driving.chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        jupyterlab.open(page, jupyterlab.hand_out(NOTEBOOKS[0]))
        driving.run_all(page)
        explorer = driving.explorers(page).first
        drag = driving.grab(page, explorer.locator(".noUi-target").first)
        explorer.locator("img").evaluate(STOPWATCH)
        for step in range(1, 21):
            drag(0.2 + step / 26)
            page.wait_for_function("step => delays.length >= step", arg=step)
            page.wait_for_timeout(100)
        delays = page.evaluate("delays")
    return (
        f"| k in `{NOTEBOOKS[0].stem}` | {statistics.median(delays):.0f} / {max(delays):.0f} ms |"
    )


def table(headings: list[str], rows: list[str]) -> None:
    print(f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *rows, "", sep="\n")


def main() -> None:
    table(
        ["Explorer", "A move, median / worst", "`interact`, median", "Times faster", "5,000 rows"],
        in_a_kernel(),
    )
    table(
        ["Notebook", "First cell", "Its libraries alone", "Ratio"],
        [first_cell_row(notebook) for notebook in NOTEBOOKS],
    )
    table(["Slider in Chromium", "Drag to new picture, median / worst"], [browser_row()])


if __name__ == "__main__":
    main()

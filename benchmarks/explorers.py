"""Times each explorer's slider moves in a real kernel, beside `interact`."""

import ast
import pickle
import statistics
import subprocess
import time
from typing import Any

import ipywidgets
from IPython.display import display
from jupyter_client.manager import run_kernel

from benchmarks.tables import median_and_worst, row, table
from course_lab.explorers import Scene
from course_lab.widgets import Panel
from tests.courses import ROOT
from tests.explorers import every_explorer, moves, own_table, takes_a_table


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


def explorer_rows() -> list[list[str]]:
    """Runs inside a kernel, so that sending each picture is timed too."""
    rows = []
    for name, explorer in every_explorer().items():
        ours = our_moves(explorer.scene())
        median, stock = statistics.median(ours), statistics.median(interact_moves(explorer.scene()))
        large = "takes no table"
        if takes_a_table(explorer):
            large = median_and_worst(our_moves(explorer.scene(own_table(5000))))
        title, small = f"{name.split('.')[0]}.{explorer.__name__}", median_and_worst(ours)
        rows.append([title, small, f"{stock:.0f} ms", f"{stock / median:.1f}", large])
    return rows


def in_a_kernel() -> list[list[str]]:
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


def main() -> None:
    table("Explorer", "Median / worst", "`interact`, median", "Times faster", "5,000 rows")
    for cells in in_a_kernel():
        row(*cells)

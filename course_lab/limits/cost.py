"""Time three ways of searching a table, as it gets longer and as it gets wider."""

import timeit
from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from sklearn.neighbors import KDTree

from .. import style
from ..pictures import picture

Search = Callable[[np.ndarray, np.ndarray], float]

ROWS, COLUMNS = (200, 600, 2_000, 6_000, 20_000), (2, 5, 20, 50, 200)
USUAL_ROWS, USUAL_COLUMNS = 2_000, 2


def _best_of_three(work: Callable[[], object]) -> float:
    """Return the milliseconds taken by the try that other programs disturbed least."""
    return 1000 * min(timeit.repeat(work, number=1, repeat=3))


def _milliseconds(by_loop: Search, by_numpy: Search, rows: int, columns: int) -> list[float]:
    """Return the time that one query takes by loop, by NumPy and by a tree that is ready built."""
    rng = np.random.default_rng(0)
    X, queries = rng.random((rows, columns)), rng.random((30, columns))
    tree = KDTree(X, metric="chebyshev")
    return [
        _best_of_three(lambda: by_loop(X, queries[0])),
        _best_of_three(lambda: by_numpy(X, queries[0])),
        # One query is so quick that we would time little but the checks on its arguments.
        _best_of_three(lambda: tree.query(queries)) / len(queries),
    ]


@picture
def plot_timings(by_loop: Search, by_numpy: Search) -> tuple[Figure, str]:
    """Time the two functions and a tree on random tables, and draw the result."""
    figure = style.new_figure(height=3.4)
    longer, wider = figure.subplots(1, 2, sharey=True)
    longer.set(title=f"More rows, with d = {USUAL_COLUMNS}", xlabel="Rows, n")
    wider.set(title=f"More columns, with n = {USUAL_ROWS:,}", xlabel="Columns, d")
    for axes, sizes, shapes in [
        (longer, ROWS, [(n, USUAL_COLUMNS) for n in ROWS]),
        (wider, COLUMNS, [(USUAL_ROWS, d) for d in COLUMNS]),
    ]:
        times = np.array([_milliseconds(by_loop, by_numpy, *shape) for shape in shapes])
        for number, name in enumerate(["loop", "vectorized", "tree"]):
            style.class_marks(axes, number, sizes, times[:, number], label=name)
            axes.lines[-1].set_linestyle("-")
        axes.set(xscale="log", yscale="log")
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.yaxis.set_major_formatter("{x:,g}")
        axes.minorticks_off()
        axes.grid(axis="y")
    longer.set_ylabel("Time for one query (milliseconds)")
    style.legend(figure, list(longer.lines))
    return figure, (
        "The time that a loop, vectorized code and a tree take for one query, "
        "against the number of rows and against the number of columns."
    )

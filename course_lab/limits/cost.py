"""Count and time three ways of searching a table, as it gets longer and as it gets wider.

Two rows are as far apart here as their largest gap in any column. That takes the same n x d work
as L2, which the lesson leaves for the student to write.
"""

import timeit
from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from sklearn.neighbors import KDTree

from .. import style
from ..pictures import picture

ROWS, COLUMNS = (200, 600, 2_000, 6_000, 20_000), (2, 5, 20, 50, 200)
USUAL_ROWS, USUAL_COLUMNS = 2_000, 2
QUERIES = 20


def by_loop(X: np.ndarray, query: np.ndarray) -> float:
    """Return the distance to the closest row, working out one gap at a time."""
    return min(max(abs(a - b) for a, b in zip(row, query, strict=True)) for row in X)


def by_numpy(X: np.ndarray, queries: np.ndarray) -> list[float]:
    """Return each query's distance to its closest row, working out a table of gaps at once."""
    # Asking the system for fresh memory at each step can take ten times as long as the arithmetic.
    gaps = np.empty_like(X)
    return [np.abs(np.subtract(X, q, out=gaps), out=gaps).max(axis=1).min() for q in queries]


def random_search(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray, KDTree]:
    """Return a random table, some queries, and a tree built on the table."""
    X, queries = np.split(np.random.RandomState(0).rand(rows + QUERIES, columns), [rows])
    return X, queries, KDTree(X, metric="chebyshev")


def rows_measured(rows: int, columns: int) -> float:
    """Return how many rows a tree must measure for an average query.

    Those are the rows in every box that comes as close to the query as its nearest row does.
    """
    _, queries, tree = random_search(rows, columns)
    _, _, boxes, (low, high) = tree.get_arrays()
    sizes = (boxes["idx_end"] - boxes["idx_start"]) * boxes["is_leaf"]
    to_boxes = np.maximum(low - queries[:, None], queries[:, None] - high).max(axis=2)
    return float(((to_boxes <= tree.query(queries)[0]) @ sizes).mean())


def _best_of_three(work: Callable[[], object]) -> float:
    """Return the milliseconds taken by the try that other programs disturbed least."""
    return 1000 * min(timeit.repeat(work, number=1, repeat=3))


def _milliseconds(rows: int, columns: int) -> list[float]:
    """Return the time that one query takes by loop, by NumPy and by a tree that is ready built."""
    X, queries, tree = random_search(rows, columns)
    return [
        _best_of_three(lambda: by_loop(X, queries[0])),
        _best_of_three(lambda: by_numpy(X, queries)) / QUERIES,
        _best_of_three(lambda: tree.query(queries)) / QUERIES,
    ]


@picture
def plot_search_costs() -> tuple[Figure, str]:
    """Draw the rows that each search measures for one query, and below that the time it takes."""
    figure = style.new_figure(height=5.2)
    counted, timed = figure.subplots(2, 2, sharex="col", sharey="row")
    counted[0].set(title=f"More rows, with d = {USUAL_COLUMNS}", ylabel="Rows measured")
    counted[1].set(title=f"More columns, with n = {USUAL_ROWS:,}")
    timed[0].set(xlabel="Rows, n", ylabel="Time (milliseconds)")
    timed[1].set(xlabel="Columns, d")
    for side, sizes, shapes in [
        (0, ROWS, [(n, USUAL_COLUMNS) for n in ROWS]),
        (1, COLUMNS, [(USUAL_ROWS, d) for d in COLUMNS]),
    ]:
        counts = np.array([[n, n, rows_measured(n, d)] for n, d in shapes])
        times = np.array([_milliseconds(*shape) for shape in shapes])
        for axes, costs in [(counted[side], counts), (timed[side], times)]:
            # Shrinking markers keep all three in sight where they coincide.
            for number, (name, size) in enumerate([("loop", 12), ("vectorized", 9), ("tree", 5)]):
                style.class_marks(axes, number, sizes, costs[:, number], ms=size, label=name)
                axes.lines[-1].set_linestyle("-")
            axes.set(xscale="log", yscale="log")
            axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
            axes.yaxis.set_major_formatter("{x:,g}")
            axes.minorticks_off()
            axes.grid(axis="y")
    counted[0].set_ylim(10, 2 * max(ROWS))
    style.legend(figure, list(timed[0].lines))
    return figure, (
        "The rows measured and the time taken for one query by a loop, vectorized code and a tree. "
        "The first two measure every row. The tree measures few, until there are many columns."
    )

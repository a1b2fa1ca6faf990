"""The look that every picture in the course shares."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
BLUE, RED, GREEN, PINK, SKY, GOLD = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#56B4E9", "#F5B800"
INK, GREY = "#222222", "#888888"
COLOURS = (BLUE, RED, GREEN, PINK, SKY, GOLD, INK)
CLASSES = ((BLUE, "o"), (RED, "^"), (GREEN, "s"), (PINK, "D"), (SKY, "v"))

# Pictures are drawn with half as many pixels again as the page gives them, so they stay crisp.
DPI, SCREEN_DPI = 144, 96

RC: dict[Any, Any] = {
    # A white card of its own keeps a picture legible in JupyterLab's dark theme.
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.labelcolor": INK,
    "text.color": INK,
    "font.size": 9.5,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.4,
    "figure.constrained_layout.w_pad": 0.1,
    "figure.constrained_layout.h_pad": 0.08,
    # A dollar sign in a student's column name is a dollar sign.
    "text.parse_math": False,
}


def new_figure(width: float = 7.2, height: float = 3.8) -> Figure:
    """Return a figure, sized in inches, that pyplot neither shows nor keeps alive."""
    return Figure((width, height), dpi=DPI, layout="constrained")


def class_marks(
    axes: Axes, number: int, x: ArrayLike = (), y: ArrayLike = (), **look: Any
) -> Line2D:
    """Draw points in the colour and shape of class `number`."""
    colour, shape = CLASSES[number]
    look = {"ms": 6.5, "mec": "white", "mew": 0.5, "color": colour, **look}
    return axes.plot(x, y, shape, **look)[0]


def star(axes: Axes, x: ArrayLike = (), y: ArrayLike = (), **look: Any) -> Line2D:
    """Draw the gold star that marks a new case."""
    look = {"ms": 17, "color": GOLD, "mec": INK, "mew": 0.9, "zorder": 5, **look}
    return axes.plot(x, y, "*", **look)[0]


def halos(axes: Axes, x: ArrayLike = (), y: ArrayLike = (), **look: Any) -> Line2D:
    """Draw the outlines that pick out the neighbours."""
    look = {"ms": 12, "mfc": "none", "mec": INK, "mew": 1, "zorder": 4, **look}
    return axes.plot(x, y, "o", **look)[0]


def legend(figure: Figure, handles: Sequence[Any] | None = None) -> None:
    """Put the key in a row above the axes, where it hides no data."""
    figure.legend(handles=handles, loc="outside upper center", ncols=5, markerscale=0.9)

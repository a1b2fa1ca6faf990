"""Turn a figure into a small PNG, and show it with its alt text."""

import base64
import functools
import html
import io
import itertools
import os
from collections.abc import Callable
from typing import Any, ParamSpec

import matplotlib
import numpy as np
from IPython import get_ipython
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

from . import style
from .tables import Unusable

P = ParamSpec("P")


def in_live_notebook() -> bool:
    """Say whether someone is there to move a slider, as nobody is in Validate or grading."""
    return hasattr(get_ipython(), "kernel") and not os.environ.get("NBGRADER_EXECUTION")


@functools.cache
def _palette() -> Image.Image:
    """Return the course's colours, their tints and their blends, as a PNG palette."""
    colours = np.array([to_rgb(colour) for colour in style.COLOURS])
    tints = [1 - share * (1 - colours) for share in np.linspace(0.07, 1, 20)]
    blends = [
        1 - strength * (1 - (share * a + (1 - share) * b))
        for a, b in itertools.combinations(colours, 2)
        for share, strength in [(0.25, 1), (0.5, 1), (0.75, 1), (0.5, 0.5), (0.5, 0.2)]
    ]
    image = Image.new("P", (1, 1))
    image.putpalette((255 * np.vstack([[1, 1, 1], *tints, *blends])).round().astype("u1").tobytes())
    return image


def encode(canvas: FigureCanvasAgg, effort: int = 1) -> bytes:
    """Return the canvas as a PNG. A fixed palette halves the bytes and quarters the time."""
    pixels = Image.frombuffer("RGBA", canvas.get_width_height(), np.asarray(canvas.buffer_rgba()))
    image = pixels.convert("RGB").quantize(palette=_palette(), dither=Image.Dither.NONE)
    file = io.BytesIO()
    image.save(file, "png", compress_level=effort)
    return file.getvalue()


def screen_width(figure: Figure) -> int:
    """Return how many pixels wide the figure should be on the page."""
    return round(figure.get_figwidth() * style.SCREEN_DPI)


def show_still(canvas: FigureCanvasAgg, alt: str, also: dict[str, Any] | None = None) -> None:
    """Display what is on the canvas. A front end that understands `also` shows that instead."""
    png = base64.b64encode(encode(canvas, effort=9)).decode()
    width = screen_width(canvas.figure)
    forms = {"image/png": png, "text/plain": alt, **(also or {})}
    if in_live_notebook() and not also:
        # JupyterLab ignores a PNG's alt text, and keeps an <img>'s.
        forms["text/html"] = (
            f'<img src="data:image/png;base64,{png}" width="{width}" alt="{html.escape(alt)}">'
        )
    display(forms, metadata={"image/png": {"width": width, "alt": alt}}, raw=True)


def say(words: str) -> None:
    """Display a plain sentence."""
    display({"text/plain": words, "text/html": f"<p>{html.escape(words)}</p>"}, raw=True)


def picture(draw: Callable[P, tuple[Figure, str]]) -> Callable[P, None]:
    """Make a function that returns a figure and its alt text into one line for a notebook."""

    @functools.wraps(draw)
    def show(*args: P.args, **kwargs: P.kwargs) -> None:
        with matplotlib.rc_context(style.RC):
            try:
                figure, alt = draw(*args, **kwargs)
            except Unusable as problem:
                say(str(problem))
                return
            canvas = FigureCanvasAgg(figure)
            canvas.draw()
        show_still(canvas, alt)

    return show

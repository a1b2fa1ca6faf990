"""A scene is a picture, some controls, and a sentence on what the picture shows now."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from . import pictures


@dataclass
class Control:
    """A choice among `values`, each shown to the student as `text` formats it."""

    label: str
    values: Sequence[Any]
    start: Any
    text: str = "{}"


class Slider(Control):
    """A control that is dragged."""


class Switch(Control):
    """A control that is a row of buttons."""


@dataclass
class Scene:
    """A figure in which only the `moving` artists ever change.

    `move` takes each control's value by name, updates those artists, and returns the sentence.
    """

    figure: Figure
    controls: dict[str, Control]
    moving: Sequence[Artist]
    move: Callable[..., str]
    alt: str

    def __post_init__(self) -> None:
        self.values = {name: control.start for name, control in self.controls.items()}
        self.moving = sorted(self.moving, key=lambda artist: artist.get_zorder())
        for artist in self.moving:
            artist.set(animated=True, in_layout=False)
        self.canvas = FigureCanvasAgg(self.figure)
        self.canvas.draw()
        self._background = self.canvas.copy_from_bbox(self.figure.bbox)
        self.set()

    def set(self, **values: Any) -> str:
        """Change some controls, repaint what moves, and return the sentence."""
        self.values.update(values)
        self.words = self.move(**self.values)
        self.canvas.restore_region(self._background)
        for artist in self.moving:
            self.figure.draw_artist(artist)
        return self.words

    def png(self) -> bytes:
        """Return the picture as it is now."""
        return pictures.encode(self.canvas)

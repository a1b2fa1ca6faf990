"""What a lesson needs to make an explorer: one line in a notebook that shows a scene."""

import functools
import gc
from collections.abc import Callable
from typing import Any

import matplotlib

from . import pictures, style
from .scenes import Control, Scene, Slider, Switch
from .tables import Unusable

__all__ = ["Control", "Explorer", "Scene", "Slider", "Switch"]

# The libraries just loaded will never be garbage. Searching them for it takes a tenth of a second,
# which would now and then stall a slider or a self-check.
gc.freeze()


class Explorer:
    """Decorates a function that returns a Scene, so that calling it shows the scene."""

    def __init__(self, make: Callable[..., Scene]) -> None:
        self.make = make
        functools.update_wrapper(self, make)

    def scene(self, *args: Any, **kwargs: Any) -> Scene:
        """Return the scene without showing it."""
        with matplotlib.rc_context(style.RC):
            return self.make(*args, **kwargs)

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            scene = self.scene(*args, **kwargs)
        except Unusable as problem:
            pictures.say(str(problem))
            return
        if pictures.in_live_notebook():
            from . import widgets  # Grading never needs ipywidgets, which is slow to import.

            widgets.show(scene)
        else:
            pictures.show_still(scene.canvas, scene.alt)
            pictures.say(scene.words)

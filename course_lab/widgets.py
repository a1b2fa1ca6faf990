"""Show a scene with working controls."""

import html
from typing import Any

import ipywidgets
import traitlets
from IPython import get_ipython

from . import pictures, style
from .scenes import Control, Scene, Slider


class _Image(ipywidgets.Image):
    # The widget has no alt text, so screen readers are given its tooltip, which the front end
    # sets only on a widget that has an empty description.
    description = traitlets.Unicode("").tag(sync=True)


def _widget(control: Control) -> Any:
    shared = {
        "options": [control.text.format(value) for value in control.values],
        "index": list(control.values).index(control.start),
    }
    if isinstance(control, Slider):
        return ipywidgets.SelectionSlider(
            **shared, readout=False, layout={"width": "auto"}, style={"handle_color": style.SKY}
        )
    return ipywidgets.ToggleButtons(
        **shared, layout={"grid_area": "auto / span 2"}, style={"button_width": "auto"}
    )


class Panel:
    """A scene's controls, picture and sentence, as widgets.

    The browser sends a control's next value only once the kernel has dealt with the last one,
    so a quick drag skips frames and never queues them.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.controls = {name: _widget(control) for name, control in scene.controls.items()}
        self.image = _Image(tooltip=scene.alt, layout={"width": "100%", "margin": "6px 0"})
        # Room for three lines keeps the page still when the sentence grows.
        self.words = ipywidgets.HTML(layout={"min_height": "4.8em"})
        # A slider's own readout invites typing, and then ignores what was typed.
        self.readouts = {
            name: ipywidgets.Label()
            for name, control in scene.controls.items()
            if isinstance(control, Slider)
        }
        rows = []
        for name, widget in self.controls.items():
            widget.observe(self._moved, "index")
            rows += [ipywidgets.Label(scene.controls[name].label), widget]
            if name in self.readouts:
                rows.append(self.readouts[name])
        columns = {"grid_template_columns": "max-content 1fr 6em", "grid_gap": "0 12px"}
        grid = ipywidgets.GridBox(rows, layout=columns)
        self.box = ipywidgets.VBox(
            [grid, self.image, self.words],
            layout={"max_width": f"{pictures.screen_width(scene.figure)}px"},
        )
        self._send()

    def _moved(self, _change: Any) -> None:
        controls = self.scene.controls
        self.scene.set(
            **{name: controls[name].values[w.index] for name, w in self.controls.items()}
        )
        self._send()

    def _send(self) -> None:
        for name, readout in self.readouts.items():
            readout.value = self.controls[name].value
        self.image.value = self.scene.png()
        self.words.value = f'<div style="line-height: 1.5">{html.escape(self.scene.words)}</div>'


def close(widget: Any) -> None:
    """Close a widget and its parts, all of which ipywidgets would otherwise keep for ever."""
    parts = [getattr(widget, name) for name in ("layout", "style") if hasattr(widget, name)]
    for part in [*getattr(widget, "children", ()), *parts]:
        close(part)
    widget.close()


_shown: list[tuple[str, str, Panel]] = []


def show(scene: Scene) -> None:
    """Display the scene, and close what an earlier run of this cell displayed."""
    request = get_ipython().kernel.get_parent()
    cell = request["metadata"].get("cellId") or request["content"].get("code", "")
    run = request["header"]["msg_id"]
    for entry in [entry for entry in _shown if entry[0] == cell and entry[1] != run]:
        _shown.remove(entry)
        close(entry[2].box)
    panel = Panel(scene)
    _shown.append((cell, run, panel))
    view = {**panel.box._repr_mimebundle_(), "text/plain": scene.words}
    pictures.show_still(scene.canvas, f"{scene.alt} {scene.words}", also=view)

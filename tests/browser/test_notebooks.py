"""Every released notebook runs in JupyterLab, and every control changes its picture."""

import re
import time
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import driving
from tests.explorers import every_explorer

ROOT = Path(__file__).parents[2]
ASSIGNMENTS = sorted(path.stem for path in ROOT.glob("source/*/*.ipynb"))
TROUBLE = '.jp-OutputArea-output[data-mime-type$="stderr"], [data-mime-type$="jupyter.error"]'
TWO_EXPLORERS = "from course_lab import neighbours as lab\n" + "lab.explore_neighbours()\n" * 2


def becomes(page, explorer, picture, same, failure):
    deadline = time.monotonic() + driving.PATIENCE
    while (driving.pixels(explorer) == picture) != same:
        assert time.monotonic() < deadline, failure
        page.wait_for_timeout(50)


def work_every_control(page, explorer):
    """Change each control and put it back. The picture must follow, both ways."""
    start = driving.pixels(explorer)
    for slider in explorer.locator(".noUi-target").all():
        assert slider.bounding_box()["width"] > 200, "a slider is out of its column"
        handle = slider.locator(".noUi-handle")
        now, most = (float(handle.get_attribute(f"aria-value{end}")) for end in ("now", "max"))
        drag = driving.grab(page, slider)
        drag(1 if now < most / 2 else 0, steps=8)
        # The button is still down, so this is a redraw during the drag.
        becomes(page, explorer, start, False, "a slider left the picture as it was")
        drag(now / most, steps=8)
        page.mouse.up()
        becomes(page, explorer, start, True, "the picture did not follow a slider back")
    for switch in explorer.locator(".widget-toggle-buttons").all():
        chosen = switch.locator(".mod-active").element_handle()
        for button in switch.locator("button:not(.mod-active)").element_handles():
            button.click()
            becomes(page, explorer, start, False, "a switch left the picture as it was")
            chosen.click()
            becomes(page, explorer, start, True, "the picture did not follow a switch back")


def run(page, jupyterlab, notebook):
    jupyterlab.open(page, jupyterlab.hand_out(notebook))
    driving.run_all(page)
    assert page.locator(TROUBLE).all_inner_texts() == []


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_a_released_notebook_runs_and_every_control_redraws(page, jupyterlab, assignment):
    notebook = ROOT / "release" / assignment / f"{assignment}.ipynb"
    code = [cell.source for cell in nbformat.read(notebook, 4).cells if cell.cell_type == "code"]
    names = "|".join(explorer.__name__ for explorer in every_explorer().values())
    calls = re.findall(rf"^lab\.(?:{names})\(", "\n".join(code), re.MULTILINE)
    assert len(calls) >= 2

    run(page, jupyterlab, notebook)

    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(f"[{len(code)}]:")
    expect(driving.explorers(page)).to_have_count(len(calls))
    for image in page.locator(".jp-OutputArea-output img").all():
        expect(image).to_have_accessible_name(re.compile(".{30}"))
    for explorer in driving.explorers(page).all():
        work_every_control(page, explorer)
        expect(explorer.locator(".widget-html-content")).to_have_text(re.compile(".{30}"))
    assert page.locator(TROUBLE).count() == 0


def notebook_of(folder, *cells):
    kernel = {"name": "python3", "display_name": "Python 3"}
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    path = folder / "trial.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


def test_running_a_cell_again_leaves_no_widget_or_figure_behind(page, jupyterlab, tmp_path):
    census = (
        "import gc, ipywidgets, matplotlib.figure\ngc.collect()\n"
        "kinds = [type(thing) for thing in gc.get_objects()]\n"
        "counted = ipywidgets.Widget, matplotlib.figure.Figure\n"
        "[sum(issubclass(kind, base) for kind in kinds) for base in counted]"
    )
    run(page, jupyterlab, notebook_of(tmp_path, TWO_EXPLORERS, census))
    counts = page.locator(".jp-OutputArea-executeResult .jp-OutputArea-output")
    first = counts.inner_text()
    assert first.strip().endswith(", 2]")

    driving.run_all(page)

    expect(page.locator(".jp-InputPrompt").nth(1)).to_have_text("[4]:")
    assert counts.inner_text() == first
    expect(driving.explorers(page)).to_have_count(2)
    work_every_control(page, driving.explorers(page).first)


def test_arrow_keys_step_a_slider_and_its_readout_takes_no_typing(page, jupyterlab, tmp_path):
    run(page, jupyterlab, notebook_of(tmp_path, TWO_EXPLORERS))
    explorer = driving.explorers(page).first
    readout = explorer.locator(".widget-slider + .widget-label").first
    expect(readout).to_have_text("7")
    expect(explorer.locator("[contenteditable=true]:visible, input:visible")).to_have_count(0)

    explorer.locator(".noUi-handle").first.click()
    for key, k in [("ArrowRight", 8), ("ArrowRight", 9), ("ArrowLeft", 8)]:
        page.keyboard.press(key)
        expect(readout).to_have_text(str(k))
        expect(explorer).to_contain_text(f"The {k} nearest")


def test_a_drag_skips_frames_when_the_kernel_cannot_keep_up(page, jupyterlab, tmp_path):
    """The kernel is held in the drag's first frame, and on release must go straight to the last."""
    gate, frames = tmp_path / "gate", tmp_path / "frames"
    held = f"""
import pathlib, time
from course_lab import neighbours as lab, widgets
scene = lab.explore_neighbours.scene()
move = scene.move
def held(**values):
    with open({str(frames)!r}, "a") as file:
        print(values["k"], file=file)
    while not pathlib.Path({str(gate)!r}).exists():
        time.sleep(0.01)
    return move(**values)
scene.move = held
widgets.show(scene)
"""
    run(page, jupyterlab, notebook_of(tmp_path, held))
    explorer = driving.explorers(page)

    driving.grab(page, explorer.locator(".noUi-target").first)(1, steps=40)
    page.mouse.up()
    gate.touch()

    expect(explorer).to_contain_text("The 60 nearest")
    assert len(frames.read_text().split()) == 2

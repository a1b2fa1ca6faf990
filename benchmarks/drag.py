"""Drags the first lesson's first slider in Chromium, timing each mouse event to its picture."""

import tempfile
from pathlib import Path

from benchmarks.tables import median_and_worst, row, table
from tests.browser import driving
from tests.courses import ASSIGNMENTS, ROOT, Folder

STOPWATCH = """image => {
    window.delays = []
    document.addEventListener("mousemove", event => { window.moved = event.timeStamp }, true)
    image.addEventListener("load", () =>
        requestAnimationFrame(() => delays.push(performance.now() - moved)))
}"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        driving.jupyterlab(Path(home)) as jupyterlab,
        driving.chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        jupyterlab.open(page, jupyterlab.hand_out(Folder(ROOT, ASSIGNMENTS[0]).path("source")))
        driving.run_all(page)
        explorer = driving.explorers(page).first
        drag = driving.grab(page, explorer.locator(".noUi-target").first)
        explorer.locator("img").evaluate(STOPWATCH)
        for step in range(1, 21):
            drag(0.2 + step / 26)
            page.wait_for_function("step => delays.length >= step", arg=step)
            page.wait_for_timeout(100)
        delays = page.evaluate("delays")
    table("Slider in Chromium", "Drag to new picture, median / worst")
    row(f"k in {ASSIGNMENTS[0]}", median_and_worst(delays))

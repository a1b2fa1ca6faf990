"""Start Chromium and a real JupyterLab on loopback, and work a notebook as a student does."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import course_lab

PATIENCE = 180  # seconds: a busy machine makes these tests slow, and must not make them fail
BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Cells that are out of sight would otherwise be missing from the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@contextlib.contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        raise RuntimeError(f"Install Chromium: none of {', '.join(BROWSERS)} is on PATH.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        with contextlib.closing(browser):
            yield browser


class JupyterLab:
    """A running server whose files are in `root`."""

    def __init__(self, root, url, token):
        self.root, self.url, self.token = root, url, token

    def hand_out(self, notebook):
        """Copy a notebook to a folder of its own with course_lab beside it, as a release has."""
        folder = Path(tempfile.mkdtemp(dir=self.root))
        shutil.copytree(course_lab.__path__[0], folder / "course_lab")
        return Path(shutil.copy(notebook, folder))

    def open(self, page, notebook):
        page.set_default_timeout(PATIENCE * 1000)
        path = notebook.relative_to(self.root).as_posix()
        page.goto(f"{self.url}lab/tree/{path}?reset&token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )


@contextlib.contextmanager
def jupyterlab(home):
    """Run JupyterLab with all its files under `home`, untouched by the user's own settings."""
    folders = ["CONFIG", "DATA", "RUNTIME"]
    environment = {
        **os.environ,
        **{f"JUPYTER_{name}_DIR": str(home / name.lower()) for name in folders},
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_TOKEN": secrets.token_hex(16),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
    }
    for plugin, values in SETTINGS.items():
        file = home / f"config/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    root, log = home / "files", home / "server.log"
    root.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly"]
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=root, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while not any(home.glob("runtime/jpserver-*-open.html")):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
            time.sleep(0.1)
        about = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())
        yield JupyterLab(root, about["url"], about["token"])
    finally:
        server.terminate()
        server.wait()


def command(page, name, **arguments):
    """Run one of JupyterLab's menu commands, and wait for it to finish."""
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    expect(page.get_by_text("Loading widget...")).to_have_count(0)


def explorers(page):
    return page.locator(".jp-OutputArea-output .widget-vbox:has(> img.widget-image)")


def pixels(explorer):
    """Return the picture that the browser has decoded and is showing, once there is one."""
    return explorer.locator("img").evaluate(
        """async image => {
            while (!image.complete || !image.naturalWidth) await new Promise(requestAnimationFrame)
            const canvas = document.createElement("canvas")
            canvas.width = image.naturalWidth
            canvas.height = image.naturalHeight
            canvas.getContext("2d").drawImage(image, 0, 0)
            return canvas.toDataURL()
        }"""
    )


def grab(page, slider):
    """Press the mouse on a slider's handle, and return a function that drags it along, 0 to 1."""
    slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
    slider.locator(".noUi-handle").hover()
    page.mouse.down()
    box = slider.bounding_box()

    def drag(share, steps=1):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=steps)

    return drag

"""The distribution as an instructor gets it: a wheel, installed outside the checkout."""

import os
import subprocess
import sys

from tests.courses import ROOT, SCRIPTS

NOBODY = 65534
NOT_ACTIVATED = {"PATH": os.defpath, "PYTHONPATH": "", "VIRTUAL_ENV": ""}


def runs_as_nobody(python):
    check = [python, "-c", "import sys; assert sys.version_info >= (3, 11)"]
    try:
        return subprocess.run(check, user=NOBODY, group=NOBODY, extra_groups=[]).returncode == 0
    except OSError:
        return False


def shared_python():
    """This Python, unless it lies in root's home and the system has one that everyone can run."""
    own = os.path.realpath(sys.executable)
    return next(filter(runs_as_nobody, [own, "/usr/bin/python3"]), own)


def install(folder):
    def uv(*arguments):
        subprocess.run([SCRIPTS / "uv", "--quiet", *arguments], check=True, cwd=folder)

    uv("build", "--out-dir", "dist", ROOT)  # by way of the source archive
    uv("venv", "--python", shared_python(), "env")
    [wheel] = folder.glob("dist/*.whl")
    pins = ROOT / "requirements.txt"
    uv("pip", "install", "--compile-bytecode", "--python", "env", "--constraint", pins, wheel)
    return folder / "env" / "bin"

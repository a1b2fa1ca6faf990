"""Starts and stops the warm process."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from course_grader.sandbox import Limits

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
ENVIRONMENT = ONE_THREAD | {
    "NBGRADER_EXECUTION": "autograde",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "JOBLIB_MULTIPROCESSING": "0",  # n_jobs=-1 then works without new processes
    "MALLOC_ARENA_MAX": "2",  # or each thread would reserve 64 MB of the memory limit
    "PYTHONHASHSEED": "0",  # a tie broken by a set's order falls the same way every time
    "PYTHONBREAKPOINT": "0",
    "PYTHONUTF8": "1",
    "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
}
# What the libraries need in order to start. Nothing else is passed on: it might be a token.
INHERITED = re.compile(r"HOME|LD_LIBRARY_PATH|MPLCONFIGDIR|PYTHONPATH|(OPENBLAS|MKL|NVPL)_\w+")


@dataclass(frozen=True)
class Sandbox:
    """Where a warm process listens, and where its forks keep their files."""

    folder: Path
    limits: Limits

    @property
    def address(self) -> str:
        return str(self.folder / "socket")

    @property
    def work(self) -> Path:
        return self.folder / "work"

    @property
    def log(self) -> Path:
        return self.folder / "log"


def furnish(folder: Path, files: dict[str, Path]) -> None:
    """Make `folder` hold copies of these files, by their relative names, and nothing else."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)


@contextmanager
def warm_process(limits: Limits, files: dict[str, Path], **plan: Any) -> Iterator[Sandbox]:
    """Returns at once: the first request for a fork waits until the process is ready."""
    with TemporaryDirectory(prefix="grade-", ignore_cleanup_errors=True) as temporary:
        sandbox = Sandbox(Path(temporary).resolve(), limits)
        sandbox.work.mkdir()
        furnish(sandbox.folder / "lesson", files)
        environment = {name: os.environ[name] for name in filter(INHERITED.fullmatch, os.environ)}
        environment |= ENVIRONMENT | {"IPYTHONDIR": temporary}
        with socket.socket(socket.AF_UNIX) as listener, sandbox.log.open("w") as log:
            listener.bind(sandbox.address)
            listener.listen(1024)
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.warm", str(listener.fileno())],
                pass_fds=[listener.fileno()],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                cwd=sandbox.folder / "lesson",
                env=environment,
                start_new_session=True,
                bufsize=0,
            )
        with process:
            try:
                assert process.stdin
                plan |= {"limits": asdict(limits), "work": str(sandbox.work)}
                process.stdin.write(json.dumps(plan).encode() + b"\n")
                yield sandbox
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)

"""The warm process: it has the libraries loaded and the lesson rehearsed, and forks on request.

A fork inherits all of its memory, so it is given only what students already have.
"""

import gc
import importlib.util
import json
import os
import resource
import select
import shutil
import signal
import socket
import sys
import traceback
from pathlib import Path
from typing import Any, NoReturn

import psutil

from course_grader.sandbox import MB, Limits
from course_grader.sandbox.replay import rehearse, seed
from course_grader.sandbox.serve import Server
from course_grader.sandbox.shell import Shell


class Hide:
    """An import hook that makes the instructor's packages as absent as they are for a student."""

    def __init__(self, packages: list[str]) -> None:
        self.packages = packages

    def find_spec(self, name: str, *_: Any) -> None:
        if name.partition(".")[0] in self.packages:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def limit_memory(extra_mb: int) -> None:
    """Let this process grow by so much. macOS has no such limit."""
    if sys.platform == "linux":
        size = psutil.Process().memory_info().vms + extra_mb * MB
        _lower(resource.RLIMIT_AS, size)


def _lower(kind: int, value: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    if ceiling == resource.RLIM_INFINITY or value < ceiling:
        resource.setrlimit(kind, (value, value))


class Warm:
    def __init__(self, plan: dict[str, Any]) -> None:
        self.limits = Limits(**plan["limits"])
        self.confinement = self._prepare_confinement(plan) if plan["confined"] else None
        sys.meta_path.insert(0, Hide(plan["private"]))
        self.shell = Shell.start(self.limits.printed_characters)
        # Last, so that a student's own helper.py is found and their numpy.py is not.
        sys.path[:] = [*(path for path in sys.path if path), ""]
        self.recordings = rehearse(self.shell, plan["cells"], set(plan["answers"]))
        gc.freeze()  # or each fork's collector would touch, and so copy, every page

    @staticmethod
    def _prepare_confinement(plan: dict[str, Any]) -> Any:
        try:
            if sys.platform != "linux":
                raise OSError("that needs Linux")
            from course_grader.sandbox.confine import Confinement

            specs = map(importlib.util.find_spec, plan["public"])
            public = [str(Path(spec.origin).parent) for spec in specs if spec and spec.origin]
            return Confinement(public, plan["private"], plan["secrets"], Path(plan["work"]))
        except Exception as error:
            sys.exit(
                f"Students' code cannot be confined on this system ({error}). Grade on Linux 5.13 "
                "or later, with Landlock enabled and libseccomp installed. Or pass --unconfined to "
                "`knn-course grade`, which lets their code do anything that you can."
            )

    def become_student(self, link: socket.socket) -> NoReturn:
        try:
            nothing = os.open(os.devnull, os.O_RDWR)
            os.dup2(nothing, 0)
            os.dup2(nothing, 1)
            server = Server(link, self.shell, self.recordings)
            [folder] = server.receive()
            os.chdir(folder)
            os.environ.update(HOME=folder, TMPDIR=folder)
            vars(sys.modules["tempfile"])["tempdir"] = folder
            sys.path_importer_cache.pop("", None)
            # The judge enforces the stated limits. These stop what is too quick for it to see.
            limit_memory(2 * self.limits.memory_mb)
            _lower(resource.RLIMIT_FSIZE, self.limits.disk_mb * MB + 1)
            _lower(resource.RLIMIT_CPU, int(2 * self.limits.total_seconds) + 10)
            _lower(resource.RLIMIT_NOFILE, 64)
            _lower(resource.RLIMIT_CORE, 0)
            if self.confinement:
                self.confinement.apply(Path(folder))
            os.dup2(nothing, 2)
            os.closerange(3, link.fileno())
            os.closerange(link.fileno() + 1, 256)
            seed()
            server.ask("ready", os.getpid())
        except BaseException:
            traceback.print_exc(file=sys.__stderr__)
        os._exit(1)


def main() -> None:
    listener = socket.socket(fileno=int(sys.argv[1]))
    plan = json.loads(sys.stdin.readline())
    lifeline, sys.stdin = sys.stdin, open(os.devnull)  # noqa: SIM115
    signal.alarm(int(10 * plan["limits"]["total_seconds"]) + 60)  # an endless lesson cell
    usual = gc.get_threshold()
    gc.set_threshold(100_000)  # loading libraries makes many objects, and little garbage
    warm = Warm(plan)
    gc.set_threshold(*usual)
    signal.alarm(0)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    # The grader holds the other end of standard input, so it closes however the grader ends.
    while lifeline not in select.select([listener, lifeline], [], [])[0]:
        link, _ = listener.accept()
        with link:
            if os.fork() == 0:
                listener.close()
                warm.become_student(link)
    shutil.rmtree(Path(plan["work"]).parent, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()

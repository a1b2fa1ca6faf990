"""The judge's hold on one student's process. Nothing that the process sends is trusted."""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from course_grader import CourseError
from course_grader.sandbox import MB, wire
from course_grader.sandbox.launch import Sandbox

TICK = 0.05
BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class Stopped(BaseException):
    """The process broke a limit and was ended. A test's `except Exception` does not hide this."""


class Crashed(Stopped):
    def __init__(self) -> None:
        super().__init__("it crashed Python")


class StudentProcess:
    def __init__(self, sandbox: Sandbox, folder: Path, charge: Callable[[float], None]) -> None:
        """`charge` is told of the seconds that the process uses."""
        self.limits, self.folder, self.charge = sandbox.limits, folder, charge
        self.link = socket.socket(socket.AF_UNIX)
        try:
            self.link.connect(sandbox.address)
            self.link.sendall(wire.frame([str(folder)]))
            size = int.from_bytes(self.link.recv(4, socket.MSG_WAITALL))
            _, pid = wire.unpack(self.link.recv(size, socket.MSG_WAITALL))
            self.process = psutil.Process(pid)
            self.memory_at_start = self.process.memory_info().vms
        except (OSError, ValueError, psutil.Error):
            self.link.close()
            said = sandbox.log.read_text(errors="replace").strip()[-2000:]
            raise CourseError(said or "The process that runs notebooks was ended.") from None
        self.link.settimeout(TICK)
        self.received = bytearray()
        self.cpu_seconds = self.step_seconds = 0.0
        self.next_look = time.monotonic() + TICK

    def close(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.link.close()

    def begin_step(self) -> None:
        self.step_seconds = 0.0

    def send(self, *message: Any) -> None:
        data = memoryview(wire.frame(list(message)))
        while data:
            data = data[self._watched(self.link.send, data) :]

    def receive(self) -> list[Any]:
        size = int.from_bytes(self._read(4))
        if size > wire.LARGEST:
            raise Crashed
        data = self._read(size)
        try:
            verb, *arguments = wire.unpack(data)
        except Exception:
            raise Stopped("it gave a result that cannot be read") from None
        if str(verb) == "memory":
            raise self._too_much_memory()
        return [str(verb), *arguments]

    def _read(self, size: int) -> bytes:
        while len(self.received) < size:
            self.received += self._watched(self.link.recv, 2**17)
        data = bytes(self.received[:size])
        del self.received[:size]
        return data

    def _watched(self, transfer: Callable[[Any], Any], argument: Any) -> Any:
        while True:
            try:
                if time.monotonic() >= self.next_look:
                    self._look(waited=False)
                if not (result := transfer(argument)):
                    raise Crashed
                return result
            except TimeoutError:
                self._look(waited=True)
            except ConnectionError:
                raise Crashed from None

    def _look(self, waited: bool) -> None:
        """Count time spent computing or sleeping, but not time spent waiting for a core or a disk.

        That is why a busy machine changes no mark.
        """
        self.next_look = time.monotonic() + TICK
        try:
            with self.process.oneshot():
                cpu, idle = sum(self.process.cpu_times()[:2]), self.process.status() not in BUSY
        except psutil.NoSuchProcess:
            raise Crashed from None
        spent = max(cpu - self.cpu_seconds, TICK * (waited and idle))
        self.cpu_seconds = cpu
        self.step_seconds += spent
        self.charge(spent)
        if self.step_seconds > self.limits.step_seconds:
            raise Stopped(
                f"it ran for more than {self.limits.step_seconds:g} seconds, "
                "which usually means a loop that never ends"
            )
        self.check_holdings(leeway=3)

    def check_holdings(self, leeway: int = 1) -> None:
        """Between steps the limits are exact, so that the step that broke one takes the blame."""
        try:
            grown = self.process.memory_info().vms - self.memory_at_start
            threads = self.process.num_threads()
        except psutil.NoSuchProcess:
            raise Crashed from None
        if threads > leeway * self.limits.threads:
            raise Stopped(f"it started more than {self.limits.threads} threads")
        if grown > leeway * self.limits.memory_mb * MB:
            raise self._too_much_memory()
        if self._folder_exceeds(leeway * self.limits.disk_mb * MB, leeway * self.limits.files):
            limit = f"{self.limits.disk_mb} MB or {self.limits.files} files"
            raise Stopped(f"its folder grew past {limit}")

    def _too_much_memory(self) -> Stopped:
        return Stopped(f"it needed more than {self.limits.memory_mb} MB of memory")

    def _folder_exceeds(self, size: int, count: int) -> bool:
        pending = [str(self.folder)]
        while pending and size >= 0 and count >= 0:
            try:
                with os.scandir(pending.pop()) as entries:
                    for entry in entries:
                        size, count = size - entry.stat(follow_symlinks=False).st_size, count - 1
                        if entry.is_dir(follow_symlinks=False):
                            pending.append(entry.path)
            except FileNotFoundError:
                continue
            except OSError:  # a folder made unreadable, or too deep, to hide what it holds
                return True
        return size < 0 or count < 0

"""The student's process: it runs cells, and answers the judge's questions about their results."""

import inspect
import os
import socket
from functools import partial
from typing import Any

from course_grader.sandbox import wire
from course_grader.sandbox.replay import Recording
from course_grader.sandbox.shell import Shell, notebook_lines


class Server:
    def __init__(self, link: socket.socket, shell: Shell, recordings: dict[int, Recording]) -> None:
        self.link, self.incoming = link, link.makefile("rb")
        self.shell, self.recordings = shell, recordings
        self.returned: list[Any] = []  # functions that the student's functions gave back

    def send(self, *message: Any) -> None:
        self.link.sendall(wire.frame(list(message)))

    def receive(self) -> Any:
        if not (size := int.from_bytes(self.incoming.read(4))):
            os._exit(0)
        return wire.unpack(self.incoming.read(size))

    def serve(self) -> Any:
        """Take requests until the judge answers a question of ours."""
        while True:
            verb, *arguments = self.receive()
            if verb == "return":
                return arguments[0]
            if verb == "raise":
                raise wire.rebuild_error(*arguments)
            try:
                self.send("done", getattr(self, verb)(*arguments))
            except MemoryError as error:
                error.__traceback__ = None  # frees what the failed call was holding
                self.shell.user_ns.clear()
                self.send("memory")
            except BaseException as error:
                self.send("raised", *wire.describe_error(error), notebook_lines(error)[-1:])

    def ask(self, *question: Any) -> Any:
        self.send(*question)
        return self.serve()

    def run(self, source: str, number: int | None, skip: list[int]) -> Any:
        recording = None if number is None else self.recordings.get(number)
        if recording and recording.replay(self.shell.user_ns):
            return recording.outputs
        if isinstance(error := self.shell.run(source, skip, partial(self.ask, "at")), MemoryError):
            raise error
        return self.shell.outputs

    def get(self, name: str) -> Any:
        if name not in self.shell.user_ns:
            return ["missing", None]
        value = self.shell.user_ns[name]
        return ["function", name] if callable(value) else ["value", value]

    def function(self, which: str | int) -> Any:
        return self.shell.user_ns[which] if isinstance(which, str) else self.returned[which]

    def parameters(self, which: str | int) -> list[str]:
        return list(inspect.signature(self.function(which)).parameters)

    def call(self, which: str | int, packed: bytes, loans: dict[str, wire.Callback]) -> Any:
        """The result, and the arguments too if the function changed them."""
        namespace, function = self.shell.user_ns, self.function(which)
        args, kwargs = wire.unpack(packed)
        own = {name: namespace[name] for name in loans if name in namespace}
        namespace.update({name: self.usable(loan) for name, loan in loans.items()})
        self.shell.capture(room=-1)
        try:
            result = function(
                *map(self.usable, args), **{key: self.usable(arg) for key, arg in kwargs.items()}
            )
            if callable(result):
                self.returned.append(result)
                reply = ["function", len(self.returned) - 1]
            else:
                reply = ["packed", wire.pack(result)]  # a generator runs now, with the loans
        finally:
            for name in loans:
                namespace.pop(name, None)
            namespace.update(own)
        after = wire.pack([args, kwargs])
        return [*reply, None if after == packed else after]

    def usable(self, value: Any) -> Any:
        if not isinstance(value, wire.Callback):
            return value
        return lambda *args, **kwargs: self.ask("callback", value.number, list(args), kwargs)

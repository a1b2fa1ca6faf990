"""An IPython shell that keeps each cell's outputs as a notebook would."""

import base64
import io
import sys
import traceback
from collections.abc import Callable, Collection
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from course_grader.sandbox import MB

Output = dict[str, Any]

KEPT_TYPES = ("text/plain", "text/html", "text/markdown", "text/latex", "image/png", "image/jpeg")
CUT_SHORT = "\n[The rest of this output was cut short.]\n"
# These come from being marked (no keyboard, network or home folder), not from a mistake. The
# cell ran on for the student, so it runs on here.
CIRCUMSTANCES = (OSError, EOFError, ImportError, SystemExit, KeyboardInterrupt, UsageError)


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, shell: "Shell", name: str) -> None:
        self.shell, self.name = shell, name

    def write(self, text: str) -> int:
        self.shell.print(self.name, text)
        return len(text)


class Publisher(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *_: Any, **__: Any) -> None:
        self.shell.show(data, metadata)

    def clear_output(self, wait: bool = False) -> None:
        self.shell.outputs.clear()


class LastValue(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        """A notebook draws its own prompts."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.show(format_dict, md_dict)

    def quiet(self) -> bool:
        return self.semicolon_at_end_of_expression(self.shell.source)


class Shell(InteractiveShell):
    printed_characters: int

    @classmethod
    def start(cls, printed_characters: int) -> "Shell":
        config = Config({"HistoryManager": {"enabled": False}})
        shell: Shell = cls.instance(
            config=config, display_pub_class=Publisher, displayhook_class=LastValue
        )
        shell.separate_out = shell.separate_out2 = ""
        shell.printed_characters = printed_characters
        return shell

    def capture(self, room: int) -> None:
        """Begin a new list of outputs, with `room` for so many printed characters."""
        self.outputs: list[Output] = []
        self.text_room, self.display_room = room, 100 * room
        sys.stdout, sys.stderr = Stream(self, "stdout"), Stream(self, "stderr")

    def run(
        self,
        source: str,
        skip: Collection[int] = (),
        announce: Callable[[int], object] = lambda number: None,
    ) -> BaseException | None:
        """Run a cell, less the statements in `skip`, and return its error."""
        self.capture(self.printed_characters)
        self.source, self.skip, self.announce = source, skip, announce
        self.statement, self.depth, self.lenient = -1, 0, False
        self.error: BaseException | None = None
        self.run_cell(source)
        return self.error

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        """IPython calls this for each statement, and stops the cell if it returns True."""
        if not self.depth:  # a cell magic runs statements within a statement
            self.statement += 1
            if self.statement in self.skip:
                self.lenient = True
                return False
            self.announce(self.statement)
        self.depth += 1
        try:
            if async_:
                await eval(code_obj, self.user_ns)
            else:
                exec(code_obj, self.user_ns)
        except BaseException as error:
            self.showtraceback()
            self.lenient |= isinstance(error, CIRCUMSTANCES)
            return not self.lenient or isinstance(error, MemoryError)
        finally:
            self.depth -= 1
        return False

    def print(self, name: str, text: str) -> None:
        if self.text_room < 0 or not text:
            return
        room, self.text_room = self.text_room, self.text_room - len(text)
        text = text if len(text) <= room else text[:room] + CUT_SHORT
        if self.outputs and self.outputs[-1].get("name") == name:
            self.outputs[-1]["text"] += text
        else:
            self.outputs.append({"output_type": "stream", "name": name, "text": text})

    def show(self, bundle: dict[str, Any], metadata: dict[str, Any] | None) -> None:
        data = {
            kind: base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)
            for kind, value in bundle.items()
            if kind in KEPT_TYPES
        }
        if len(data.get("text/plain", "")) > self.printed_characters:
            data["text/plain"] = data["text/plain"][: self.printed_characters] + CUT_SHORT
        self.display_room -= max(MB // 1000, sum(map(len, data.values())))
        if self.display_room >= 0:
            output = {"output_type": "display_data", "data": data, "metadata": metadata or {}}
            self.outputs.append(output)
        else:
            self.print("stdout", CUT_SHORT)
            self.text_room = -1

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Show only the lines that are in the notebook."""
        self.error = error = sys.exception() or RuntimeError()
        summary = "".join(traceback.format_exception_only(error)).rstrip()[-2000:]
        lines = [*notebook_lines(error), summary]
        name, text = type(error).__name__, str(error)[:500]
        self.outputs.append(
            {"output_type": "error", "ename": name, "evalue": text, "traceback": lines}
        )

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, cmd: str) -> None:
        print("[Shell commands are not run during marking.]")

    def getoutput(self, cmd: str, *_: Any, **__: Any) -> SList:
        self.system(cmd)
        return SList()

    def ask_exit(self) -> None:
        """`exit()` leaves the rest of the notebook to be marked."""

    def enable_gui(self, gui: str | None = None) -> None:
        """Figures need no event loop."""


def notebook_lines(error: BaseException) -> list[str]:
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if frame.filename.startswith("<ipython-input")]
    return [f"line {frame.lineno}: {(frame.line or '')[:200]}" for frame in ours[-5:]]

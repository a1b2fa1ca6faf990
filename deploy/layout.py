"""Where everything lies on the server, and how the set-up runs programs and writes files."""

import os
import pwd
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from deploy import SetupError

CHECKOUT = Path(__file__).resolve().parent.parent
COURSE_ID = "knn"


@dataclass(frozen=True)
class Site:
    """One installation. Its accounts and its service are named after its folder."""

    root: Path

    @property
    def name(self) -> str:
        return self.root.name

    @property
    def grader(self) -> str:
        return f"{self.name}-grader"

    @property
    def students(self) -> str:
        return f"{self.name}-students"

    @property
    def staff(self) -> str:
        return f"{self.name}-staff"

    @property
    def hub(self) -> Path:
        return self.root / "hub"

    @property
    def exchange(self) -> Path:
        return self.root / "exchange"

    @property
    def grader_home(self) -> Path:
        return self.root / "grader"

    @property
    def course(self) -> Path:
        return self.grader_home / "course"

    @property
    def student_env(self) -> Path:
        return self.root / "public" / "env"

    @property
    def grader_env(self) -> Path:
        return self.root / "private" / "env"

    def as_grader(self, program: str, *words: object, cwd: Path) -> None:
        """The course's configuration is code that staff can edit, so root never runs it."""
        account = pwd.getpwnam(self.grader)
        path = f"{self.grader_env}/bin:{os.defpath}"
        done = subprocess.run(
            [self.grader_env / "bin" / program, *map(str, words)],
            user=account.pw_uid,
            group=account.pw_gid,
            extra_groups=[],
            env={"HOME": account.pw_dir, "PATH": path, "LANG": "C.UTF-8"},
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        if done.returncode:
            raise SetupError(f"`{program} {words[0]}` failed as {self.grader}:\n{done.stdout}")


def run(*words: object, text: str = "") -> str:
    """Run a program as root, with `text` as its input, and return what it printed."""
    command = [str(word) for word in words]
    done = subprocess.run(command, input=text, cwd=CHECKOUT, capture_output=True, text=True)
    if done.returncode:
        raise SetupError(f"`{shlex.join(command)}` failed:\n{done.stdout}{done.stderr}".strip())
    return done.stdout


def make_folder(path: Path, mode: int, owner: str = "root", group: str = "root") -> None:
    run("install", "-d", "-m", f"{mode:05o}", "-o", owner, "-g", group, path)


def put(path: Path, text: str) -> None:
    """Replace a file in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)

"""Reading one entry of the inbound folder, which its owner may be changing as we read."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from fnmatch import fnmatch
from pathlib import Path

from course_grader.files import TIMESTAMP

MOST_FILES = 2000
DEEPEST = 20


class OddEntry(Exception):
    """Why an entry is not a submission."""


@contextmanager
def opened(name: str | Path, folder: int | None = None) -> Iterator[int]:
    """Open without following a link, or waiting on a pipe, that has just taken a file's place."""
    descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


class Entry:
    """What the kernel recorded about an entry. With `copy_to`, its files are copied there too.

    The time is the latest ctime of anything in the entry. Unlike a name or a modification time,
    no user can set it, and it moves with every edit, addition, removal and renaming.
    """

    def __init__(
        self, path: Path, ignore: Sequence[str], most_mb: int, copy_to: Path | None = None
    ) -> None:
        self.path = path
        self.left_out: list[str] = []
        self.finished = False
        self._ignore, self._most_mb, self._copy_to = ignore, most_mb, copy_to
        self._changed = 0.0
        self._count = self._bytes = 0
        if not stat.S_ISDIR(path.lstat().st_mode):
            raise OddEntry("it is a link or a file, not a folder")
        with opened(path) as folder:
            self.owner = os.fstat(folder).st_uid
            self._read_folder(folder, Path())

    @property
    def time(self) -> datetime:
        """In UTC and without a zone, as nbgrader keeps times."""
        return datetime.fromtimestamp(self._changed, UTC).replace(tzinfo=None)

    def _read_folder(self, folder: int, where: Path) -> None:
        if len(where.parts) > DEEPEST:
            raise OddEntry(f"its folders are nested more than {DEEPEST} deep")
        if self._copy_to:
            (self._copy_to / where).mkdir()
        with os.scandir(folder) as children:
            for child in children:
                self._count += 1
                if self._count > MOST_FILES:
                    raise OddEntry(f"it holds more than {MOST_FILES} files")
                self._read_child(folder, where / child.name)
        self._note(os.fstat(folder))

    def _read_child(self, folder: int, where: Path) -> None:
        seen = os.lstat(where.name, dir_fd=folder)
        self._note(seen)
        if where == Path(TIMESTAMP):
            # Submit writes it after the student's files. What it says is never read.
            self.finished = True
        elif any(fnmatch(where.name, pattern) for pattern in self._ignore):
            return
        elif not self._is_own(seen):
            self.left_out.append(str(where))
        else:
            with opened(where.name, folder) as child:
                status = os.fstat(child)
                if not (os.path.samestat(seen, status) and self._is_own(status)):
                    raise OddEntry("it changed while it was being read")
                if stat.S_ISDIR(status.st_mode):
                    self._read_folder(child, where)
                else:
                    self._read_file(child, where, status.st_size)

    def _read_file(self, file: int, where: Path, size: int) -> None:
        self._bytes += size
        if self._bytes > self._most_mb * 2**20:
            raise OddEntry(f"it is larger than {self._most_mb} MB")
        if self._copy_to:
            with open(file, "rb", closefd=False) as source:
                (self._copy_to / where).write_bytes(source.read(size))
        # After the copy, so that an edit made during it counts.
        self._note(os.fstat(file))

    def _is_own(self, status: os.stat_result) -> bool:
        """A folder, or an ordinary file with no second name, that the entry's owner owns."""
        plain = stat.S_ISREG(status.st_mode) and status.st_nlink == 1
        return status.st_uid == self.owner and (plain or stat.S_ISDIR(status.st_mode))

    def _note(self, status: os.stat_result) -> None:
        self._changed = max(self._changed, status.st_ctime)

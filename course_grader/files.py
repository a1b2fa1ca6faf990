"""Listing, fingerprinting and replacing files safely."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

# `nbgrader submit` adds these, and needs them to return feedback to the right submission.
TIMESTAMP = "timestamp.txt"
SECRET = "submission_secret.txt"

CLUTTER = frozenset({".ipynb_checkpoints", "__pycache__", "__MACOSX", ".git", ".DS_Store"})


def walk(folder: Path, skip: Iterable[str] = ()) -> Iterator[Path]:
    """Every entry under `folder` but its subfolders, in order. A link is listed, never followed."""
    skipped = CLUTTER.union(skip)
    pending = [folder]
    while pending:
        with os.scandir(pending.pop()) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                if entry.name in skipped or entry.name.startswith("._"):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    pending.append(Path(entry))
                else:
                    yield Path(entry)


def is_plain_file(path: Path) -> bool:
    return not path.is_symlink() and path.is_file()


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def folder_digest(folder: Path, skip: Iterable[str] = (), largest: int = 2**27) -> str:
    """Changes when a file's name or content does. Past `largest` bytes, only its size counts."""

    def content(path: Path) -> object:
        size = path.lstat().st_size
        if size > largest or not is_plain_file(path):
            return size
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    try:
        paths = [] if folder.is_symlink() else walk(folder, skip)
        return digest(*((str(path.relative_to(folder)), content(path)) for path in paths))
    except OSError as error:
        return digest(error.errno)


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a kill or a full disk never leaves half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

"""Reading a zip file that anyone may have written."""

import io
import stat
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from course_grader import CourseError
from course_grader.files import CLUTTER

MOST_FILES = 1000  # for one student
DAMAGE = BadZipFile, zlib.error, EOFError, UnicodeDecodeError, NotImplementedError


def open_zip(source: Path | BinaryIO, name: str) -> ZipFile:
    try:
        return ZipFile(source)
    except DAMAGE:
        raise CourseError(f"{name} is not a zip file, or is cut off") from None


def safe_entries(archive: ZipFile, refused: list[str]) -> Iterator[tuple[str, ZipInfo]]:
    """Each file and its path. Those unsafe to unpack are described in `refused` instead."""
    for info in archive.infolist():
        text = unicodedata.normalize("NFC", info.filename.replace("\\", "/"))
        if stat.S_IFMT(info.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            refused.append(f"{text} was refused: it is a link, not a file.")
        elif not text.endswith("/") and is_wanted(text, text, refused):
            yield str(PurePosixPath(text)), info


def is_wanted(path: str, entry: str, refused: list[str]) -> bool:
    """Whether `path` stays inside its folder, and is more than an editor's or a Mac's clutter."""
    parts = PurePosixPath(path).parts
    if not parts or ".." in parts or PureWindowsPath(path).anchor:
        refused.append(f"{entry} was refused: it leads outside the folder.")
        return False
    return not any(part in CLUTTER or part.startswith("._") for part in parts)


def read_files(archive: ZipFile, entries: dict[str, ZipInfo], largest_mb: int) -> dict[str, bytes]:
    """One student's files. Sizes are checked first, and no entry is read past its stated size."""
    if sum(info.file_size for info in entries.values()) > largest_mb * 2**20:
        raise CourseError(f"the files come to more than {largest_mb} MB")
    if len(entries) > MOST_FILES:
        raise CourseError(f"there are more than {MOST_FILES} files")
    files = {}
    for path, info in entries.items():
        # Python cannot bound the output of the other methods, and no LMS uses them.
        if info.flag_bits & 1 or info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise CourseError(f"{path} is encrypted, or compressed in an unusual way")
        try:
            with archive.open(info) as file:
                files[path] = file.read(info.file_size + 1)
        except (*DAMAGE, OSError):
            raise CourseError(f"{path} is damaged in the zip file") from None
    return files


def unwrap(files: dict[str, bytes], largest_mb: int, refused: list[str]) -> dict[str, bytes]:
    """Unpack a student's own zip file, if that is all there is to mark."""
    zips = [path for path in files if path.lower().endswith(".zip")]
    if len(zips) != 1 or any(path.lower().endswith(".ipynb") for path in files):
        return files
    with open_zip(io.BytesIO(files.pop(zips[0])), zips[0]) as archive:
        inside = read_files(archive, dict(safe_entries(archive, refused)), largest_mb)
    while len({path.partition("/")[:2] for path in inside}) == 1 and "/" in min(inside):
        inside = {path.partition("/")[2]: content for path, content in inside.items()}
    return files | inside

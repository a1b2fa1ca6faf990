"""CSV files as people and spreadsheets save them. Every cell stays the text that it was."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bs4 import UnicodeDammit

from course_grader import CourseError

LARGEST_MB = 20
SEPARATORS = ",;\t|"
HEADER_WITHIN = 30  # rows


def fold(text: str) -> str:
    """Text without case, accents, spaces or punctuation, for comparing titles and names."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]]  # none is empty, or shorter than the header
    separator: str = ","
    encoding: str = "utf-8-sig"  # for writing; Excel needs the mark to show accents
    skipped: int = 0  # rows of text above the header

    def column(self, *titles: str) -> int | None:
        """Where the first of `titles` that the table has is, however it is spelled."""
        folded = [fold(title) for title in self.header]
        return next((folded.index(fold(t)) for t in titles if fold(t) in folded), None)

    def values(self, *titles: str) -> list[str]:
        """That column's cells, trimmed; all empty if there is no such column."""
        at = self.column(*titles)
        return ["" if at is None else row[at].strip() for row in self.rows]

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows([self.header, *self.rows])
        return text.getvalue().encode(self.encoding)


def read_table(path: Path, is_header: Callable[[list[str]], object], wanted: str) -> Table:
    """Read from the first row that `is_header` accepts. `wanted` describes it, for an error."""
    if path.stat().st_size > LARGEST_MB * 2**20:
        raise CourseError(f"{path} is over {LARGEST_MB} MB, which is too large for a class list.")
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CourseError(f"{path} is a workbook or a zip file. Save the table as CSV.")
    if not content:
        raise CourseError(f"{path} is empty.")
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    found = []
    for separator in SEPARATORS:
        # Not strict, since the wrong separator breaks quoting.
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        try:
            top = zip(range(HEADER_WITHIN), reader, strict=False)
            header = next((row for _, row in top if is_header(row)), None)
        except csv.Error:
            continue
        if header:
            found.append((len(header), separator, header))
    if not found:
        raise CourseError(f"{path} has no header row with {wanted}.")
    _, separator, header = max(found, key=lambda reading: reading[0])
    rows = _rows(path, text, separator, header)
    start = rows.index(header)
    body = [row + [""] * (len(header) - len(row)) for row in rows[start + 1 :] if row != header]
    encoding = "utf-8" if text.encode() == content else "utf-8-sig"
    return Table(header, body, separator, encoding, skipped=start)


def _rows(path: Path, text: str, separator: str, header: list[str]) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    rows, in_body = [], False
    try:
        for row in reader:
            in_body = in_body or row == header
            if in_body and "".join(row[len(header) :]).strip():
                raise csv.Error(f"it has more cells than the header's {len(header)}")
            if "".join(row).strip():
                rows.append(row)
    except csv.Error as error:
        raise CourseError(
            f"{path}, line {reader.line_num}: {error}. Look for a missing or stray quotation mark."
        ) from None
    return rows


def new_table(header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> Table:
    """A table in which no text can run as a spreadsheet formula, and None is an empty cell."""

    def cell(value: str | float | None) -> str:
        if isinstance(value, str):
            return f"'{value}" if re.match(r"\s*[=+\-@]|[\t\r]", value) else value
        return "" if value is None else show_number(value)

    return Table([cell(title) for title in header], [[cell(v) for v in row] for row in rows])


def show_number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").removesuffix(".")

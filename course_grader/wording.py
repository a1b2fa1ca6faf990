"""Pieces of the messages that instructors read."""

from collections.abc import Collection


def some(names: Collection[str], shown: int = 10) -> str:
    more = len(names) - shown
    return ", ".join(sorted(names)[:shown]) + (f" and {more} more" if more > 0 else "")


def printable(line: str) -> str:
    """A file's name must not be able to move the cursor or start a line of its own."""
    return "".join(letter if letter.isprintable() else " " for letter in line)

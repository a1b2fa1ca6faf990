"""What `import` and `export` tell the instructor."""

from collections.abc import Collection

SHOWN = 20


def some(students: Collection[str]) -> str:
    more = len(students) - SHOWN
    return ", ".join(sorted(students)[:SHOWN]) + (f" and {more} more" if more > 0 else "")


def tell(summary: str, notes: list[str], problems: list[str]) -> bool:
    """Print it all, and return whether anything needs attention."""
    lines = [summary, *(f"  {note}" for note in notes)]
    if problems:
        lines += ["Needs attention:", *(f"  {problem}" for problem in problems)]
    for line in lines:
        # A file's name must not be able to move the cursor or start a line of its own.
        print("".join(letter if letter.isprintable() else " " for letter in line))
    return bool(problems)

"""What `import` and `export` tell the instructor."""

from course_grader.wording import printable


def tell(summary: str, notes: list[str], problems: list[str]) -> bool:
    """Print it all, and return whether anything needs attention."""
    lines = [summary, *(f"  {note}" for note in notes)]
    if problems:
        lines += ["Needs attention:", *(f"  {problem}" for problem in problems)]
    print("\n".join(map(printable, lines)))
    return bool(problems)

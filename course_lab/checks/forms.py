"""Read a quick check's answer. Nothing here knows which answer is right."""

import math
import re

from course_lab.checks.messages import NotRight
from course_lab.checks.values import one_line, plain, show, unwrap


def read_choice(answer: object, options: str) -> str:
    """The option's capital letter, from "B", "b", " B. " or "(b)"."""
    value = _given(answer)
    match = re.fullmatch(r"\W*(\w)\W*", value.upper()) if isinstance(value, str) else None
    if not match or match[1] not in options:
        letters = ", ".join(f'`"{letter}"`' for letter in sorted(options))
        raise NotRight(f"`{_shown(value)}` is not a choice. Give one letter, in quotes: {letters}.")
    return match[1]


def read_number(answer: object, decimals: int, between: tuple[float, float] | None = None) -> float:
    value = _given(answer)
    # Python reads 240,000 as the pair (240, 0).
    if (
        isinstance(answer, tuple)
        and isinstance(value, list)
        or isinstance(value, str)
        and "," in value
    ):
        raise NotRight("That is not one number. Remove any commas, and use a point for decimals.")
    try:
        number = math.nan if isinstance(value, bool) else float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        places = f", with at least {decimals} after the decimal point" if decimals else ""
        raise NotRight(f"`{_shown(value)}` is not one number. Give it in digits{places}.")
    if between and not between[0] <= number <= between[1]:
        low, high = between
        raise NotRight(f"`{number:.12g}` is out of range. Give a number from {low} to {high}.")
    return number


def _given(answer: object) -> object:
    value = unwrap(plain(answer))
    if value is None or value is ... or (isinstance(value, str) and not value.strip()):
        raise NotRight("Not attempted: replace `None` with your answer.", blank=True)
    return value


def _shown(value: object) -> str:
    return one_line(show(value), 80)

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


def read_number(answer: object, decimals: int) -> float:
    value = _given(answer)
    try:
        number = math.nan if isinstance(value, bool) else float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        places = f", with at least {decimals} after the decimal point" if decimals else ""
        raise NotRight(f"`{_shown(value)}` is not one number. Give it in digits{places}.")
    return number


def _given(answer: object) -> object:
    value = unwrap(plain(answer))
    if value is None or value is ... or (isinstance(value, str) and not value.strip()):
        raise NotRight("Not attempted: replace `None` with your answer.", blank=True)
    return value


def _shown(value: object) -> str:
    return one_line(show(value), 80)

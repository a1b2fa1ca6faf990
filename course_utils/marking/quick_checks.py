"""Hidden tests for quick checks. No message gives away the key."""

from collections.abc import Mapping

from course_lab.checks.forms import read_choice, read_number
from course_lab.checks.messages import NotRight
from course_lab.checks.values import show


def verify_choice(answer: object, key: str, why_not: Mapping[str, str], revisit: str = "") -> None:
    """Pass if `answer` is the letter `key`. `why_not` says why each other letter is wrong."""
    choice = read_choice(answer, key + "".join(why_not))
    if choice != key:
        raise NotRight(f"You chose {choice}. {why_not[choice]}", f"Chose {choice}", revisit)


def verify_number(
    answer: object,
    key: float,
    decimals: int,
    mistakes: Mapping[float, tuple[str, str]] | None = None,
    revisit: str = "",
) -> None:
    """Pass if `answer` is `key` to `decimals` places or better.

    `mistakes` maps a known wrong value to that mistake's name and an explanation.
    """
    number = read_number(answer, decimals)

    def is_within(value: float, units: float) -> bool:
        return abs(number - value) <= (units + 1e-6) * 10**-decimals

    if is_within(key, 0.5):
        return
    given = f"You answered `{show(number, 12).removesuffix('.0')}`."
    for value, (name, explanation) in (mistakes or {}).items():
        if is_within(value, 0.5):
            raise NotRight(f"{given} {explanation}", name, revisit)
    if is_within(key, 1) or any(number == round(key, places) for places in range(decimals)):
        advice = f"Keep every digit as you work, and give {decimals} after the decimal point."
        raise NotRight(f"{given} That is not precise enough. {advice}", "Too few digits", revisit)
    raise NotRight(f"{given} That is not right. Work it again, a step at a time.", "", revisit)

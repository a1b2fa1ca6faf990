"""Write the self-checks' examples.json: `python -m course_utils.marking.publish`.

Students get the visible inputs, and what the reference and each known mistake return on them.
They get no code.
"""

import json
import math
from typing import Any

import numpy as np

from course_lab.checks import examples
from course_lab.checks.exercises import EXERCISES
from course_lab.checks.values import is_open
from course_utils.marking import cases
from course_utils.marking.mistakes import suspects


def contents() -> str:
    advice: dict[str, int] = {}  # exercises share mistakes, so each text is stored once
    parts = []
    for name in EXERCISES:
        shown = cases.visible(name)
        mistakes = []
        for suspect in suspects(name):
            predicted = {i: _literal(suspect.predict(i)) for i in range(len(shown))}
            wrong = {i: x for i, x in predicted.items() if x != _literal(shown[i].expected)}
            telling = suspect.broad or any(not is_open(suspect.predict(i)) for i in wrong)
            if wrong and telling:
                text = advice.setdefault(suspect.advice, len(advice))
                mistakes.append([suspect.name, text, suspect.broad, wrong])
        listed = _lines(
            [[_literal(case.arguments), _literal(case.expected, True)] for case in shown]
        )
        parts.append(f'"{name}": {{"examples": {listed}, "mistakes": {_lines(mistakes)}}}')
    return "{\n" + ",\n".join([*parts, f'"advice": {_lines(list(advice))}']) + "\n}\n"


def _lines(items: list[Any]) -> str:
    return "[\n" + ",\n".join(json.dumps(item, separators=(",", ":")) for item in items) + "\n]"


def _literal(value: Any, as_set: bool = False) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, set):  # a set of one is shorter as its member
        options = sorted(map(_literal, value), key=repr)
        return {"any of": options} if as_set or len(options) != 1 else options[0]
    if isinstance(value, dict):
        return {"pairs": _literal(list(value.items()))}
    if isinstance(value, list | tuple):
        tied = all(isinstance(item, set) for item in value) and any(len(x) > 1 for x in value)
        return [_literal(item, tied) for item in value]
    if isinstance(value, float):
        # The last digits vary between machines.
        return float(f"{value:.11g}") if math.isfinite(value) else math.nan
    return "open" if value is ... else value


if __name__ == "__main__":
    examples.FILE.write_text(contents(), encoding="utf-8")

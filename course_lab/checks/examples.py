"""The self-checks' examples, with right and known-wrong results as plain numbers.

`python -m course_utils.marking.publish` writes examples.json; do not edit it by hand.
"""

import json
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from course_lab.checks.diagnosis import Suspect
from course_lab.checks.exercises import TABLES
from course_lab.checks.trials import Case

FILE = Path(__file__).with_name("examples.json")


@cache
def _stored() -> dict[str, Any]:
    def revive(item: dict[str, Any]) -> Any:
        match item:
            case {"any of": options}:
                return {tuple(x) if isinstance(x, list) else x for x in options}
            case {"pairs": pairs}:
                return dict(pairs)
        return item

    return json.loads(FILE.read_bytes(), object_hook=revive)


def cases(name: str) -> list[Case]:
    return [
        Case(
            tuple(np.array(x) if isinstance(x, list) else x for x in given),
            expected,
            name in TABLES,
        )
        for given, expected in _stored()[name]["examples"]
    ]


def suspects(name: str) -> list[Suspect]:
    stored = _stored()[name]

    def predict(results: dict[str, Any], position: int) -> Any:
        result = results.get(str(position), stored["examples"][position][1])
        return ... if result == "open" else result

    return [
        Suspect(mistake, _stored()["advice"][advice], partial(predict, results), broad)
        for mistake, advice, broad, results in stored["mistakes"]
    ]

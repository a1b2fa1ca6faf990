"""Find every lesson's explorers and work their controls, for tests and benchmarks."""

import importlib
import inspect
import pkgutil

import numpy as np
import pandas as pd

import course_lab
from course_lab.explorers import Explorer


def every_explorer():
    """Return {"module.name": explorer} for all of course_lab."""
    found = {}
    for module in pkgutil.walk_packages(course_lab.__path__, "course_lab."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, Explorer):
                home = value.__module__.removeprefix("course_lab.")
                found[f"{home}.{value.__name__}"] = value
    return found


def takes_a_table(explorer):
    return "table" in inspect.signature(explorer.make).parameters


def moves(scene, most=12):
    """Yield (control's name, position) from end to end of each control, then back to its start."""
    for name, control in scene.controls.items():
        start = list(control.values).index(control.start)
        spread = np.linspace(0, len(control.values) - 1, most).round().astype(int).tolist()
        for position in [*sorted(set(spread) - {start}), start]:
            yield name, position


def own_table(rows=60):
    """Return a simulated table such as a student might bring."""
    random = np.random.default_rng(5)
    ripe = random.permutation(rows) % 2
    return pd.DataFrame(
        {
            "width": random.normal(7 + ripe, 0.8),
            "mass": random.normal(150 + 20 * ripe, 25),
            "ripe": np.where(ripe, "yes", "no"),
        }
    )

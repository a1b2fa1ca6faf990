"""Runs the lesson once, so that each student's fork can take a cell's effects without the wait.

A cell is replayed only where running it would give the same result: it involves no answer, every
name that it reads is still the very object that it read then, and it changed nothing but names.
"""

import random
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import joblib
import numpy as np
import pandas as pd

from course_grader import names
from course_grader.files import folder_digest
from course_grader.sandbox.shell import Output, Shell

UNSET = object()


@dataclass
class Recording:
    read: dict[str, Any]
    made: dict[str, Any]
    outputs: list[Output]

    def replay(self, namespace: dict[str, Any]) -> bool:
        """Whether the recording fits this namespace, and so was applied to it."""
        if any(namespace.get(name, UNSET) is not value for name, value in self.read.items()):
            return False
        namespace.update(self.made)
        return True


def rehearse(shell: Shell, cells: list[str], answers: set[str]) -> dict[int, Recording]:
    """Recordings by cell number. The namespace is left as it was found."""
    namespace, fresh = shell.user_ns, dict(shell.user_ns)
    recordings, fingerprints = {}, {}
    seed()
    for number, source in enumerate(cells):
        if not (statements := names.parse(source)):
            continue
        before, world = dict(namespace), _world()
        failed = shell.run(source)
        if failed or names.mentioned(statements) & (answers | {"get_ipython"}) or _world() != world:
            continue
        bound = names.bound(statements)
        made = {
            name: value
            for name, value in namespace.items()
            if name in bound or (before.get(name, UNSET) is not value and name[0] != "_")
        }
        read = {name: before.get(name, UNSET) for name in names.needed(statements)}
        recordings[number] = Recording(read, made, shell.outputs)
        fingerprints[number] = _fingerprint(made)
    namespace.clear()
    namespace.update(fresh)
    # An object that a later cell changed is no longer what its own cell made.
    return {n: r for n, r in recordings.items() if _fingerprint(r.made) == fingerprints[n]}


def seed() -> None:
    """The same notebook gets the same marks every time, even if it draws random numbers."""
    random.seed(0)
    np.random.seed(0)


def _world() -> object:
    state = np.random.get_state(legacy=False)["state"]
    return random.getstate(), state["pos"], state["key"].tobytes(), folder_digest(Path.cwd())


def _fingerprint(made: dict[str, Any]) -> object:
    constant = (ModuleType, FunctionType, type)
    values = [value for value in made.values() if not isinstance(value, constant)]
    try:
        # Merely reading a table can rearrange its insides; a copy is always laid out alike.
        return joblib.hash([v.copy() if isinstance(v, pd.DataFrame) else v for v in values])
    except Exception:
        return object()  # what cannot be inspected is taken to have changed

"""The sample answers, and a way to mark one as if it stood in a notebook."""

import tomllib
from pathlib import Path

import numpy as np

import course_utils
from course_lab.checks.exercises import EXERCISES
from course_lab.checks.messages import NotRight

SAMPLES = [
    answer
    for path in sorted((Path(__file__).parents[2] / "samples").glob("*.toml"))
    for answer in tomllib.loads(path.read_text("utf-8"))["answer"]
]
RIGHT = [answer for answer in SAMPLES if answer["verdict"] == "right"]
WRONG = [answer for answer in SAMPLES if answer["verdict"] == "wrong"]
BLANK = "raise NotImplementedError()"


def label(answer):
    return f"{answer['exercise']}-{answer['mistake']}"


def notebook(*cells, before=None):
    """The names left by these cells, with right answers to the exercises before `before`."""
    earlier = EXERCISES[before].earlier if before else []
    names = {"np": np, **{name: getattr(course_utils, name) for name in earlier}}
    for cell in cells:
        exec(cell, names)
    return names


def define(name, body):
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    return f"def {name}({', '.join(EXERCISES[name].parameters)}):\n{lines}"


def verdict(name, names):
    """None for a pass, or else the failure."""
    try:
        assert course_utils.verify(name, names[name]) is None
    except NotRight as failure:
        return failure
    return None


def marked(name, body):
    return verdict(name, notebook(define(name, body), before=name))

"""The hidden tests accept right answers, catch wrong ones and name the mistake."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import course_utils
from course_lab.checks.exercises import EXERCISES
from course_utils.marking import cases
from tests.marking.answers import (
    BLANK,
    RIGHT,
    WRONG,
    define,
    label,
    marked,
    notebook,
    verdict,
)


@pytest.mark.parametrize("answer", RIGHT, ids=label)
def test_a_right_sample_passes_in_silence(answer, capsys):
    name = answer["exercise"]
    assert verdict(name, notebook(answer["code"], before=name)) is None
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("answer", WRONG, ids=label)
def test_a_wrong_sample_has_its_mistake_named(answer):
    name = answer["exercise"]
    failure = verdict(name, notebook(answer["code"], before=name))
    assert (failure.mistake, failure.blank) == (answer["mistake"], False)
    assert any(line.startswith(f"`{name}(") for line in failure.lines()[:2])


@pytest.mark.parametrize("name", EXERCISES)
def test_the_reference_passes_and_a_blank_or_a_memory_does_not(name):
    reference = getattr(course_utils, name)
    assert verdict(name, {name: reference}) is None
    assert marked(name, BLANK).blank
    assert marked(name, "pass").mistake == "Nothing returned"
    memory = {repr(case.arguments): reference(*case.arguments) for case in cases.visible(name)}
    failure = verdict(name, {name: lambda *arguments: memory[repr(arguments)]})
    assert failure.mistake == "Only the visible examples work"


@pytest.mark.parametrize("name", EXERCISES)
def test_every_input_keeps_to_the_rules(name):
    for arguments, *_ in cases.every(name):
        given = dict(zip(EXERCISES[name].parameters, arguments, strict=True))
        for value in map(np.asarray, arguments):
            assert value.size
            assert value.dtype.kind == "U" or value.dtype in (np.int64, np.float64)
        # The reference refuses NaN, a k out of range and scaling by a constant column.
        getattr(course_utils, name)(**given)
        if name == "best_threshold":
            assert min(given["miss_cost"], given["alarm_cost"]) > 0
        if name.startswith("fit_"):
            assert np.ptp(given["X_train"], axis=0).all()
        if name.endswith("predict") or "y_train" in given:
            assert len(set(arguments[1])) > 1


@pytest.mark.parametrize("container", [list, tuple, iter, pd.Series, pd.Index, pd.DataFrame])
def test_any_container_is_right(container):
    def answer(*arguments):
        return container(course_utils.nearest_neighbours(*arguments))

    assert verdict("nearest_neighbours", {"nearest_neighbours": answer}) is None


def test_warnings_and_stderr_cost_nothing_and_go_nowhere(capsys, recwarn, caplog):
    body = "import logging, sys, warnings\nwarnings.warn('a')\nlogging.warning('b')\n"
    assert (
        marked("l1_distance", body + "print(a, file=sys.stderr)\nreturn abs(a - b).sum()") is None
    )
    assert (capsys.readouterr().err, list(recwarn), caplog.text) == ("", [], "")


def test_a_message_gives_the_smallest_input_both_results_and_no_traceback():
    failure = marked("l2_distance", "return np.abs(a - b).sum()")
    assert failure._render_traceback_() == [*str(failure).splitlines(), "Revisit part 3."]
    assert str(failure).startswith(
        "`l2_distance(np.array([0, 0]), np.array([3, 4]))` returned `7`. It should return `5.0`.\n"
        "Likely mistake: L1 in place of L2."
    )


def test_results_that_look_alike_are_shown_in_full():
    failure = marked("l2_distance", "return np.float32(np.linalg.norm(a - b))")
    _, _, _, actual, _, expected, *_ = str(failure).split("`")
    assert float(actual) != float(expected)


def test_no_guess_is_made_when_nothing_fits():
    failure = marked("l2_distance", "return np.sin(a - b).sum()")
    assert failure.mistake == ""
    assert "Likely mistake" not in str(failure)
    assert "Hint: " in str(failure)


@pytest.mark.parametrize(
    ("cell", "mistake"),
    [
        ("def l2_distance(a): return 0", "Different parameters"),
        ("l2_distance = 5", "Function replaced by a value"),
        ("def l2_distance(a, b): return l2_distance(a, b)", "Function calls itself"),
        ("def l2_distance(a, b): return (a - b).sum", "Object in place of a value"),
        ("def l2_distance(a, b): return f'about {a - b}'", "Number returned as text"),
        ("def l2_distance(a, b): return np.linalg.norm(a - b) * 7", "Off by a constant factor"),
        ("def l2_distance(a, b): raise SystemExit", ""),
        ("def l2_distance(a, b): return np.nan", "Same result for every input"),
        ("def l2_distance(a, b): return 10**5000", "Same result for every input"),
        ("def l2_distance(a, b): x = []; x += [x, x]; return x", "Same result for every input"),
        (
            "def l2_distance(a, b, seen=[]): seen.extend(a - b); return np.linalg.norm(seen)",
            "Result differs from call to call",
        ),
    ],
)
def test_odd_answers_fail_with_a_message(cell, mistake):
    assert verdict("l2_distance", notebook(cell)).mistake == mistake


def test_a_result_that_equals_everything_fails():
    same = "class Same(float):\n    __eq__ = __le__ = __ge__ = lambda *_: True\n"
    assert verdict("l2_distance", notebook(same, define("l2_distance", "return Same()")))


def test_importing_either_package_loads_no_heavy_library():
    code = "import sys, course_lab, course_utils; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "pandas", "sklearn", "scipy", "course_grader"} & set(loaded)

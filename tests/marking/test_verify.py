"""The hidden tests accept right answers, catch wrong ones and name the mistake."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import course_utils
from course_lab.checks.exercises import EXERCISES
from course_lab.checks.messages import NotRight
from course_utils import verify_choice, verify_number
from course_utils.marking import cases, close_call
from tests.marking.answers import RIGHT, SAMPLES, WRONG, define, label, marked, notebook, verdict

BLANK = "raise NotImplementedError()"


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


NEAREST = define("nearest_neighbours", "return np.argsort([l2_distance(x, query) for x in X])[:k]")
PREDICT = define("knn_predict", "return majority_vote(y[nearest_neighbours(X, query, k)])")


@pytest.mark.parametrize("body", [BLANK, "return abs(a - b).sum()", "a -= b\nreturn a @ a"])
def test_one_mistake_costs_once(body, capsys):
    names = notebook(define("l2_distance", body), NEAREST, PREDICT, before="knn_predict")
    before = dict(names)
    assert verdict("knn_predict", names) is None
    assert "has a working `l2_distance` to call" in capsys.readouterr().out
    assert verdict("l2_distance", names)
    assert names == before


@pytest.mark.parametrize("parameters", ["table, point, n", "query, X, k", "k, table, X"])
def test_a_loan_answers_to_the_students_own_keywords(parameters):
    first, second, third = parameters.split(", ")
    order = ("X", "query", "k") if first == "query" else (first, second, third)
    call = "nearest_neighbours({2}=k, {1}=query, {0}=X)".format(*order)
    helper = f"def nearest_neighbours({parameters}): return [0]"
    answer = define("knn_regress", f"return y[{call}].mean()")
    assert verdict("knn_regress", notebook(helper, answer, before="knn_regress")) is None


@pytest.mark.parametrize("pairs", [1, 50])
def test_the_accuracies_lent_for_a_close_call_are_true(pairs):
    *data, ks = close_call.case(pairs).arguments
    true = [course_utils.validation_accuracy(*data, k) for k in ks]
    assert [close_call.accuracy(pairs, k) for k in ks] == true


SCORE = "validation_accuracy(X_train, y_train, X_val, y_val, k)"


@pytest.mark.parametrize(
    ("merit", "mistake"),
    [
        (f"round({SCORE}, 3)", "Accuracies rounded"),
        (f"round(100 * {SCORE}, 2)", "Accuracies rounded"),
        (f"round({SCORE} * len(y_val))", None),
        (
            "sum(validation_accuracy(X_train, y_train, [x], [y], k) for x, y in zip(X_val, y_val))",
            None,
        ),
    ],
)
def test_rounding_fails_only_where_it_can_change_the_choice(merit, mistake):
    failure = marked("choose_k", f"return max(ks, key=lambda k: {merit})")
    assert (failure and failure.mistake) == mistake


BEST_K = define("choose_k", f"return max(ks, key=lambda k: {SCORE})")


def with_marked_helper(code, result="accuracy"):
    """A notebook whose `validation_accuracy` has had its test, and lists its calls in `calls`."""
    body = f"calls.append(k)\naccuracy = course_utils.{SCORE}\nreturn {result}"
    helper = define("validation_accuracy", body)
    names = notebook("import course_utils\ncalls = []", helper, code)
    failure = verdict("validation_accuracy", names)
    assert (failure is None) == ("1 -" not in result)
    names["calls"].clear()
    return names


@pytest.mark.parametrize("answer", [a for a in SAMPLES if a["exercise"] == "choose_k"], ids=label)
def test_the_verdict_is_the_same_after_the_helper_has_passed(answer, capsys):
    after = verdict("choose_k", with_marked_helper(answer["code"]))
    assert str(after) == str(verdict("choose_k", notebook(answer["code"], before="choose_k")))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("result", ["accuracy", "1 - accuracy"])
def test_a_slow_helper_is_not_tested_all_over_again(result):
    names = with_marked_helper(BEST_K, result)
    assert verdict("choose_k", names) is None
    assert 0 < len(names["calls"]) <= sum(len(c.arguments[-1]) for c in cases.visible("choose_k"))


def test_an_answer_must_work_with_its_own_right_helper_and_need_not_with_ours():
    for merit, right in [(f"{SCORE}[0]", True), (f"float({SCORE})", False)]:
        code = define("choose_k", f"return max(ks, key=lambda k: {merit})")
        assert (verdict("choose_k", with_marked_helper(code, "[accuracy]")) is None) == right


def test_a_missing_helper_is_lent_and_taken_back():
    names = notebook(NEAREST)
    assert verdict("nearest_neighbours", names) is None
    assert "l2_distance" not in names


def test_its_own_mistake_is_named_with_the_loan_in_place():
    names = notebook(define("l2_distance", BLANK), NEAREST.replace("[:k]", "[1 : k + 1]"))
    failure = verdict("nearest_neighbours", names)
    assert (failure.mistake, failure.blank) == ("Nearest row skipped", False)
    assert "with a working `l2_distance`" in str(failure)


def test_an_answer_that_copes_with_its_own_wrong_helper_passes(capsys):
    negated = define("l2_distance", "return -np.linalg.norm(a - b)")
    assert verdict("nearest_neighbours", notebook(negated, NEAREST.replace("[l2", "[-l2"))) is None
    assert capsys.readouterr().out == ""


def test_a_later_exercise_is_never_lent():
    early = define("l2_distance", "return l1_distance([np.linalg.norm(a - b)], [0])")
    assert verdict("l2_distance", notebook(early, define("l1_distance", BLANK)))


def test_a_helper_that_never_ends_is_waited_for_once():
    class OutOfTime(BaseException):
        pass

    waits = []

    def endless(a, b):
        waits.append(a)
        raise OutOfTime("it ran out of time")

    names = notebook(before="knn_predict") | {"l2_distance": endless}
    exec(NEAREST + PREDICT, names)
    assert "did not finish: it ran out of time." in str(verdict("l2_distance", names))
    assert verdict("nearest_neighbours", names) is None
    assert verdict("knn_predict", names) is None
    assert len(waits) == 1


def test_an_interrupt_is_not_a_verdict_and_ends_the_loan():
    names = notebook(
        NEAREST.replace("return", "l2_distance(query, query); raise KeyboardInterrupt #")
    )
    with pytest.raises(KeyboardInterrupt):
        verdict("nearest_neighbours", names)
    assert "l2_distance" not in names


WHY_NOT = {"A": "Not this.", "C": "Nor this."}


@pytest.mark.parametrize("answer", ["B", "b", " B. ", "(b)", "B)", ["B"], np.str_("b")])
def test_a_choice_in_any_spelling(answer):
    assert verify_choice(answer, "B", WHY_NOT) is None


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("c.", "You chose C. Nor this."),
        (None, "Not attempted"),
        *[(odd, "is not a choice") for odd in ("AB", "A or B", "E", 2, ["A", "B"], "Because")],
    ],
)
def test_a_wrong_choice_is_told_why(answer, text):
    with pytest.raises(NotRight, match=text) as caught:
        verify_choice(answer, "B", WHY_NOT)
    assert caught.value.blank == (answer is None)


@pytest.mark.parametrize("answer", [10.2, 10.198, 104**0.5, np.float32(10.2), [10.2], "10.20"])
def test_a_number_at_the_stated_precision_or_better(answer):
    assert verify_number(answer, 104**0.5, decimals=2) is None


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        *[(104, "No root"), (10, "Too few digits"), (10.19, "Too few digits"), (10.21, "")],
        *[(odd, "") for odd in (np.nan, True, (10, 20), "ten", 10**400)],
    ],
)
def test_a_wrong_number_is_not_shown_the_key(answer, mistake):
    with pytest.raises(NotRight) as caught:
        verify_number(answer, 104**0.5, decimals=2, mistakes={104: ("No root", "Squared.")})
    assert caught.value.mistake == mistake
    assert "10.198" not in str(caught.value)
    assert "10.2`" not in str(caught.value)


def test_importing_either_package_loads_no_heavy_library():
    code = "import sys, course_lab, course_utils; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "pandas", "sklearn", "scipy", "course_grader"} & set(loaded)

"""What a student sees from `check`, in a real IPython shell."""

import re

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from course_lab.checks import examples
from course_lab.checks.exercises import EXERCISES
from course_lab.checks.values import agrees, plain
from course_utils.marking import cases, publish
from tests.marking.answers import RIGHT, WRONG, define, label, notebook


@pytest.fixture
def shown(monkeypatch):
    """Run a check among some names, and give what it displays and what it raises."""
    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)
    shell = InteractiveShell.instance()

    def show(cell, names):
        with capture_output() as output:
            try:
                exec(f"from course_lab import check\n{cell}", names)
            except AssertionError as error:
                return {"raised": error._render_traceback_()}
        assert (output.stdout, output.stderr) == ("", "")
        return output.outputs[0].data if output.outputs else {}

    monkeypatch.setattr(shell.display_formatter, "active_types", ["text/plain", "text/html"])
    yield show
    InteractiveShell.clear_instance()


def checked(shown, name, *cells):
    return shown(f"check({name!r})", notebook(*cells, before=name))["text/plain"]


def test_the_examples_file_is_fresh():
    # The last digits of a number can differ between machines.
    number = r"(-?\d+(?:\.\d+)?(?:e[+-]\d+)?)"
    stored, fresh = (re.split(number, t) for t in (examples.FILE.read_text(), publish.contents()))
    same = stored[::2] == fresh[::2] and np.allclose(
        np.array(stored[1::2], dtype=float), np.array(fresh[1::2], dtype=float), 1e-9, 1e-14
    )
    assert same, "Run `python -m course_utils.marking.publish`."


@pytest.mark.parametrize("name", EXERCISES)
def test_the_examples_are_exactly_the_first_hidden_cases(name):
    for example, hidden in zip(examples.cases(name), cases.hidden(name), strict=False):
        for ours, theirs in zip(example.arguments, hidden.arguments, strict=True):
            assert getattr(ours, "dtype", None) == getattr(theirs, "dtype", None)
            assert agrees(plain(ours), plain(theirs), 1e-15)
    assert len(examples.cases(name)) <= len(cases.hidden(name)) / 2


def test_every_right_sample_passes(shown):
    for answer in RIGHT:
        assert checked(shown, answer["exercise"], answer["code"]).startswith("✓"), answer


def test_wrong_samples_fail_and_most_are_named_at_once(shown):
    unnamed = []
    plain_to_see = [answer for answer in WRONG if not answer.get("subtle")]
    for answer in plain_to_see:
        text = checked(shown, answer["exercise"], answer["code"])
        assert text.startswith("✗"), answer
        if answer["mistake"].lower() not in text.lower():
            unnamed.append(label(answer))
    assert len(unnamed) <= len(plain_to_see) / 10, unnamed


def test_blank_and_missing_are_not_called_wrong(shown):
    blank = define("l2_distance", "raise NotImplementedError()")
    assert "not attempted" in checked(shown, "l2_distance", blank)
    assert checked(shown, "l2_distance", blank).startswith("○")
    assert "is not defined. Run its cell" in checked(shown, "l2_distance")


@pytest.mark.parametrize(
    ("body", "text"),
    [("raise NotImplementedError()", "is not attempted. Write"), ("return 1", "fails its check")],
)
def test_a_failing_helper_is_pointed_out_only_if_it_is_used(shown, body, text):
    helper = define("l2_distance", body)
    using = define(
        "nearest_neighbours", "return np.argsort([l2_distance(x, query) for x in X])[:k]"
    )
    assert f"`l2_distance`, which {text}" in checked(shown, "nearest_neighbours", helper, using)
    alone = define("nearest_neighbours", "return range(k)")
    assert "l2_distance" not in checked(shown, "nearest_neighbours", helper, alone)


@pytest.mark.parametrize("body", ["return '`<img src=x>'", "raise ValueError('`<img src=x>')"])
def test_a_students_text_stays_text(shown, body):
    page = shown("check('l2_distance')", notebook(define("l2_distance", body)))["text/html"]
    assert "<img" not in page
    assert "&lt;img src=x&gt;" in page


def test_a_crash_points_to_the_students_own_line(shown):
    shell = InteractiveShell.instance()
    shell.run_cell("import numpy as np\n" + define("l2_distance", "gaps = a - b\nreturn gaps[99]"))
    assert " at `return gaps[99]`." in shown("check('l2_distance')", shell.user_ns)["text/plain"]


def test_a_quick_check_reports_only_the_form(shown):
    texts = {
        x: shown("check.choice('q', 'AB')", {"q": x})["text/plain"] for x in ("a", "B", "C", None)
    }
    assert texts["a"].replace("'A'", "'B'") == texts["B"]
    assert [text[0] for text in texts.values()] == ["✎", "✎", "✗", "○"]
    marks = [shown("check.number('q', decimals=2)", {"q": x})["text/plain"][0] for x in (-7, "x")]
    assert marks == ["✎", "✗"]


@pytest.mark.parametrize(
    ("answer", "text"),
    [(1, "read as `1`."), (85, "from 0 to 1"), ((240, 0), "commas"), ("0,5", "commas")],
)
def test_a_number_is_echoed_or_its_form_is_explained(shown, answer, text):
    assert text in shown("check.number('q', 2, between=(0, 1))", {"q": answer})["text/plain"]


def test_the_lessons_example_is_shown_if_it_fails(shown):
    assert "'flu'" in checked(shown, "majority_vote", define("majority_vote", "return min(labels)"))


def test_a_crash_in_a_right_helper_points_to_the_call(shown):
    shell = InteractiveShell.instance()
    helper = define(
        "pairwise_distances", "return np.linalg.norm(A[:, None] - B[None, :, :], axis=2)"
    )
    caller = define("distance_contrast", "return pairwise_distances(X, query)")
    shell.run_cell("import numpy as np\n" + helper + caller)
    text = shown("check('distance_contrast')", shell.user_ns)["text/plain"]
    assert " at `return pairwise_distances(X, query)`." in text


def test_validate_raises_and_autograde_does_nothing(shown, monkeypatch):
    names = notebook(define("l2_distance", "return 0"), "q = 'A'")
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    assert "returned `0`" in shown("check('l2_distance')", names)["raised"][0]
    assert "raised" in shown("check('l1_distance')", names)
    assert "raised" not in shown("check.choice('q', 'AB')", names)
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert shown("check('l2_distance')", names) == {}


def test_interrupting_a_check_stops_the_notebook_without_a_traceback(shown):
    names = notebook(define("l2_distance", "raise KeyboardInterrupt"))
    assert "was stopped" in shown("check('l2_distance')", names)["raised"][0]

"""Our helpers stand in for a student's: one mistake costs once, and no verdict suffers."""

import pytest

import course_utils
from course_utils.marking import cases, close_call
from tests.marking.answers import BLANK, SAMPLES, define, label, marked, notebook, verdict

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

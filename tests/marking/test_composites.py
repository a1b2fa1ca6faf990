"""A fault in one step of k-NN is caught in every exercise that has the step, named there or not."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from course_lab.checks.values import agrees
from course_utils.marking import cases
from course_utils.marking.mistakes.neighbours import DECIDE
from course_utils.marking.mistakes.ranking import MEASURE, SELECT
from course_utils.marking.mistakes.validation import SCALE
from course_utils.marking.mistakes.votes import OUTSIDER, VOTE
from course_utils.marking.mistakes.weights import TIES
from course_utils.marking.outcomes import Knn, commonest

SEARCH = {"measure": MEASURE, "select": SELECT}
PREDICT = {**SEARCH, "vote": VOTE, "decide": DECIDE}
STEPS = {
    "knn_regress": SEARCH,
    "knn_predict": PREDICT,
    "scaled_knn_predict": {**PREDICT, "scale": SCALE},
    "validation_accuracy": {**PREDICT, "scale": SCALE},
    "choose_k": {**PREDICT, "scale": SCALE},
}
# Some faults only make ties, between rows or labels, so each usual way to break them is tried.
TIE_BREAKS = {
    "first row, smallest label": (min, lambda labels: {min(commonest(labels))}),
    "last row, largest label": (max, lambda labels: {max(commonest(labels))}),
    "first row, nearest label": (min, lambda labels: {max(labels, key=list(labels).count)}),
}
K_TIE_BREAKS = dict(zip(TIE_BREAKS, (min, max, next), strict=True))


def settled(pick, select, distances, k):
    rows = []
    for tied in select(distances, k):
        rows.append(pick(tied.difference(rows) or tied))
    return [{row} for row in rows]


def faults(name):
    for slot, family in STEPS[name].items():
        for mistake in family:
            for number, step in enumerate(mistake.versions):
                for rule, (pick, vote) in TIE_BREAKS.items():
                    knn = Knn(**{"vote": vote, slot: step})
                    select = partial(settled, pick, knn.select)
                    yield (mistake.name, number, rule), replace(knn, select=select)


def catches(name, case, knn, rule):
    """Whether every result that the fault can give is wrong. None if that cannot be worked out."""
    try:
        with np.errstate(all="ignore"):
            results = getattr(knn, name)(*case.arguments)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None
    if name == "choose_k":
        results = [K_TIE_BREAKS[rule](k for k in case.arguments[-1].tolist() if k in results)]
    return not any(agrees(np.array(x).tolist(), case.expected) for x in results)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", STEPS)
def test_each_shared_fault_is_caught(name):
    missed = [
        fault
        for fault, knn in faults(name)
        if not any(catches(name, case, knn, fault[-1]) for case in reversed(cases.hidden(name)))
    ]
    assert missed == []


@pytest.mark.parametrize(
    ("name", "mistake"), [("majority_vote", OUTSIDER), ("weighted_vote", TIES)]
)
def test_each_tie_break_that_can_leave_the_leaders_is_caught(name, mistake):
    for version in mistake.versions:
        assert any(version(*c.arguments).isdisjoint(c.expected) for c in cases.hidden(name))

"""Each misconception is caught by the hidden cases, and is not taken for another."""

from collections import defaultdict

import pytest

from course_lab.checks.diagnosis import diagnose
from course_lab.checks.exercises import EXERCISES
from course_lab.checks.trials import Trial
from course_lab.checks.values import agrees, plain
from course_utils.marking import cases
from course_utils.marking.mistakes import CATALOGUE, suspects


def trial(case, predicted):
    """What an answer with this prediction does, if the first option wins each tie."""
    if predicted is ...:
        return Trial(case, error=RuntimeError())
    if isinstance(predicted, set):
        predicted = min(predicted, key=repr)
    elif isinstance(predicted, list) and predicted and isinstance(predicted[0], set):
        places, predicted = predicted, []
        for tied in places:
            predicted.append(min(tied.difference(predicted) or tied))
    return Trial(case, plain(predicted), right=agrees(plain(predicted), case.expected))


@pytest.mark.parametrize("name", EXERCISES)
def test_each_mistake_is_caught_and_named(name):
    named = defaultdict(set)
    for suspect in suspects(name):
        if not suspect.broad:
            trials = [trial(case, suspect.predict(i)) for i, case in enumerate(cases.every(name))]
            if not all(each.right for each in trials[: len(cases.hidden(name))]):
                finding = diagnose(name, trials, suspects(name))
                named[suspect.name].add(finding and finding.name)
    assert [m.name for m in CATALOGUE[name] if m.name not in named[m.name]] == []


@pytest.mark.parametrize("name", EXERCISES)
def test_no_mistake_is_so_loose_that_it_fits_nonsense(name):
    trials = [Trial(case, 1000.5 + i) for i, case in enumerate(cases.every(name))]
    finding = diagnose(name, trials, suspects(name))
    assert finding is None or finding.name == "Result has the wrong shape"

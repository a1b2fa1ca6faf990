"""Choices and numbers are read generously, and a wrong one is never shown the key."""

import numpy as np
import pytest

from course_lab.checks.messages import NotRight
from course_utils import verify_choice, verify_number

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

"""Mistakes in precision and recall."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from course_utils.evaluation import precision_recall, recall_by_group
from course_utils.marking.mistakes.mistake import PERCENT, Mistake, after, within
from course_utils.marking.outcomes import Array, Step


class Counts(NamedTuple):
    """A confusion matrix. The counts are NumPy's, so that 0 / 0 leaves a result open."""

    tn: Any
    fp: Any
    fn: Any
    tp: Any

    @property
    def precision(self) -> float:
        return self.tp / (self.tp + self.fp)

    @property
    def recall(self) -> float:
        return self.tp / (self.tp + self.fn)

    @property
    def accuracy(self) -> float:
        return (self.tp + self.tn) / sum(self)


def counts(y_true: Array, y_pred: Array) -> Counts:
    return Counts(*np.bincount(2 * y_true + y_pred, minlength=4))


RATES = [
    Mistake(
        "Precision and recall exchanged",
        "Each stands where the other should. Check their order, and which errors are false "
        "alarms and which are misses.",
        lambda c: (c.recall, c.precision),
    ),
    Mistake(
        "Missing brackets",
        "Python divides before it adds, so the denominator is only half used.",
        lambda c: (c.tp / c.tp + c.fp, c.tp / c.tp + c.fn),
    ),
    Mistake(
        "0 treated as the positive class",
        "True negatives stand where true positives should. The positive class is 1; if you "
        "unpack a confusion matrix, check its order.",
        lambda c: (c.tn / (c.tn + c.fp), c.tn / (c.tn + c.fn)),
        lambda c: (c.tn / (c.tn + c.fn), c.tn / (c.tn + c.fp)),
    ),
    Mistake(
        "True negatives counted as hits",
        "Every right prediction is counted. A true positive is both flagged and truly 1.",
        lambda c: ((hits := c.tp + c.tn) / (hits + c.fp), hits / (hits + c.fn)),
        lambda c: ((c.tp + c.tn) / (c.tp + c.fp), (c.tp + c.tn) / (c.tp + c.fn)),
        lambda c: (c.accuracy, c.recall),
        lambda c: (c.precision, c.accuracy),
        lambda c: (c.accuracy, c.accuracy),
    ),
    Mistake(
        "Wrong rows counted as hits",
        "A true positive must be both flagged and truly 1. Check your condition, and that you "
        "count only the rows that meet it.",
        *(
            lambda c, hits=hits: (hits(c) / (c.tp + c.fp), hits(c) / (c.tp + c.fn))
            for hits in (
                lambda c: c.tp + c.fp + c.fn,
                sum,
                lambda c: c.tp + c.fp,
                lambda c: c.tp + c.fn,
            )
        ),
    ),
    Mistake(
        "Zero given for a perfect score",
        "0.0 comes back when there are no errors. It is only for a denominator that is 0.",
        lambda c: (c.precision if c.fp else 0, c.recall if c.fn else 0),
        lambda c: (c.precision, c.recall) if c.fp and c.fn else (0, 0),
    ),
    Mistake(
        "Wrong denominator",
        "The true positives are right, but not what they are divided by. Precision asks about "
        "those flagged, and recall about those who are truly positive.",
        lambda c: (c.tp / sum(c), c.tp / sum(c)),
        lambda c: (c.tp / sum(c), c.recall),
        lambda c: (c.precision, c.tp / sum(c)),
        lambda c: (c.tp / c.fp, c.tp / c.fn),
        lambda c: (c.precision, c.precision),
        lambda c: (c.recall, c.recall),
        lambda c: (c.precision, c.tp / (c.tp + c.tn)),
        lambda c: (c.tp / (c.tp + c.tn), c.recall),
        lambda c: (c.tp / (c.tp + c.fp + c.fn),) * 2,
        lambda c: (c.tp / (c.tp + c.fp + 1), c.tp / (c.tp + c.fn + 1)),
        lambda c: (c.tp / (2 * c.tp + c.fp), c.tp / (2 * c.tp + c.fn)),
    ),
    Mistake(
        "Fraction upside down",
        "The hits belong on top.",
        lambda c: (1 / c.precision, 1 / c.recall),
    ),
    Mistake(
        "Hits noticed but not counted",
        "However many true positives there are, they count as one. Add them up.",
        lambda c: (min(c.tp, 1) / (c.tp + c.fp), min(c.tp, 1) / (c.tp + c.fn)),
    ),
    Mistake(
        "Averaged over both classes",
        "Each measure is worked out for 0 and for 1, then averaged. Only 1 is the positive class.",
        lambda c: np.mean([(x.precision, x.recall) for x in (c, Counts(*c[::-1]))], axis=0),
    ),
    Mistake(
        "Recall of the wrong class",
        "The second result is the share of negatives that are cleared. Recall is about positives.",
        lambda c: (c.precision, c.tn / (c.tn + c.fp)),
    ),
    Mistake(
        "Errors counted in place of hits",
        "These are the shares that go wrong. Both measures count what goes right.",
        lambda c: (1 - c.precision, 1 - c.recall),
    ),
    Mistake(
        "Half of the pair missing",
        "One number comes back, where the exercise asks for two.",
        lambda c: c.precision,
        lambda c: c.recall,
        lambda c: c.accuracy,
    ),
]
PRECISION_RECALL = [
    *within(lambda rates, y_true, y_pred: rates(counts(y_true, y_pred)), RATES),
    *after(precision_recall, PERCENT),
    Mistake(
        "One row left out",
        "The first or last row is not counted. Check your range or slice.",
        lambda y_true, y_pred: precision_recall(y_true[1:], y_pred[1:]),
        lambda y_true, y_pred: precision_recall(y_true[:-1], y_pred[:-1]),
    ),
    Mistake(
        "Only one row counts",
        "One row decides the result. Is a `return` inside your loop, or a count reset in it?",
        lambda y_true, y_pred: precision_recall(y_true[:1], y_pred[:1]),
        lambda y_true, y_pred: precision_recall(y_true[-1:], y_pred[-1:]),
    ),
]


def _groups(y_true: Array, y_pred: Array, groups: Array) -> Iterator[tuple[Any, Counts]]:
    for group in sorted(set(groups.tolist())):
        yield group, counts(y_true[groups == group], y_pred[groups == group])


def _each_group(rate: Step, y_true: Array, y_pred: Array, groups: Array) -> dict[Any, float]:
    return {group: rate(c, counts(y_true, y_pred)) for group, c in _groups(y_true, y_pred, groups)}


def _running(*data: Array) -> dict[Any, float]:
    groups, each = zip(*_groups(*data), strict=True)
    return {g: Counts(*c).recall for g, c in zip(groups, np.cumsum(each, axis=0), strict=True)}


def _where(keep: Step, *data: Array) -> dict[Any, float]:
    return {group: np.nan_to_num(c.recall) for group, c in _groups(*data) if keep(c)}


# Each version takes a group's counts, and everyone's.
GROUP_RATES = [
    Mistake(
        "Precision in place of recall",
        "Hits are divided by those flagged. Recall asks about those who are truly positive.",
        lambda c, everyone: c.precision,
    ),
    Mistake(
        "Another rate in place of recall",
        "This is a share of the whole group, or of its negatives. Recall looks only at the "
        "group's true positives, and asks how many were flagged.",
        lambda c, everyone: c.accuracy,
        lambda c, everyone: c.tp / sum(c),
        lambda c, everyone: (c.tp + c.fp) / sum(c),
        lambda c, everyone: (c.tp + c.fn) / sum(c),
        lambda c, everyone: c.tn / (c.tn + c.fp),
        lambda c, everyone: c.fp / (c.tn + c.fp),
    ),
    Mistake(
        "Wrong rows counted as hits",
        "The denominator is right, but a hit must be both flagged and truly 1.",
        lambda c, everyone: (c.tp + c.fp) / (c.tp + c.fn),
        lambda c, everyone: (c.tp + c.tn) / (c.tp + c.fn),
        lambda c, everyone: c.fn / (c.tp + c.fn),
    ),
    Mistake(
        "Not limited to the group",
        "Some or all of the counting takes in every row. Each group needs its own rows alone.",
        lambda c, everyone: everyone.recall,
        lambda c, everyone: c.tp / (everyone.tp + everyone.fn),
        lambda c, everyone: everyone.tp / (c.tp + c.fn),
        lambda c, everyone: c.tp / (c.tp + everyone.fn),
        lambda c, everyone: c.tp / sum(everyone),
    ),
    Mistake(
        "Count in place of a fraction",
        "This is how many positives were found. Recall is their share.",
        lambda c, everyone: c.tp,
    ),
    Mistake(
        "Missing brackets",
        "Python divides before it adds, so the denominator is only half used.",
        lambda c, everyone: c.tp / c.tp + c.fn,
    ),
    Mistake(PERCENT.name, PERCENT.advice, lambda c, everyone: 100 * c.recall),
    Mistake(
        "Precision returned too",
        "Each group has a pair of numbers. Keep only its recall.",
        lambda c, everyone: (c.precision, c.recall),
    ),
]
GROUPS = [
    *within(_each_group, GROUP_RATES),
    *within(
        _where,
        [
            Mistake(
                "Group left out",
                "A group with nothing to count is missing. Every group that appears needs a key.",
                lambda c: c.tp + c.fn > 0,
                lambda c: c.tp > 0,
                lambda c: c.tp + c.fn + c.fp > 0,
            )
        ],
    ),
    *within(
        lambda finish, *data: finish(recall_by_group(*data), data[2].tolist()),
        [
            Mistake(
                "Groups not used as keys",
                "The recalls are right, but each should be stored under its group, as it is given.",
                lambda right, groups: list(right.values()),
                lambda right, groups: [right[group] for group in dict.fromkeys(groups)],
                lambda right, groups: list(right.items()),
                lambda right, groups: dict(enumerate(right.values())),
                lambda right, groups: {str(group): right[group] for group in right},
            ),
            Mistake(
                "Only one group done",
                "One group comes back. Is a `return` inside your loop, or the result reset in it?",
                lambda right, groups: {min(right): right[min(right)]},
                lambda right, groups: {max(right): right[max(right)]},
                lambda right, groups: {groups[0]: right[groups[0]]},
            ),
            Mistake(
                "One number for all groups",
                "The groups are averaged, which hides the gap that you are looking for.",
                lambda right, groups: np.mean(list(right.values())),
            ),
        ],
    ),
    Mistake(
        "Counts carried from group to group",
        "Each group's counts include the groups before it. Start them afresh for each.",
        _running,
    ),
]

MISTAKES = {
    "precision_recall": PRECISION_RECALL,
    "recall_by_group": GROUPS,
}

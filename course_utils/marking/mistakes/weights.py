"""Mistakes in a weighted vote. A version gives the set of results that ties allow."""

from functools import partial
from typing import Any

import numpy as np

from course_utils.marking.mistakes.mistake import NOTHING_YET, Mistake, forgetful, within
from course_utils.marking.mistakes.votes import OUTSIDER, VOTE, VOTE_ALONE, on_tie, positions, tally
from course_utils.marking.outcomes import Array, Step, best, commonest, heaviest, weighted


def _weighing(weigh: Step, labels: Array, distances: Array) -> Any:
    # Whoever gets the weights wrong may or may not have handled a distance of 0.
    return weigh(labels, distances) if distances.all() else ...


def _at_zero(vote: Step, labels: Array, distances: Array) -> Any:
    return weighted(labels, distances) if distances.all() else vote(labels, distances)


WEIGHTS = [
    Mistake(
        "Distance used as the weight",
        "Far neighbours count for more than near ones. It should be the other way round.",
        lambda labels, d: heaviest(labels, d),
    ),
    Mistake(
        "Weights ignored",
        "Every neighbour has an equal vote. A near one should count for more.",
        lambda labels, d: commonest(labels),
    ),
    Mistake(
        "Nearest neighbour decides alone",
        "The largest single weight wins. The weights of each label should be added up first.",
        lambda labels, d: heaviest(labels, 1 / d, np.max),
    ),
    Mistake(
        "Distances added before inverting",
        "The label with the least total distance wins, so each extra supporter harms it. Give "
        "every neighbour its own weight first.",
        lambda labels, d: heaviest(labels, -d),
    ),
    Mistake(
        "Averaged in place of added",
        "Each label is judged by an average, so having more supporters does not help it.",
        lambda labels, d: heaviest(labels, 1 / d, np.mean),
        lambda labels, d: heaviest(labels, -d, np.mean),
    ),
    Mistake(
        "A different weight",
        "Near neighbours do count for more, but not by the rule that the exercise states.",
        lambda labels, d: heaviest(labels, 1 / d**2),
        lambda labels, d: heaviest(labels, 1 / np.sqrt(d)),
        lambda labels, d: heaviest(labels, 1 / (d**2 + 1e-9)),
        lambda labels, d: heaviest(labels, np.exp(-(d**2))),
        lambda labels, d: heaviest(labels, 1 / (1 + d)),
        lambda labels, d: heaviest(labels, np.exp(-d)),
        lambda labels, d: heaviest(labels, 1 - d),
        lambda labels, d: heaviest(labels, d.max() - d),
        lambda labels, d: heaviest(labels, 1 - d / d.sum()),
        lambda labels, d: heaviest(labels, 1 / np.arange(1, len(d) + 1)),
    ),
    Mistake(
        "Weights cut to whole numbers",
        "The weights lose their decimals. Look for `//`, or an array of whole numbers.",
        lambda labels, d: heaviest(labels, np.floor(1 / d)),
        lambda labels, d: heaviest(labels, (1 / d).astype(d.dtype)),
    ),
    Mistake(
        "Total overwritten",
        "Each label keeps one neighbour's weight. A new weight should add to the total.",
        lambda labels, d: heaviest(labels, 1 / d, lambda weights: weights[-1]),
        lambda labels, d: heaviest(labels, 1 / d, lambda weights: weights[0]),
    ),
    Mistake(
        "Weights combined wrongly",
        "A label's weights are multiplied, or mixed with its number of votes. They should "
        "simply be added.",
        lambda labels, d: heaviest(labels, 1 / d, np.prod),
        lambda labels, d: heaviest(labels, 1 / d, lambda each: len(each) * each.sum()),
        lambda labels, d: heaviest(labels, d, lambda each: len(each) / each.mean()),
    ),
    Mistake(
        "Rows at equal distance lost",
        "Of neighbours at the same distance, only one votes. A dictionary keeps each key just"
        " once.",
        lambda labels, d: heaviest(labels, [x not in d[i + 1 :] for i, x in enumerate(d)] / d),
    ),
    Mistake(
        "Smallest total wins",
        "The weights are right, but the label with the least of them is chosen.",
        lambda labels, d: heaviest(labels, -1 / d),
    ),
    Mistake(
        "Total in place of the label",
        "This is the winner's total weight. Return the winner itself.",
        lambda labels, d: {(1 / d)[labels == label].sum() for label in weighted(labels, d)},
    ),
    Mistake(
        "Position in place of the label",
        "This is a position in a list. Return the label that stands there.",
        lambda labels, d: positions(labels, weighted(labels, d)),
        lambda labels, d: best(range(len(d)), -d),
    ),
    Mistake(
        "Position looked up in the wrong array",
        "The winner's position among the distinct labels is used to index the original labels.",
        lambda labels, d: set(labels[list(positions(labels, weighted(labels, d)))]),
    ),
    Mistake(
        "Labels averaged",
        "The labels are averaged. Labels are names, so each needs a total of its own.",
        lambda labels, d: {np.average(labels, weights=1 / d)},
        lambda labels, d: {round(np.average(labels, weights=1 / d))},
        lambda labels, d: {int(np.average(labels, weights=1 / d) >= 0.5)},
    ),
    Mistake(
        "Distances parted from their labels",
        "The distances are sorted but the labels are not, so the weights go to the wrong ones.",
        lambda labels, d: heaviest(labels, 1 / np.sort(d)),
    ),
    *within(lambda vote, labels, d: vote(labels), [*VOTE[:2], *VOTE_ALONE[:2]]),
]

ZEROS = [
    Mistake(
        "No vote among exact matches",
        "When several neighbours are at distance 0, one is simply picked, or all get an infinite "
        "weight. They should vote, one vote each.",
        lambda labels, d: set(labels[d == 0]),
    ),
    Mistake(
        "Exact matches outvoted",
        "Other neighbours still vote when one is at distance 0. Only exact matches should.",
        lambda labels, d: heaviest(labels[d > 0], 1 / d[d > 0]),
        lambda labels, d: heaviest(labels, np.where(d > 0, 1 / d, 0)),
        lambda labels, d: heaviest(labels, np.where(d > 0, 1 / d, 1)),
        lambda labels, d: commonest(labels),
    ),
]


def _fudged(fudge: Step, constant: float, labels: Array, d: Array) -> set[Any]:
    return weighted(labels, fudge(d, constant))


SMALL_CONSTANT = Mistake(
    "Small constant in place of the zero rule",
    "A tiny number is added to the distances, or stands in for 0. That changes the vote when "
    "other distances are tiny too. Treat an exact 0 as its own case, and leave the rest alone.",
    *(
        partial(_fudged, fudge, constant)
        for fudge in (np.add, lambda d, c: np.where(d > 0, d, c), lambda d, c: d + c * (d > 0))
        for constant in (1e-5, 1e-9, 1e-12, 2e-16)
    ),
)


def _voters(labels: Array, d: Array) -> tuple[Array, Array]:
    """The labels that have a say, and their weights."""
    return (labels, 1 / d) if d.all() else (labels[d == 0], np.ones((d == 0).sum()))


def _forgetting(labels: Array, d: Array) -> set[Any]:
    labels, weights = _voters(labels, d)
    totals = {label: weights[labels == label].sum() for label in tally(labels)}
    return forgetful(totals.items(), 0) | forgetful(sorted(totals.items()), 0)


TIES = Mistake(
    OUTSIDER.name,
    OUTSIDER.advice,
    lambda labels, d: on_tie(weighted(labels, d), labels[d == d.min()]),
    lambda labels, d: on_tie(weighted(labels, d), labels[:1]),
    lambda labels, d: on_tie(weighted(labels, d), labels[-1:]),
    lambda labels, d: on_tie(weighted(labels, d), np.sort(labels)[:1]),
    lambda labels, d: on_tie(weighted(labels, d), np.sort(labels)[-1:]),
    lambda labels, d: on_tie(weighted(labels, d), commonest(labels)),
)

MISTAKES = {
    "weighted_vote": [
        *within(_weighing, WEIGHTS),
        *within(_at_zero, ZEROS),
        SMALL_CONSTANT,
        TIES,
        Mistake(*NOTHING_YET, _forgetting),
    ],
}

"""Mistakes in voting. A version gives the set of results that ties allow."""

from collections import Counter
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np

from course_utils.marking.mistakes.mistake import Mistake, within
from course_utils.marking.outcomes import Array, Step, best, commonest, heaviest, weighted


def tally(labels: Array) -> Counter[Any]:
    return Counter(labels.tolist())


def positions(labels: Array, winners: set[Any]) -> set[int]:
    """Where the winners stand among the distinct labels, once sorted."""
    return {sorted(tally(labels)).index(winner) for winner in winners}


def longest_run(labels: Array) -> set[Any]:
    runs = [(label, len(list(run))) for label, run in groupby(labels.tolist())]
    return best(*zip(*runs, strict=True))


VOTE = [
    Mistake(
        "Largest label, not commonest",
        "The label that sorts last wins, whatever its count. `max` compares the labels "
        "themselves unless it is told to compare their counts.",
        lambda labels: {max(labels.tolist())},
        lambda labels: {labels.max()},
    ),
    Mistake(
        "Smallest label, not commonest",
        "The label that sorts first wins, whatever its count. The counts must decide.",
        lambda labels: {min(labels.tolist())},
    ),
    Mistake(
        "Rarest label wins",
        "The label with the fewest votes is chosen. Check which end of the tally you take.",
        lambda labels: best(tally(labels), [-count for count in tally(labels).values()]),
    ),
    Mistake(
        "Count in place of the label",
        "This is the winner's number or share of the votes. Return the winner itself.",
        lambda labels: {max(tally(labels).values())},
        lambda labels: {max(tally(labels).values()) / len(labels)},
    ),
    Mistake(
        "Label returned with its count",
        "The winner comes back paired with its number of votes. Return the label alone.",
        lambda labels: {(label, tally(labels)[label]) for label in commonest(labels)},
    ),
    Mistake(
        "Position in place of the label",
        "This is where the winner stands among the distinct labels. Return the label itself.",
        lambda labels: positions(labels, commonest(labels)),
        lambda labels: {list(tally(labels)).index(label) for label in commonest(labels)},
    ),
    Mistake(
        "Middle label, not commonest",
        "The median label is returned. With three or more classes it need not be the commonest.",
        lambda labels: {np.sort(labels)[len(labels) // 2]},
        lambda labels: {np.median(labels)},
        lambda labels: {int(np.median(labels))},
    ),
    Mistake(
        "Labels averaged",
        "The labels are added or averaged. That can work for 0 and 1, but labels are names: "
        "they should be counted.",
        lambda labels: {labels.mean()},
        lambda labels: {round(labels.mean())},
        lambda labels: {int(labels.mean())},
        lambda labels: {np.sign(labels.sum())},
        lambda labels: {int(labels.mean() > 0.5), int(labels.mean() >= 0.5)},
    ),
    Mistake(
        "Fails on a tie",
        "In a tie, all the tied labels come back. Return any one of them, and only one.",
        lambda labels: {tuple(sorted(commonest(labels)))},
        lambda labels: {tuple(x for x in tally(labels) if x in commonest(labels))},
    ),
    Mistake(
        "Needs more than half the votes",
        "Your method works when one label has over half the votes. With three classes, or a "
        "tie, the commonest may have fewer.",
        lambda labels: {x for x, n in tally(labels).items() if 2 * n > len(labels)} or {None},
    ),
    Mistake(
        "Only two classes compared",
        "Only the first two classes are compared. There can be more.",
        lambda labels: commonest(labels[np.isin(labels, sorted(tally(labels))[:2])]),
    ),
    Mistake(
        "Only 0 and 1 are counted",
        "Your vote knows only the labels 0 and 1. There can be other labels, and more than two.",
        lambda labels: best([0, 1], [tally(labels)[0], tally(labels)[1]]),
        lambda labels: best([0, 1], [len(labels) - tally(labels)[1], tally(labels)[1]]),
        lambda labels: best([0, 1], [tally(labels)[0], len(labels) - tally(labels)[0]]),
    ),
]

# Inside k-NN these depend on the order of the neighbours, or look like a mistake about k.
VOTE_ALONE = [
    Mistake(
        "First label always wins",
        "The first label is returned whatever the counts. Check that they really grow, and that "
        "nothing returns before they are compared.",
        lambda labels: {labels[0]},
    ),
    Mistake(
        "Last label always wins",
        "The label looked at last is returned whatever the counts. If you keep a best count so "
        "far, check that it is updated.",
        lambda labels: {labels[-1]},
        lambda labels: {list(tally(labels))[-1]},
    ),
    Mistake(
        "Position looked up in the wrong array",
        "The winner's position among the distinct labels is used to index a different list.",
        lambda labels: set(labels[list(positions(labels, commonest(labels)))]),
        lambda labels: {labels[list(tally(labels)).index(w)] for w in commonest(labels)},
        lambda labels: set(np.sort(labels)[list(positions(labels, commonest(labels)))]),
        lambda labels: {list(tally(labels))[i] for i in positions(labels, commonest(labels))},
    ),
    Mistake(
        "Count used as a position",
        "The winner's number of votes is used as an index into the labels.",
        lambda labels: {labels[max(tally(labels).values())]},
        lambda labels: {np.unique(labels)[max(tally(labels).values())]},
    ),
    Mistake(
        "Position of the largest label",
        "This is where the largest label stands. Nothing has been counted yet.",
        lambda labels: {labels.argmax()},
    ),
    Mistake(
        "Some votes not counted",
        "The first label, the last or every 0 is left out of the tally. Check your range, "
        "slice or condition.",
        lambda labels: commonest(labels[1:]),
        lambda labels: commonest(labels[:-1]),
        lambda labels: commonest(labels[labels != 0]),
    ),
    Mistake(
        "Runner-up wins",
        "This is the second commonest label. Positions count from 0.",
        lambda labels: {
            x for x, n in tally(labels).items() if n == tally(labels).most_common()[1][1]
        },
    ),
    Mistake(
        "Only runs are counted",
        "Equal labels are counted only while they stand side by side. They can be anywhere.",
        longest_run,
    ),
    Mistake(
        "Tally in place of the winner",
        "The counts are right. One step remains: choose from them.",
        lambda labels: dict(tally(labels)),
    ),
]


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

MISTAKES = {
    "majority_vote": VOTE + VOTE_ALONE,
    "weighted_vote": [*within(_weighing, WEIGHTS), *within(_at_zero, ZEROS), SMALL_CONSTANT],
}

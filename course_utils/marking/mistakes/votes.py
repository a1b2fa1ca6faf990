"""Mistakes in voting. A version gives the set of results that ties allow."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import numpy as np

from course_utils.marking.mistakes.mistake import NOTHING_YET, Mistake, forgetful
from course_utils.marking.outcomes import Array, best, commonest


def tally(labels: Array) -> Counter[Any]:
    return Counter(labels.tolist())


def positions(labels: Array, winners: set[Any]) -> set[int]:
    """Where the winners stand among the distinct labels, once sorted."""
    return {sorted(tally(labels)).index(winner) for winner in winners}


def longest_run(labels: Array) -> set[Any]:
    runs = [(label, len(list(run))) for label, run in groupby(labels.tolist())]
    return best(*zip(*runs, strict=True))


def on_tie(leaders: set[Any], fallback: Iterable[Any]) -> set[Any]:
    return leaders if len(leaders) == 1 else set(fallback)


OUTSIDER = Mistake(
    "Tie won by a label that is not a leader",
    "When the vote is tied, your tie-break can choose a label that is behind. Choose only among "
    "the labels that share the lead.",
    lambda labels: on_tie(commonest(labels), labels[:1]),
    lambda labels: on_tie(commonest(labels), labels[-1:]),
    lambda labels: on_tie(commonest(labels), np.sort(labels)[:1]),
    lambda labels: on_tie(commonest(labels), np.sort(labels)[-1:]),
)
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
    Mistake(
        *NOTHING_YET,
        lambda labels: forgetful(tally(labels).items(), 0),
        lambda labels: forgetful(sorted(tally(labels).items()), 0),
    ),
]


MISTAKES = {"majority_vote": [*VOTE, *VOTE_ALONE, OUTSIDER]}

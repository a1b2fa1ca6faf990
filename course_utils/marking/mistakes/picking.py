"""Mistakes in picking the best of several candidates, and in pricing a threshold."""

import re
from functools import partial
from typing import Any

import numpy as np

from course_utils.marking.mistakes.mistake import NOTHING_YET, Mistake, forgetful, within
from course_utils.marking.mistakes.scoring import Counts
from course_utils.marking.outcomes import Array, Step, best, cheapest, costs, errors


def first_peak(options: Array, merit: Array) -> set[Any]:
    steps = np.append(np.diff(merit), -1)
    return {options[np.argmax(steps < 0)], options[np.argmax(steps <= 0)]}


def first_peak_by_size(direction: int, options: Array, merit: Array) -> set[Any]:
    order = np.argsort(direction * options)
    return first_peak(options[order], merit[order])


def last_rise(options: Array, merit: Array) -> set[Any]:
    steps = np.append(1, np.diff(merit))
    return {options[steps > 0][-1], options[steps >= 0][-1]}


# Each version takes the candidates and their merits: an accuracy, or a cost made negative.
_PICK = [
    Mistake(
        "Worst candidate chosen",
        "This candidate does worst. Check whether you want the smallest score or the largest, and "
        "that each comparison points the right way.",
        lambda options, merit: best(options, -merit),
    ),
    Mistake(
        "Position in place of the candidate",
        "This comes from where the best candidate stands in the list. Return the candidate itself.",
        lambda options, merit: best(range(len(options)), merit),
        lambda options, merit: best(range(1, len(options) + 1), merit),
    ),
    Mistake(
        "Score in place of the candidate",
        "This is the best score. Return the candidate that earns it.",
        lambda options, merit: {abs(merit.max())},
    ),
    Mistake(
        "Candidate returned with its score",
        "The best candidate comes back paired with its score. Return the candidate alone.",
        lambda options, merit: {(x, abs(merit.max())) for x in best(options, merit)},
        lambda options, merit: {(abs(merit.max()), x) for x in best(options, merit)},
    ),
    Mistake(
        "Scores never compared",
        "This is every candidate's score. One step remains: choose by them.",
        lambda options, merit: {tuple(abs(merit))},
    ),
    Mistake(
        "Largest or smallest candidate, not best",
        "The same extreme always wins. Either the candidates are compared by their own size, or "
        "the score that you work out only ever moves one way with it.",
        lambda options, merit: {options.max()},
        lambda options, merit: {options.min()},
    ),
    Mistake(
        "First candidate always wins",
        "No later candidate ever replaces the first. Check that each gets a score of its own, "
        "where your best score starts, and that nothing returns from inside the loop.",
        lambda options, merit: {options[0]},
    ),
    Mistake(
        "Last candidate always wins",
        "Each candidate replaces the one before. Check that each gets a score of its own, that "
        "your best score so far is updated, and what you return after the loop.",
        lambda options, merit: {options[-1]},
        lambda options, merit: {options[merit != 0][-1]},
    ),
    Mistake(
        "Search stops too soon",
        "The search ends as soon as the score stops improving. A better candidate can come later, "
        "so try them all.",
        first_peak,
        partial(first_peak_by_size, 1),
        partial(first_peak_by_size, -1),
    ),
    Mistake(
        "Compared only with the one before",
        "Each score is compared with its neighbour in the list. Compare it with the best so far.",
        last_rise,
    ),
    Mistake(
        "One candidate never tried",
        "The first or last candidate is left out. Check your range or slice.",
        lambda options, merit: best(options[1:], merit[1:]),
        lambda options, merit: best(options[:-1], merit[:-1]),
    ),
    Mistake(
        "Scores parted from their candidates",
        "One list is sorted and the other is not, so the best score points to the wrong candidate.",
        lambda options, merit: best(np.sort(options), merit),
        lambda options, merit: best(options, merit[np.argsort(options)]),
    ),
]


def picks(words: dict[str, str]) -> list[Mistake]:
    """The mistakes above, in one exercise's own words."""

    def reworded(text: str) -> str:
        for old, new in words.items():
            text = text.replace(old, new).replace(old.capitalize(), new[0].upper() + new[1:])
        return re.sub(r"^K\b", "The k", text)

    return [Mistake(reworded(m.name), reworded(m.advice), *m.versions) for m in _PICK]


def _flagging(flag: Step, y: Array, scores: Array, cuts: Array, miss: float, alarm: float) -> Any:
    misses, alarms = errors(y, flag(scores, cuts[:, None]))
    return best(cuts, -(miss * misses + alarm * alarms))


def _pricing(cost: Step, y: Array, scores: Array, cuts: Array, miss: float, alarm: float) -> Any:
    misses, alarms = errors(y, scores >= cuts[:, None])
    c = Counts((y == 0).sum() - alarms, alarms, misses, y.sum() - misses)
    return best(cuts, -cost(c, miss, alarm))


def _stored_like(position: int, *arguments: Any) -> Any:
    return best(arguments[2], -costs(*arguments).astype(arguments[position].dtype))


FLAGS = [
    Mistake(
        "Equal score not flagged",
        "A score exactly at the threshold is left unflagged. The exercise says to flag it.",
        np.greater,
    ),
    Mistake(
        "Low scores flagged",
        "The comparison points the wrong way. It is the high scores that are flagged.",
        np.less_equal,
    ),
]
PRICES = [
    Mistake(
        "Costs exchanged",
        "Misses are charged at the false-alarm price, and the other way round. A miss is a true "
        "1 that is not flagged.",
        lambda c, miss, alarm: alarm * c.fn + miss * c.fp,
    ),
    Mistake(
        "Costs ignored",
        "Every error is charged the same. The two kinds have their own prices.",
        lambda c, miss, alarm: c.fn + c.fp,
    ),
    Mistake(
        "Costs not applied as given",
        "Both errors are counted, but not each multiplied by the cost that was passed in.",
        lambda c, miss, alarm: miss * c.fn + c.fp,
        lambda c, miss, alarm: c.fn + alarm * c.fp,
        lambda c, miss, alarm: 5 * c.fn + c.fp,
        lambda c, miss, alarm: 10 * c.fn + c.fp,
    ),
    Mistake(
        "One kind of error left out",
        "Only one kind of error pushes your cost up. Both kinds should add to it.",
        lambda c, miss, alarm: c.fn,
        lambda c, miss, alarm: c.fp,
    ),
    Mistake(
        "Rates in place of counts",
        "Each error is divided by the size of its class. The cost is for every single error.",
        lambda c, miss, alarm: miss * c.fn / (c.fn + c.tp) + alarm * c.fp / (c.fp + c.tn),
    ),
    Mistake(
        "Right predictions charged",
        "Some right predictions are counted as errors. Check both conditions for a miss, and "
        "both for a false alarm.",
        lambda c, miss, alarm: miss * c.fn + alarm * (c.fp + c.tp),
        lambda c, miss, alarm: miss * (c.fn + c.tn) + alarm * c.fp,
    ),
    Mistake(
        "Costs not added",
        "The two kinds of cost are combined in some other way. The total is their sum.",
        lambda c, miss, alarm: c.fn * c.fp,
        lambda c, miss, alarm: abs(miss * c.fn - alarm * c.fp),
        lambda c, miss, alarm: np.maximum(miss * c.fn, alarm * c.fp),
    ),
]
_FORGETS = Mistake(
    *NOTHING_YET,
    lambda cuts, merit: forgetful(zip(cuts, merit, strict=True), 0),
    lambda cuts, merit: forgetful(zip(cuts, merit, strict=True), 1),
)
THRESHOLD = [
    *within(
        lambda pick, y, s, cuts, *prices: pick(cuts, -costs(y, s, cuts, *prices)),
        [*picks({"candidate": "threshold", "score": "cost"}), _FORGETS],
    ),
    *within(_flagging, FLAGS),
    *within(_pricing, PRICES),
    Mistake(
        "Costs lose their decimals",
        "Different total costs are treated as equal. Look for rounding, `int`, or an array made "
        "like one that holds whole numbers, as `zeros_like` does.",
        lambda y, s, cuts, *prices: best(cuts, -np.trunc(costs(y, s, cuts, *prices))),
        partial(_stored_like, 1),
        partial(_stored_like, 2),
    ),
    Mistake(
        "Candidates ignored",
        "The scores themselves are tried as thresholds. The answer must be one of `thresholds`.",
        lambda y, scores, cuts, *prices: cheapest(y, scores, scores, *prices),
    ),
]


MISTAKES = {
    "best_threshold": THRESHOLD,
}

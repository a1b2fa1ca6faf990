"""How a misconception is written down, and the few that any numeric result can suffer."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from course_utils.marking.outcomes import Knn, Step


class Mistake:
    """A short name, advice that is not the solution, and one function for each way to make it.

    Mistakes that behave alike cannot be told apart, so they share an entry, whose advice must be
    true of them all.
    """

    def __init__(self, name: str, advice: str, *versions: Step) -> None:
        self.name, self.advice, self.versions = name, advice, versions


def within(whole: Callable[..., Any], family: list[Mistake]) -> list[Mistake]:
    """A family of faulty steps as mistakes in an exercise, which is `whole(step, *arguments)`."""
    return [
        Mistake(each.name, each.advice, *(partial(whole, step) for step in each.versions))
        for each in family
    ]


def in_knn(exercise: str, **families: list[Mistake]) -> list[Mistake]:
    """The same for a k-NN exercise, with each family given under the name of its step in `Knn`."""

    def whole(slot: str, step: Step, *arguments: Any) -> Any:
        return getattr(Knn(**{slot: step}), exercise)(*arguments)

    return [m for slot, family in families.items() for m in within(partial(whole, slot), family)]


def after(reference: Step, *family: Mistake) -> list[Mistake]:
    """Mistakes made after the right result has been reached."""
    return within(lambda step, *arguments: step(np.array(reference(*arguments))), [*family])


def truncated(reference: Step) -> Mistake:
    def version(first: np.ndarray, *others: Any) -> np.ndarray:
        # The nudge keeps a whole number from dropping by one for its last bit.
        return (np.array(reference(first, *others)) * (1 + 1e-14)).astype(first.dtype)

    return Mistake(
        "Results stored as whole numbers",
        "When the input holds whole numbers, your decimals are cut off. An array made as a copy "
        "of it, or with `zeros_like`, can hold only whole numbers too.",
        version,
    )


def highest_after_elif(values: np.ndarray, start: float) -> Any:
    """The highest of each column, if a value that sets a new low is passed over."""
    lows = np.minimum.accumulate(np.insert(values.astype(float), 0, np.inf, axis=0))[:-1]
    return np.where(values < lows, start, values).max(axis=0)


def forgetful(pairs: Iterable[tuple[Any, Any]], part: int) -> set[Any]:
    """The best of (option, merit) pairs, if the leader is dropped whenever that part of it is 0."""
    strict = loose = None
    for pair in pairs:
        if strict is None or not strict[part] or pair[1] > strict[1]:
            strict = pair
        if loose is None or not loose[part] or pair[1] >= loose[1]:
            loose = pair
    return {leader[0] for leader in (strict, loose) if leader}


def first_places(values: np.ndarray) -> np.ndarray:
    """Where `list.index` finds each value in its row."""
    return (values[..., None] == values[..., None, :]).argmax(axis=-1)


NOTHING_YET = (
    "Zero taken for nothing yet",
    "When your best so far is 0, or empty text, it is replaced as if there were none. `if` and "
    "`not` treat those like `None`, so test with `is None`.",
)
LOOKED_UP = (
    "Repeated value mixed up",
    "When a value appears twice, the two places are confused. `list.index` finds only the first, "
    "and a dictionary keeps only the last. Go by position instead.",
)
ONE_EXTREME = (
    "Each value tried for one extreme only",
    "A value that sets one record is never tried for the other, as happens with `elif`. The first "
    "value is both the smallest and the largest so far.",
)
PERCENT = Mistake(
    "Percentage in place of a fraction",
    "Your result is 100 times too large. The exercise asks for a fraction.",
    lambda right: right * 100,
)
BACKWARDS = Mistake(
    "Subtraction the wrong way round",
    "The size is right but the sign is not. Check which value is taken from which.",
    lambda right: -right,
)
TABLE = [
    Mistake(
        "Rows and columns exchanged",
        "The values are right, but columns stand where rows should. What does a row stand for?",
        lambda right: right.T,
        lambda right: right.T.reshape(right.shape),
    ),
    Mistake(
        "Table flattened",
        "The values are right, but they are in one long list. The result needs rows.",
        lambda right: right.ravel(),
        lambda right: right.T.ravel(),
    ),
    Mistake(
        "Only one row or column done",
        "Just one row or column is worked out. Is a `return` inside your loop, or the line that "
        "stores a result outside it?",
        lambda right: right[0],
        lambda right: right[-1],
        lambda right: right[:, 0],
        lambda right: right[:, -1],
        lambda right: right[0, 0],
        lambda right: np.vstack([right[:1], 0 * right[1:]]),
        lambda right: np.hstack([right[:, :1], 0 * right[:, 1:]]),
        lambda right: np.hstack([0 * right[:, :-1], right[:, -1:]]),
    ),
    Mistake(
        "Every row is the same list",
        "All your rows are equal. Repeating or reusing one list does not copy it, so writing to "
        "one row writes to all.",
        lambda right: np.tile(right[-1], (len(right), 1)),
        lambda right: np.tile(right.max(axis=0), (len(right), 1)),
    ),
]

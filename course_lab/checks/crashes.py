"""What Python's and NumPy's error messages mean, for a beginner."""

import re
from itertools import takewhile
from traceback import extract_tb, walk_tb

from course_lab.checks.exercises import EXERCISES
from course_lab.checks.values import one_line

# A pattern for the error's type and text, a name, and advice. The first match is taken.
_MEANINGS = [
    (
        r"^NotImplementedError",
        "Placeholder left in",
        "The code reached `raise NotImplementedError()`. Delete that line, and return a result.",
    ),
    (
        r"^TypeError: {name}\(\) (takes|missing)",
        "Different parameters",
        "The call does not fit your `def` line. Keep its parameters as they were given.",
    ),
    (
        r"^TypeError: \S+\(\) (takes|missing|got)",
        "Call with the wrong arguments",
        "A function that you call is not given the arguments that it expects.",
    ),
    (
        r"^ValueError: \w+ must (be \d-D|have \d|not be empty|hold only|be a whole number)",
        "Earlier function given the wrong input",
        "A function that you call is given something that it cannot take. Check each argument, "
        "and their order.",
    ),
    (
        r"^UnboundLocalError",
        "Variable used before it is set",
        "That variable has no value yet. Give it one inside the function, on every path.",
    ),
    (
        r"^NameError",
        "Undefined name",
        "Nothing has that name. Check its spelling, and that this notebook defines or imports it: "
        "functions from other notebooks are not here.",
    ),
    (
        r"^(ModuleNotFound|Import)Error",
        "Import that fails",
        "That import is not available. The libraries that the lesson uses are all you need.",
    ),
    (r"^RecursionError", "Function calls itself", "The function calls itself without end."),
    (
        r"bitwise_xor|for \^",
        "^ used as a power",
        "In Python `^` works on the bits of whole numbers. A power is written `**`.",
    ),
    (
        r"truth value of an? \w+ (with more|is ambiguous)",
        "Array used as one true or false",
        "`if`, `and`, `or`, `min` and `max` need one true or false, and were given a whole array. "
        "NumPy's own `.min` and `.max` take an `axis`. To combine comparisons, use `&` or `|`, "
        "with brackets round each.",
    ),
    (
        r"Cannot cast ufunc .* output",
        "In-place arithmetic on whole numbers",
        "An operator such as `-=` or `/=` writes into the array on its left, and an array of "
        "whole numbers cannot hold the result. Make a new array instead.",
    ),
    (
        r"must have no negative elements|Cannot cast array data from dtype\('<U|"
        r"slices, not (numpy.)?str",
        "Labels treated as counting numbers",
        "Tools such as `np.bincount` take only 0, 1, 2 and so on. Labels can be text, or negative.",
    ),
    (
        r"invalid literal for int|could not convert string to float",
        "Text treated as a number",
        "Text is being turned into a number. Labels are names: compare and count them as they are.",
    ),
    (
        r"kth\(=\d+\) out of bounds",
        "Fails when k is the number of rows",
        "Positions count from 0, so with k rows there is no position k.",
    ),
    (
        r"'numpy.ndarray' object has no attribute",
        "Array used as another type",
        "This is a NumPy array, which lacks the methods of a list or a pandas table.",
    ),
    (
        r"only integer scalar arrays can be converted|list indices must be integers",
        "List indexed like an array",
        "A list takes one whole number in its square brackets. Only an array takes several.",
    ),
    (
        r"only (length-1|size-1|0-dimensional) arrays can be converted",
        "Array where one number is needed",
        "`float`, `int` and the `math` functions take one number, and were given a whole array.",
    ),
    (
        r"Expected (a )?2(D|-dimensional)",
        "One row where a table is needed",
        "scikit-learn takes a table of rows, even when there is only one row.",
    ),
    (
        r"builtin_function_or_method|'method'",
        "Method not called",
        "A method is named but never called: it needs round brackets after it.",
    ),
    (
        r"object is not callable",
        "Value called like a function",
        "Round brackets follow something that is not a function. Look for a missing operator or "
        "square bracket, or a variable that has taken a function's name.",
    ),
    (
        r"'NoneType'",
        "None used as a value",
        "Something is `None`. A function with no `return` gives `None`, and so do `.sort()` and "
        "`.append()`.",
    ),
    (
        r"^ZeroDivisionError",
        "Division by zero",
        "Find the divisor that is 0 here, and read what the exercise asks for in that case.",
    ),
    (
        r"math domain error|expected a nonnegative input",
        "Root of a negative number",
        "A `math` function was given a number outside its range, such as a negative one.",
    ),
    (
        r"inconsistent numbers of samples|features, but \w+ is expecting",
        "Shapes that do not match",
        "These arrays do not belong together. Check that each is one of your function's own "
        "parameters, and not a variable from the notebook.",
    ),
    (
        r"could not be broadcast|could not broadcast|not aligned|axis -?\d+ is out of bounds",
        "Shapes that do not match",
        "An array does not have the shape that this step needs. Print each `.shape` before it.",
    ),
    (
        r"^IndexError.*(out of bounds|out of range)",
        "Position past the end",
        "A position is past the end. Print it beside the length of what it points into.",
    ),
    (
        r"^IndexError.*(only integers|must be of integer)",
        "Value used as a position",
        "Something in square brackets is not a whole number. Is it a value, not a position?",
    ),
    (
        r"values to unpack",
        "Fixed number of values assumed",
        "The names on the left of an `=` or `for` do not match the number of values on the right.",
    ),
    (
        r"is not iterable|not subscriptable|has no len|index to scalar|too many indices|unsized",
        "One value used as many",
        "Something is looped over or indexed that has fewer dimensions than this step needs.",
    ),
    (
        r"cannot be interpreted as an integer",
        "Value used as a count",
        "`range` and array sizes need a whole number, such as a length.",
    ),
    (
        r"unsupported operand.*'(list|tuple)'|multiply sequence|only concatenate",
        "Arithmetic on a list",
        "Lists do not do arithmetic element by element. NumPy arrays do.",
    ),
    (
        r"'(list|tuple)' object has no attribute",
        "List used as an array",
        "This is a plain list or tuple, which lacks the methods of a NumPy array.",
    ),
    (
        r"unhashable type",
        "Array used as a key",
        "A set member or dictionary key must be a single value, and was a whole array or list.",
    ),
    (
        r"^KeyError",
        "Missing key",
        "That key is looked up before anything has been stored under it.",
    ),
]


def describe(error: BaseException) -> str:
    """The error as the last line of a traceback would give it."""
    kind = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    return one_line(f"{kind.__name__}: {error}".removesuffix(": "), 200)


def students_line(error: BaseException) -> str:
    """The last line of the notebook's own code that the error passed through, if that is known."""
    frames = zip(walk_tb(error.__traceback__), extract_tb(error.__traceback__), strict=False)
    own = [at for (frame, _), at in frames if frame.f_globals.get("__name__") == "__main__"]
    # An earlier exercise has passed its own check, so the fault is in the call to it.
    caller = takewhile(lambda at: at.name == own[0].name or at.name not in EXERCISES, own)
    lines = [at.line for at in caller]
    # A grader that runs the student's code in another process sends the line as a note.
    notes = [re.fullmatch(r"line \d+: (.*)", note) for note in getattr(error, "__notes__", [])]
    lines += [note[1] for note in notes if note]
    return one_line(lines[-1] or "", 120) if lines else ""


def meaning(error: BaseException, function_name: str) -> tuple[str, str] | None:
    """A name for this kind of error and advice on it, if it is a familiar one."""
    text = describe(error)
    for pattern, name, advice in _MEANINGS:
        if re.search(pattern.replace("{name}", function_name), text):
            return name, advice
    return None

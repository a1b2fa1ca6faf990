"""Plain data as bytes: all that passes between the judge and a student's process.

Unpacking builds only the types listed here and runs none of the sender's code.
"""

import builtins
import math
import reprlib
from collections import Counter, deque, namedtuple
from collections.abc import Callable, Iterator, Mapping, MappingView
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any, NoReturn

import msgpack
import numpy as np
import pandas as pd

from course_grader.sandbox import MB

LARGEST = 16 * MB
MOST_ITEMS = 2_000_000
PLAIN_DTYPES = "biufcSUMm"


class Opaque:
    """Stands for an object that is not plain data. It equals nothing and can do nothing."""

    def __init__(self, text: str) -> None:
        self._text = str(text)

    def __repr__(self) -> str:
        return self._text

    def __bool__(self) -> NoReturn:
        raise TypeError(f"{self!r} is not plain data, so it is neither true nor false")

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{self!r} is not plain data, so a test cannot use its .{name}")


@dataclass(frozen=True)
class Callback:
    """Stands for a function that stays with the judge."""

    number: int


def _listed(values: Any) -> list[Any]:
    items = list(islice(values, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise ValueError(f"the result has more than {MOST_ITEMS:,} items")
    return items


def _take_apart(value: Any) -> list[Any]:
    """A tag and the arguments of its entry in BUILDERS. A subclass goes as its plain base."""
    match value:
        case np.ndarray() | np.generic():
            array = np.asarray(value)
            if array.nbytes > LARGEST:
                raise ValueError(f"the result, of shape {array.shape}, is too large")
            if array.dtype.kind not in PLAIN_DTYPES:
                return ["objects", list(array.shape), array.ravel().tolist()]
            tag = "array" if isinstance(value, np.ndarray) else "scalar"
            return [tag, list(array.shape), array.dtype.str, array.tobytes()]
        case tuple() if hasattr(value, "_fields"):
            return ["record", type(value).__name__, list(value._fields), list(value)]
        case pd.DataFrame():
            columns = [column.reset_index(drop=True) for _, column in value.items()]
            return ["frame", columns, value.columns, value.index]
        case pd.Series():
            return ["series", value.to_numpy(), str(value.dtype), value.index, value.name]
        case pd.Index():
            return ["index", value.tolist(), list(value.names)]
        case pd.api.extensions.ExtensionArray():
            return ["plain", np.asarray(value)]
        case Counter():
            return ["counter", dict(value)]
        case Mapping():
            return ["plain", dict(value)]
        case Callback(number):
            return ["callback", number]
        case int():
            return ["int", hex(value)]
        case float():
            return ["plain", float.__float__(value)]
        case str():
            return ["plain", str.__str__(value)]
        case complex():
            return ["complex", value.real, value.imag]
        case Fraction():
            return ["fraction", value.numerator, value.denominator]
        case Decimal():
            return ["decimal", str(value)]
        case list() | range() | MappingView():
            return ["plain", _listed(value)]
        case Iterator():
            return ["iterator", _listed(value)]
    for kind in (tuple, set, frozenset, deque):
        if isinstance(value, kind):
            return [kind.__name__, _listed(value)]
    return ["opaque", f"<{type(value).__name__} object>" if callable(value) else _brief(value)]


def _brief(value: Any) -> str:
    text = reprlib.repr(value)
    return f"<{type(value).__name__} object>" if "0x" in text or text[:1] == "<" else f"<{text}>"


def _checked(shape: list[int]) -> list[int]:
    # An empty array costs no bytes to send, however many rows it claims to have.
    if math.prod(max(1, size) for size in shape) > LARGEST:
        raise ValueError("the array is too large")
    return shape


def _array(shape: list[int], dtype: str, data: bytes) -> Any:
    if np.dtype(dtype).kind not in PLAIN_DTYPES:
        raise ValueError("the array is not plain data")
    return np.frombuffer(data, dtype).reshape(_checked(shape)).copy()


def _series(values: Any, dtype: str, index: Any, name: Any) -> pd.Series:
    return pd.Series(values, index=index, name=name).astype(str(dtype))


def _frame(columns: list[Any], names: Any, index: Any) -> pd.DataFrame:
    table = pd.DataFrame(dict(enumerate(columns)), index=range(len(index)))
    return table.set_axis(names, axis=1).set_axis(index, axis=0)


def _index(items: list[Any], names: list[Any]) -> pd.Index:
    if len(names) > 1:
        return pd.MultiIndex.from_tuples(items, names=names)
    return pd.Index(items, name=names[0], tupleize_cols=False)


BUILDERS: dict[str, Callable[..., Any]] = {
    "array": _array,
    "scalar": lambda *parts: _array(*parts)[()],
    "objects": lambda shape, items: np.fromiter(items, object).reshape(_checked(shape)),
    "record": lambda name, fields, items: namedtuple(name, fields, rename=True)(*items),
    "frame": _frame,
    "series": _series,
    "index": _index,
    "int": lambda digits: int(digits, 16),
    "fraction": lambda top, bottom: Fraction(top, bottom),
    "plain": lambda value: value,
    "callback": Callback,
    "opaque": Opaque,
    "iterator": iter,
    **{
        kind.__name__.lower(): kind
        for kind in (complex, Decimal, Counter, tuple, set, frozenset, deque)
    },
}


def pack(value: Any) -> bytes:
    packer = msgpack.Packer(default=_extension, strict_types=True, unicode_errors="replace")
    data: bytes = packer.pack(value)
    if len(data) > LARGEST:
        raise ValueError(f"the result is larger than {LARGEST // MB} MB")
    return data


def unpack(data: bytes, depth: int = 0) -> Any:
    if depth > 32:  # each level takes a large piece of the C stack
        raise ValueError("the result is nested too deeply")

    def build(code: int, inner: bytes) -> Any:
        tag, *parts = unpack(inner, depth + 1)
        return BUILDERS[tag](*parts)

    return msgpack.unpackb(data, ext_hook=build, strict_map_key=False)


def _extension(value: Any) -> msgpack.ExtType:
    return msgpack.ExtType(0, pack(_take_apart(value)))


def frame(message: list[Any]) -> bytes:
    data = pack(message)
    return len(data).to_bytes(4) + data


def describe_error(error: BaseException) -> list[str]:
    """The nearest built-in type, and the text."""
    base = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    text = str(error.args[0]) if isinstance(error, KeyError) and error.args else str(error)
    return [base.__name__, text[:500]]


def rebuild_error(name: str, text: str) -> Exception:
    """An ordinary exception: one that would end a loop or the process quietly becomes another."""
    kind = getattr(builtins, name, None)
    special = (StopIteration, StopAsyncIteration, UnicodeError, ExceptionGroup)
    if isinstance(kind, type) and issubclass(kind, Exception) and not issubclass(kind, special):
        return kind(text)
    return RuntimeError(f"{name}: {text}")

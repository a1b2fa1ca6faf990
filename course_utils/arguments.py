"""Turn arguments into arrays, or say which one is at fault."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def numbers(name: str, value: ArrayLike, *dimensions: int, width: int | None = None) -> Floats:
    """Finite numbers with one of the given numbers of dimensions, and `width` along the last."""
    try:
        array = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must hold only numbers, in rows of equal length") from None
    _check_shape(name, array, dimensions, width)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must not hold NaN or infinity")
    return array


def names(name: str, value: ArrayLike, length: int | None = None) -> np.ndarray:
    """A 1-D array of labels of any type."""
    array = np.asarray(value)
    _check_shape(name, array, (1,), length)
    return array


def flags(name: str, value: ArrayLike, length: int | None = None) -> NDArray[np.bool_]:
    """A 1-D array of 0s and 1s, as booleans."""
    array = numbers(name, value, 1, width=length)
    if ((array != 0) & (array != 1)).any():
        raise ValueError(f"{name} must hold only 0 and 1")
    return array == 1


def check_k(name: str, k: object, rows: int) -> None:
    if not isinstance(k, int | np.integer) or not 1 <= k <= rows:
        raise ValueError(f"{name} must be a whole number from 1 to {rows} (the rows), not {k}")


def _check_shape(
    name: str, array: np.ndarray, dimensions: tuple[int, ...], width: int | None
) -> None:
    if array.ndim not in dimensions:
        wanted = " or ".join(f"{count}-D" for count in dimensions)
        raise ValueError(f"{name} must be {wanted}, but its shape is {array.shape}")
    if array.size == 0:
        raise ValueError(f"{name} must not be empty")
    if width is not None and array.shape[-1] != width:
        unit = "columns" if array.ndim == 2 else "values"
        raise ValueError(f"{name} must have {width} {unit}, but it has {array.shape[-1]}")

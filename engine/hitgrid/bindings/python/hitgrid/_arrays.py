"""Turns values into what C reads. Arrays are copied, so that no other thread can change one in a call."""

import ctypes
import enum
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import InputError, unsigned

Array = NDArray[Any]
Floats = NDArray[np.float64]
Slots = NDArray[np.uint32]
Ids = NDArray[np.uint64]
Starts = NDArray[np.int64]
_Choice = TypeVar("_Choice", bound=enum.IntEnum)


def checked(name: str, values: ArrayLike, dtype: Any) -> Array:
    """The values as they are, if they can become `dtype` without a change of meaning."""
    if type(values) is np.ndarray and values.dtype == dtype:
        return values
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        raise InputError(f"{name} cannot have masked values")
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length") from None
    kind = np.dtype(dtype).kind
    if kind == "u" and array.dtype.kind == "f" and isinstance(values, (list, tuple)):
        # NumPy makes floats of a list of integers on both sides of 2**63.
        if all(isinstance(value, (int, np.integer)) and value >= 0 for value in values):
            array = np.array([int(value) for value in values], np.uint64)
    allowed, words = {"f": ("fiu", "numbers"), "b": ("biu", "booleans")}.get(kind, ("iu", "integers"))
    if array.size > 0 and array.dtype.kind not in allowed:
        raise TypeError(f"{name} must hold {words}, not {array.dtype}")
    if array.size > 0 and kind in "iu" and not np.can_cast(array.dtype, dtype):
        limits = np.iinfo(dtype)
        for number in (int(array.min()), int(array.max())):
            if not limits.min <= number <= limits.max:
                raise InputError(f"{name} holds {number}, but must be from {limits.min} to {limits.max}")
    return array


def column(name: str, values: ArrayLike, dtype: Any, count: int | None = None) -> Array:
    """With a count, one value stands for all."""
    return copied(name, checked(name, values, dtype), dtype, count)


def copied(name: str, array: Array, dtype: Any, count: int | None) -> Array:
    if count is not None and array.ndim == 0:
        return np.full(count, array, dtype)
    check_length(name, array, count)
    return np.array(array, dtype, order="C")


def check_length(name: str, array: Array, count: int | None) -> None:
    if array.ndim != 1:
        raise InputError(f"{name} must have one dimension, but its shape is {array.shape}")
    if count is not None and len(array) != count:
        raise InputError(f"{name} has {len(array)} values, but {count} are needed")


def pairs(name: str, values: ArrayLike, dtype: Any = np.float64) -> Array:
    array = checked(name, values, dtype)
    if array.shape != (0,) and array.shape[1:] != (2,):
        raise InputError(f"{name} must be rows of x and y, but its shape is {array.shape}")
    return np.array(array, dtype, order="C").reshape(-1, 2)


def address(array: Array | None) -> int | None:
    """The array must be kept until the call is over."""
    if array is None or array.size == 0:
        return None
    # Several times as fast as `array.ctypes`.
    return ctypes.addressof(ctypes.c_char.from_buffer(array))  # type: ignore[arg-type]


def rows_from(fill: Callable[[int | None, int, ctypes.c_uint32], None], dtype: Any, *row: int,
              room: int = 64) -> Array:
    """For a function that writes up to `room` rows, and tells how many there are."""
    count = ctypes.c_uint32()
    while True:
        rows = np.empty((room, *row), dtype)
        fill(address(rows), room, count)
        if count.value <= room:
            return rows[:count.value].copy()
        room = count.value


def point(name: str, value: ArrayLike) -> tuple[float, float]:
    array = checked(name, value, np.float64)
    check_length(name, array, 2)
    x, y = array.tolist()
    return x, y


def listed(name: str, values: ArrayLike, dtype: Any) -> Array:
    """One value is a list of one."""
    return column(name, np.atleast_1d(checked(name, values, dtype)), dtype)


def choice(name: str, value: object, kind: type[_Choice]) -> _Choice:
    """A member, its number, or its name in either case."""
    if isinstance(value, enum.Enum) and not isinstance(value, kind):
        raise TypeError(f"{name} must be hitgrid.{kind.__name__}, not {type(value).__name__}")
    number = None if isinstance(value, str) else unsigned(name, value)
    try:
        return kind[value.upper()] if isinstance(value, str) else kind(number or 0)
    except (KeyError, ValueError):
        known = ", ".join(member.name.lower() for member in kind)
        raise InputError(f"{name} is {value!r}, but must be one of {known}") from None


def read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view

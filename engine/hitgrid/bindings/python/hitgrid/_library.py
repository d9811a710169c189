"""Loads the C library, and checks each number on its way in, since ctypes would wrap a large one."""

import ctypes
import numbers
import operator
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Error(Exception):
    """The library failed."""


class InputError(Error, ValueError):
    """A value breaks a rule or a limit. The message names it."""


class ClosedError(Error, ValueError):
    """An object was used after its `close`."""


def _load() -> ctypes.CDLL:
    here = Path(__file__).resolve().parent
    path = next(here.glob("*hitgrid_c.*"), None) or os.environ.get("HITGRID_LIBRARY")
    if not path:
        raise ImportError("this hitgrid has no library in it; install it with pip, or set HITGRID_LIBRARY")
    try:
        # Once it is loaded, the system looks for no other copy. Windows looks beside the library by itself.
        for highway in here.glob("libhwy.so*") if sys.platform == "linux" else ():
            ctypes.CDLL(str(highway))
        return ctypes.CDLL(str(path))
    except OSError as error:
        raise ImportError(f"hitgrid cannot load its library: {error}") from None


library = _load()
Check = Callable[[str, Any], Any]


def real(name: str, value: object) -> float:
    if isinstance(value, (float, int, numbers.Real)):
        try:
            return float(value)
        except OverflowError:
            raise InputError(f"{name} is too large") from None
    raise TypeError(f"{name} must be a number, not {type(value).__name__}")


def _whole(least: int, most: int) -> Check:
    def check(name: str, value: Any) -> int:
        try:
            number = operator.index(value)
        except TypeError:
            raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
        if not least <= number <= most:
            raise InputError(f"{name} is {number}, but must be from {least} to {most}")
        return number

    return check


unsigned = _whole(0, 2**32 - 1)
_CHECKS: dict[object, Check] = {
    ctypes.c_double: real,
    ctypes.c_int32: _whole(-(2**31), 2**31 - 1),
    ctypes.c_uint32: unsigned,
    ctypes.c_uint64: _whole(0, 2**64 - 1),
}
_FIELD_CHECKS: dict[type, dict[str, Check | None]] = {}


class Struct(ctypes.Structure):
    """Sets its own `size`, if it has one. A field that is None stays 0."""

    def __init__(self, **fields: Any) -> None:
        checks = _FIELD_CHECKS.get(type(self))
        if checks is None:
            checks = _FIELD_CHECKS[type(self)] = {field[0]: _CHECKS.get(field[1]) for field in self._fields_}
        if "size" in checks:
            self.size = ctypes.sizeof(self)
        for name, value in fields.items():
            check = checks[name]
            if value is not None:
                setattr(self, name, check(name, value) if check else value)


def bind(name: str, result: Any, *parameters: tuple[str, Any]) -> Callable[..., Any]:
    try:
        function = getattr(library, name)
    except AttributeError:
        raise ImportError(f"the hitgrid library lacks {name}, so it is older than this package") from None
    function.restype = result
    function.argtypes = [kind for _, kind in parameters]
    return function  # type: ignore[no-any-return]


def _pointer(name: str, value: Any) -> Any:
    return None if value is None else ctypes.byref(value)


def bind_raising(report: type[Struct], statuses: Any, name: str,
                 *parameters: tuple[str, Any]) -> Callable[..., None]:
    """For a function that ends in a hitgrid_error. A struct or a result is passed by reference."""
    function = bind(name, ctypes.c_int32, *parameters, ("error", ctypes.c_void_p))
    # An address or a small integer needs no check.
    checks = [(word, _CHECKS.get(kind, _pointer), 2**31 if kind in _CHECKS else 2**64)
              for word, kind in parameters]
    blank = bytes(report())
    errors = {statuses.BAD_INPUT: InputError, statuses.NO_MEMORY: MemoryError}

    def call(*arguments: Any) -> None:
        error = report.from_buffer_copy(blank)
        passed = [value if type(value) is int and 0 <= value < most else check(word, value)
                  for (word, check, most), value in zip(checks, arguments, strict=True)]
        if status := function(*passed, ctypes.byref(error)):
            raise errors.get(status, Error)(error.message.decode(errors="replace"))

    return call

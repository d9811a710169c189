"""Agents, as arrays."""

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Array, address, check_length, checked, column, copied, read_only
from ._handle import expect

Numbers = NDArray[np.floating[Any]]
_FLOATS = {np.dtype(np.float32)}


class Agent(NamedTuple):
    """A disc, or with a height an upright cylinder."""

    slot: int
    x: float
    y: float
    body: float = 0.0
    layers: int = 1
    elevation: float = 0.0
    height: float = 0.0


class Agents:
    """A copy of your arrays, in which element i is the agent in slot i.

    After `x` and `y`, one value may stand for all. Where `present` is false, the slot is empty.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, body: ArrayLike | None = None, *,
                 layers: ArrayLike | None = None, present: ArrayLike | None = None,
                 elevation: ArrayLike | None = None, height: ArrayLike | None = None) -> None:
        numbers = {"x": checked("x", x, np.float32), "y": checked("y", y, np.float32)}
        for name, values in (("body", body), ("elevation", elevation), ("height", height)):
            if values is not None:
                numbers[name] = checked(name, values, np.float32)
        dtype = np.float32 if {array.dtype for array in numbers.values()} == _FLOATS else np.float64
        check_length("x", numbers["x"], None)
        count = len(numbers["x"])
        columns = {name: copied(name, array, dtype, count) for name, array in numbers.items()}
        if layers is not None:
            columns["layers"] = column("layers", layers, np.uint32, count)
        if present is not None:
            columns["present"] = column("present", present, np.bool_, count)
        self._columns = columns
        self._struct = _native.Agents(count=count, floats=int(dtype is np.float32), stride=0,
                                      **{name: address(array) for name, array in columns.items()})

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Agents, **self._columns), ()

    def _column(self, name: str, default: object) -> Array:
        array = self._columns.get(name)
        return read_only(np.full(len(self), default) if array is None else array)

    def __len__(self) -> int:
        return len(self._columns["x"])

    def __iter__(self) -> Iterator[Agent]:
        """Those that are present."""
        slots = np.flatnonzero(self.present)
        fields = [getattr(self, name)[slots].tolist() for name in Agent._fields[1:]]
        return map(Agent._make, zip(slots.tolist(), *fields))

    @property
    def x(self) -> Numbers:
        return read_only(self._columns["x"])

    @property
    def y(self) -> Numbers:
        return read_only(self._columns["y"])

    @property
    def body(self) -> Numbers:
        return self._column("body", 0.0)

    @property
    def elevation(self) -> Numbers:
        return self._column("elevation", 0.0)

    @property
    def height(self) -> Numbers:
        return self._column("height", 0.0)

    @property
    def layers(self) -> NDArray[np.uint32]:
        return self._column("layers", np.uint32(1))

    @property
    def present(self) -> NDArray[np.bool_]:
        return self._column("present", True)


def agents_struct(agents: Agents) -> _native.Agents:
    """The agents must be kept until the call is over."""
    expect("agents", agents, Agents)
    return agents._struct

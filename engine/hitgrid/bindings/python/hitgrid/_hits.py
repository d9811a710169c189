"""A batch's hits, and the library's memory in which they are gathered."""

import ctypes
import dataclasses
import functools
import operator
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Slots, Starts, address
from ._handle import Handle

# Copying a large batch's hits would take a quarter as long as finding them.
_MOST_COPIED = 16_384
_MOST_SPARE_ROOMS = 8


@dataclasses.dataclass(frozen=True, eq=False)
class Hits:
    """Hit i is of the agent in `slots[i]`, by `casts[i]`. Unless sorted, the casts come in any order.

    Cast c has `counts[c]` hits, from `starts[c]` on. `hits[c]` gives their slots.
    """

    slots: Slots
    starts: Starts
    counts: NDArray[np.uint32]

    @functools.cached_property
    def casts(self) -> NDArray[np.uint32]:
        order = np.argsort(self.starts).astype(np.uint32)
        return np.repeat(order, self.counts[order].astype(np.intp))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, cast: int) -> Slots:
        start = self.starts[operator.index(cast)]
        return self.slots[start:start + self.counts[cast]]

    def __iter__(self) -> Iterator[Slots]:
        return (self[cast] for cast in range(len(self)))


class _Room(Handle):
    """One call or one result has it at a time."""

    def __init__(self) -> None:
        self._create(_native.hits_create, _native.hits_destroy)


# Otherwise the collector of cycles could free a room just as its loan gives it back.
_lent: set[_Room] = set()


class _Loan:
    """The base of an array that lies in a room. When the last view of it is gone, the room is used again."""

    def __init__(self, rooms: "Rooms", room: _Room, first: int | None, count: int) -> None:
        self._rooms, self._room = rooms, room
        _lent.add(room)
        self.__array_interface__ = {"version": 3, "typestr": "=u4", "shape": (count,), "data": (first, False)}

    def __del__(self) -> None:
        _lent.discard(self._room)
        self._rooms.give_back(self._room)


class Rooms:
    def __init__(self) -> None:
        self._spare: list[_Room] = []

    def take(self) -> _Room:
        try:
            return self._spare.pop()
        except IndexError:
            return _Room()

    def give_back(self, room: _Room) -> None:
        if len(self._spare) < _MOST_SPARE_ROOMS:
            self._spare.append(room)

    def hits_in(self, room: _Room, in_order: bool) -> Hits:
        casts, total = ctypes.c_uint32(), ctypes.c_uint64()
        _native.hits_total(room._pointer, casts, total)
        starts = np.empty(casts.value + 1, np.int64)
        if in_order or total.value <= _MOST_COPIED:
            slots = np.empty(total.value, np.uint32)
            _native.hits_copy(room._pointer, address(starts), address(slots), None, total.value)
            self.give_back(room)
            return Hits(slots, starts[:-1], (starts[1:] - starts[:-1]).astype(np.uint32))
        first, counts = ctypes.c_void_p(), np.empty(casts.value, np.uint32)
        _native.hits_view(room._pointer, first, address(starts), address(counts))
        return Hits(np.asarray(_Loan(self, room, first.value, total.value)), starts[:-1], counts)

"""What effects, interest, observers and trackers report."""

import ctypes
import dataclasses
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Ids, Slots, address
from ._handle import Handle, Use


@dataclasses.dataclass(frozen=True, eq=False)
class Events:
    """In order. In event i the agent in `slots[i]` enters `places[i]` if `entered[i]`, or else leaves it."""

    entered: NDArray[np.bool_]
    slots: Slots
    places: Ids

    def __len__(self) -> int:
        return len(self.slots)


class _Queue(Handle):
    def __init__(self) -> None:
        self._create(_native.events_create, _native.events_destroy)

    def take(self) -> Events:
        count = ctypes.c_uint64()
        _native.events_count(self._pointer, count)
        kinds, slots, places = (np.empty(count.value, dtype) for dtype in (np.uint8, np.uint32, np.uint64))
        _native.events_take(self._pointer, address(kinds), address(slots), address(places), len(slots), count)
        return Events(kinds == _native.EventKind.ENTER, slots, places)


class EventSource(Handle):
    """Its queue is used only while it is being changed. Events of a call that raised come with the next."""

    _queue: _Queue | None = None

    def _events(self) -> _Queue:
        self._queue = self._queue or _Queue()
        return self._queue

    def _with_events(self, function: Callable[..., None], *arguments: object) -> Events:
        with Use(writes=[self]):
            function(self._pointer, *arguments, self._events()._pointer)
            return self._events().take()

"""Shots in flight."""

import ctypes
from collections.abc import Iterable
from typing import NamedTuple

from numpy.typing import ArrayLike

from . import _native
from ._agents import Agents, agents_struct
from ._casts import Cast, pack_one
from ._handle import Handle, Use, expect, pointer_of
from ._index import AgentIndex
from ._library import InputError
from ._query import Filter, Query
from ._walls import Walls


class Touch(NamedTuple):
    """A hit, `time` seconds after the shot left. The two meet at x and y."""

    slot: int
    time: float
    x: float
    y: float


class Flight(NamedTuple):
    """Where a shot is, and its hits in the last tick, in their order."""

    done: bool
    x: float
    y: float
    touches: list[Touch]


class Shot(Handle):
    """From a `shot` cast with a speed. It keeps the walls alive."""

    _walls: Walls | None = None

    def __init__(self, cast: Cast, walls: Walls | None = None) -> None:
        packed = pack_one(cast)
        expect("walls", walls, Walls, optional=True)
        with Use([walls, *packed.stencils]):
            self._create(_native.shot_create, _native.shot_destroy, packed.address, pointer_of(walls))
        self._walls = walls

    def state(self) -> Flight:
        flight, touch, touches = _native.Flight(), _native.Touch(), []
        with Use([self]):
            _native.shot_state(self._pointer, flight)
            for number in range(flight.touch_count):
                _native.shot_touch(self._pointer, number, touch)
                touches.append(Touch(touch.slot, touch.time, touch.x, touch.y))
        return Flight(flight.done != 0, flight.x, flight.y, touches)


def advance(shots: Iterable[Shot], before: Agents, now: AgentIndex, seconds: float, *,
            accept: Filter | None = None, tie_keys: ArrayLike | None = None) -> None:
    """Flies the shots for one tick, in which the agents went straight from `before` to `now`."""
    flying, struct = list(shots), agents_struct(before)
    expect("now", now, AgentIndex)
    for shot in flying:
        expect("a shot", shot, Shot)
    if len(set(flying)) != len(flying):
        raise InputError("a shot is listed twice")
    # Nobody can change walls that are closed.
    walls = {shot._walls for shot in flying if shot._walls is not None and not shot._walls.closed}
    with Query(now, walls, flying, accept=accept, tie_keys=tie_keys) as options:
        pointers = (ctypes.c_void_p * len(flying))(*map(pointer_of, flying))
        _native.shots_advance(pointers, len(flying), struct, now._pointer, seconds, options)

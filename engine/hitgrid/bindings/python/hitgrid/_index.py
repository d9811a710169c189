"""The index, and its answers."""

import ctypes
import dataclasses
import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._agents import Agent, Agents, agents_struct
from ._arrays import Floats, Slots, Starts, address, column, listed, pairs
from ._casts import AnyCasts, Cast, pack, pack_one
from ._handle import Handle, Use
from ._library import InputError
from ._native import Lines, Reason
from ._query import Filter, Query
from ._stencil import Method, method_struct
from ._table import repeated, table
from ._walls import Walls


@dataclasses.dataclass(frozen=True, eq=False)
class Hits:
    """All hits of a batch. Cast i has `slots[starts[i]:starts[i + 1]]`, which is also `hits[i]`."""

    starts: Starts
    slots: Slots

    @property
    def counts(self) -> Starts:
        """By cast."""
        return np.diff(self.starts)

    @property
    def casts(self) -> Slots:
        """Beside `slots`: the cast of each hit."""
        return np.repeat(np.arange(len(self), dtype=np.uint32), self.counts)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, cast: int) -> Slots:
        place = range(len(self))[operator.index(cast)]
        return self.slots[self.starts[place]:self.starts[place + 1]]

    def __iter__(self) -> Iterator[Slots]:
        return (self[cast] for cast in range(len(self)))


class Ruling(NamedTuple):
    """Why a cast hits or spares an agent. If a `wall` is in the way, the line meets it at x and y.

    `gap` is by how much the shape misses, or if negative how deep the hit is. Where there is none it is NaN.
    """

    reason: Reason
    gap: float
    wall: int | None
    x: float
    y: float


@dataclasses.dataclass(frozen=True, eq=False)
class Rulings:
    """The same for many pairs. `wall` is NO_WALL where there is none."""

    reason: NDArray[np.uint32]
    gap: Floats
    wall: NDArray[np.uint32]
    x: Floats
    y: Floats


class _Room(Handle):
    """Where the library gathers a batch's hits. One call has it at a time."""

    def __init__(self) -> None:
        self._create(_native.hits_create, _native.hits_destroy)

    def copy(self) -> Hits:
        casts, total = ctypes.c_uint32(), ctypes.c_uint64()
        _native.hits_total(self._pointer, casts, total)
        hits = Hits(np.empty(casts.value + 1, np.int64), np.empty(total.value, np.uint32))
        _native.hits_copy(self._pointer, address(hits.starts), address(hits.slots), None, total.value)
        return hits


class AgentIndex(Handle):
    """Agents in slots that you number from 0.

    Its queries share these options. `walls` spare those out of sight, under the tile `lines`.
    `accept(cast, slot)` is your own filter, which runs before `limit`. At equal distance `limit` keeps the
    lower of the `tie_keys`, which go by slot.
    """

    _slots = 0  # One more than the highest that may be in use,
    _most_slots = 0  # and than any that ever was.

    def __init__(self, agents: Agents | None = None, method: Method | None = None) -> None:
        self._create(_native.index_create, _native.index_destroy, method_struct(method))
        self._rooms: list[_Room] = []
        if agents is not None:
            self.assign(agents)

    def assign(self, agents: Agents) -> None:
        """Replaces all agents: the fast way when most have moved."""
        struct = agents_struct(agents)
        with Use(writes=[self]):
            self._most_slots = max(self._most_slots, struct.count)
            _native.index_assign(self._pointer, struct)
            self._slots = struct.count

    def set(self, slot: int, x: float, y: float, body: float = 0, *, layers: int = 1, elevation: float = 0,
            height: float = 0) -> None:
        """Adds or replaces one agent."""
        with Use(writes=[self]):
            _native.index_set_3d(self._pointer, slot, x, y, body, layers, elevation, height)
            self._slots = max(self._slots, operator.index(slot) + 1)
            self._most_slots = max(self._most_slots, self._slots)

    def move(self, slot: int, x: float, y: float) -> None:
        self._change(_native.index_move, slot, x, y)

    def move_many(self, slots: ArrayLike, points: ArrayLike) -> None:
        """To rows of x and y."""
        places = pairs("points", points)
        moved = listed("slots", slots, np.uint32)
        if len(moved) != len(places):
            raise InputError(f"there are {len(moved)} slots, but {len(places)} points")
        self._change(_native.index_move_many, address(moved), address(places), len(moved))

    def remove(self, slot: int) -> None:
        self._change(_native.index_remove, slot)

    def find(self, slot: int, rewind: float = 0) -> Agent | None:
        found = _native.AgentState()
        self._ask(_native.index_find, slot, rewind, found)
        if not found.present:
            return None
        return Agent(slot, found.x, found.y, found.body, found.layers, found.elevation, found.height)

    def keep_history(self, seconds: float, max_step: float | None = None) -> None:
        """Allows rewinds of up to `seconds`. A move longer than `max_step` is a teleport."""
        history = _native.History(seconds=seconds, max_step=max_step, steps=bool(max_step == 0))
        self._change(_native.index_keep_history, history)

    def record(self, time: float) -> None:
        """Call it once a tick, after the moves."""
        self._change(_native.index_record, time)

    def mark_teleports(self, slots: ArrayLike) -> None:
        marked = listed("slots", slots, np.uint32)
        self._change(_native.index_mark_teleports, address(marked), len(marked))

    def memory_bytes(self) -> int:
        return self._bytes(_native.index_memory_bytes)

    def _answer(self, function: Callable[..., None], first: int | None, count: int, query: Query) -> Hits:
        with query as options:
            try:
                room = self._rooms.pop()
            except IndexError:
                room = _Room()
            try:
                function(self._pointer, first, count, options, room._pointer)
                return room.copy()
            finally:
                self._rooms.append(room)

    def query(self, casts: AnyCasts, *, sorted: bool = False, nearest_first: bool = False,
              walls: Walls | None = None, lines: Lines | str = Lines.EXACT, accept: Filter | None = None,
              tie_keys: ArrayLike | None = None) -> Hits:
        """Answers one cast or a batch. Each cast's hits can be `sorted` by slot, or come `nearest_first`."""
        packed = pack(casts)
        return self._answer(_native.index_query, packed.address, packed.length,
                            Query(self, packed.stencils, walls=walls, lines=lines, accept=accept,
                                  tie_keys=tie_keys, sorted=sorted, nearest_first=nearest_first))

    def nearest(self, x: ArrayLike, y: ArrayLike, count: ArrayLike = 1, *, range: ArrayLike | None = None,
                caster: ArrayLike | None = None, mask: ArrayLike | None = None, require_mask: ArrayLike = 0,
                exclude_mask: ArrayLike = 0, elevation: ArrayLike = 0, above: ArrayLike | None = None,
                below: ArrayLike | None = None, rewind: ArrayLike = 0, sorted: bool = False,
                walls: Walls | None = None, lines: Lines | str = Lines.EXACT, accept: Filter | None = None,
                tie_keys: ArrayLike | None = None) -> Hits:
        """The `count` nearest to each point, or with 0 all in range. The fields are as those of `Casts`."""
        rows, _ = table(_native.Nearest, dict(
            x=x, y=y, count=count, range=range, caster=caster, mask=mask, require_mask=require_mask,
            exclude_mask=exclude_mask, elevation=elevation, above=above, below=below, rewind=rewind))
        query = Query(self, walls=walls, lines=lines, accept=accept, tie_keys=tie_keys, sorted=sorted)
        return self._answer(_native.index_nearest, address(rows), len(rows), query)

    def ruling(self, cast: Cast, slot: int, *, walls: Walls | None = None, lines: Lines | str = Lines.EXACT,
               accept: Filter | None = None, tie_keys: ArrayLike | None = None) -> Ruling:
        packed, found = pack_one(cast), _native.Ruling()
        query = Query(self, packed.stencils, walls=walls, lines=lines, accept=accept, tie_keys=tie_keys)
        with query as options:
            _native.index_ruling(self._pointer, packed.address, slot, options, found)
        wall = None if found.wall == _native.NO_WALL else found.wall
        return Ruling(Reason(found.reason), found.gap, wall, found.x, found.y)

    def rulings(self, casts: AnyCasts, slots: ArrayLike, cast_numbers: ArrayLike | None = None, *,
                walls: Walls | None = None, lines: Lines | str = Lines.EXACT, accept: Filter | None = None,
                tie_keys: ArrayLike | None = None) -> Rulings:
        """Pairs each slot with the cast in `cast_numbers`, or the only cast, or that at its own place."""
        packed, agents = pack(casts), listed("slots", slots, np.uint32)
        rows = repeated(_native.Ruling(), len(agents))
        numbers = None if cast_numbers is None else column("cast_numbers", cast_numbers, np.uint32, len(rows))
        query = Query(self, packed.stencils, walls=walls, lines=lines, accept=accept, tie_keys=tie_keys)
        with query as options:
            _native.index_rulings(self._pointer, packed.address, packed.length, address(numbers),
                                  address(agents), len(agents), options, address(rows))
        return Rulings(*(rows[name] for name in Ruling._fields))

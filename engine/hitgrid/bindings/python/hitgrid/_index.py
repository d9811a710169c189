"""The index, and its answers."""

import dataclasses
import operator
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._agents import Agent, Agents, agents_struct
from ._arrays import Floats, address, column, listed, pairs
from ._casts import AnyCasts, Cast, pack, pack_one
from ._handle import Handle, Use
from ._hits import Hits, Rooms
from ._library import InputError
from ._native import Lines, Reason
from ._query import Filter, Query
from ._stencil import Method, method_struct
from ._table import repeated, table
from ._walls import Walls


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
        self._rooms = Rooms()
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

    def close(self) -> None:
        super().close()
        self._rooms = Rooms()

    def memory_bytes(self) -> int:
        return self._bytes(_native.index_memory_bytes)

    def _answer(self, function: Callable[..., None], first: int | None, count: int, query: Query) -> Hits:
        with query as options:
            room = self._rooms.take()
            function(self._pointer, first, count, options, room._pointer)
            return self._rooms.hits_in(room, in_order=options is not None and options.sorted != 0)

    def query(self, casts: AnyCasts, *, sorted: bool = False, nearest_first: bool = False,
              walls: Walls | None = None, lines: Lines | str = Lines.EXACT, accept: Filter | None = None,
              tie_keys: ArrayLike | None = None) -> Hits:
        """Answers one cast or a batch. Hits can be `sorted` by cast and slot, or come `nearest_first`."""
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
        rows = table(_native.Nearest, dict(
            x=x, y=y, count=count, range=range, caster=caster, mask=mask, require_mask=require_mask,
            exclude_mask=exclude_mask, elevation=elevation, above=above, below=below, rewind=rewind)).rows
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

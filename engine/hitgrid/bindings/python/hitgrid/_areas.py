"""The areas of a map."""

import ctypes
import dataclasses
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._agents import Agents, agents_struct
from ._arrays import Ids, Slots, Starts, address, choice, column, pairs, rows_from
from ._events import Events, EventSource
from ._handle import Handle, Use, expect
from ._library import real
from ._native import HeightFlags, Outline


def height_fields(min_z: float | None, max_z: float | None) -> dict[str, Any]:
    """For an area or a wall."""
    flags = HeightFlags.MIN_Z * (min_z is not None) | HeightFlags.MAX_Z * (max_z is not None)
    return {"min_z": min_z, "max_z": max_z, "flags": flags}


@dataclasses.dataclass(frozen=True, eq=False)
class Area:
    """A polygon by its `vertices`, or an ellipse or a capsule by the turned box that it fills."""

    id: int
    vertices: ArrayLike = ()
    _: dataclasses.KW_ONLY
    outline: Outline | str = Outline.POLYGON
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    facing: float = 0
    priority: float = 0
    min_z: float | None = None
    max_z: float | None = None


class AreaLists(NamedTuple):
    """Point i is in `ids[starts[i]:starts[i + 1]]`, the innermost first."""

    starts: Starts
    ids: Ids


def _optional(elevation: float | None) -> ctypes.c_double | None:
    return None if elevation is None else ctypes.c_double(real("elevation", elevation))


class Areas(Handle):
    """Tells which areas hold a point. Without an elevation, their ranges of height play no part."""

    def __init__(self, areas: Iterable[Area]) -> None:
        structs, memory = [], []
        for area in areas:
            expect("an area", area, Area)
            vertices = pairs("vertices", area.vertices)
            memory.append(vertices)
            structs.append(_native.Area(
                id=area.id, outline=choice("outline", area.outline, Outline), priority=area.priority,
                x=area.x, y=area.y, width=area.width, height=area.height, facing=area.facing,
                vertices=address(vertices), vertex_count=len(vertices),
                **height_fields(area.min_z, area.max_z)))
        listed = (_native.Area * len(structs))(*structs)
        self._create(_native.areas_create, _native.areas_destroy, listed, len(listed))

    def innermost(self, points: ArrayLike, elevations: ArrayLike | None = None) -> Ids:
        """For each row of x and y, the id of the innermost area, or 0."""
        places = pairs("points", points)
        heights = None if elevations is None else column("elevations", elevations, np.float64, len(places))
        ids = np.empty(len(places), np.uint64)
        self._ask(_native.areas_innermost_3d, address(places), address(heights), len(ids), address(ids))
        return ids

    def at(self, x: float, y: float, elevation: float | None = None) -> Ids:
        """The ids of all the areas at a point, the innermost first."""
        height = _optional(elevation)
        with Use([self]):
            return rows_from(lambda *out: _native.areas_at_3d(self._pointer, x, y, height, *out), np.uint64)

    def at_many(self, points: ArrayLike, elevations: ArrayLike | None = None) -> AreaLists:
        places = pairs("points", points)
        heights = None if elevations is None else column("elevations", elevations, np.float64, len(places))
        starts, room = np.empty(len(places) + 1, np.int64), 2 * len(places)
        with Use([self]):
            while True:
                ids = np.empty(room, np.uint64)
                _native.areas_at_many(self._pointer, address(places), address(heights), len(places),
                                      address(starts), address(ids), room)
                if (room := int(starts[-1])) <= len(ids):
                    return AreaLists(starts, ids[:room])


class AreaTracker(EventSource):
    """Turns moves into events, whose places are areas' ids. An agent leaves once it is `margin` outside."""

    def __init__(self, areas: Areas, margin: float = 0) -> None:
        expect("areas", areas, Areas)
        with Use([areas]):
            self._create(_native.tracker_create, _native.tracker_destroy, areas._pointer, margin)

    def set_body(self, slot: int, body: float, height: float = 0) -> None:
        """From its next move on, the agent is in every area that its body touches."""
        self._change(_native.tracker_set_body, slot, body, height)

    def move(self, slot: int, x: float, y: float, elevation: float | None = None) -> Events:
        """Adds or moves one agent."""
        return self._with_events(_native.tracker_move, slot, x, y, _optional(elevation))

    def teleport(self, slot: int, x: float, y: float, elevation: float | None = None) -> Events:
        """The margin does not apply."""
        return self._with_events(_native.tracker_teleport, slot, x, y, _optional(elevation))

    def remove(self, slot: int) -> Events:
        return self._with_events(_native.tracker_remove, slot)

    def update(self, agents: Agents) -> Events:
        """Moves all agents, and removes the other slots. If they have bodies or heights, those count."""
        return self._with_events(_native.tracker_update, agents_struct(agents))

    def reload(self, areas: Areas) -> None:
        """Agents stay in the areas whose ids remain. The others are forgotten without an event."""
        expect("areas", areas, Areas)
        with Use([areas], [self]):
            _native.tracker_reload(self._pointer, areas._pointer)

    def areas_of(self, slot: int) -> Ids:
        """The innermost first."""
        return self._list(_native.tracker_areas_of, slot, np.uint64)

    def agents_in(self, id: int) -> Slots:
        return self._list(_native.tracker_agents_in, id, np.uint32)

    def memory_bytes(self) -> int:
        return self._bytes(_native.tracker_memory_bytes)

"""The walls of a map, and lines of sight among them."""

import ctypes
import dataclasses
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._areas import height_fields
from ._arrays import Array, Floats, address, checked, choice, pairs, point, rows_from
from ._handle import Handle, Use
from ._library import InputError
from ._native import Blocks, Lines, WallKind
from ._table import repeated


class WallHit(NamedTuple):
    """Where a line stops. `column` and `row` are the tile of a grid, or else -1."""

    wall: int
    x: float
    y: float
    column: int
    row: int


@dataclasses.dataclass(frozen=True, eq=False)
class WallHits:
    """The same for many lines. `wall` is NO_WALL for one that is clear."""

    wall: NDArray[np.uint32]
    x: Floats
    y: Floats
    column: NDArray[np.int32]
    row: NDArray[np.int32]


def _line(elevation: float, lines: Lines | str, walking: bool) -> _native.Line:
    return _native.Line(elevation=elevation, lines=choice("lines", lines, Lines), walking=bool(walking))


def _ends(starts: ArrayLike, ends: ArrayLike) -> tuple[Array, Array]:
    """One point may stand for all."""
    given = [checked(name, points, np.float64) for name, points in (("starts", starts), ("ends", ends))]
    count = next((len(points) for points in given if points.ndim > 0 and points.shape != (2,)), 1)
    first, second = (pairs(name, np.broadcast_to(points, (count, 2)) if points.shape == (2,) else points)
                     for name, points in zip(("starts", "ends"), given))
    if len(first) != len(second):
        raise InputError(f"there are {len(first)} starts, but {len(second)} ends")
    return first, second


def _wall(kind: WallKind, blocks: Blocks | str, min_z: float | None, max_z: float | None,
          **fields: Any) -> _native.Wall:
    return _native.Wall(kind=kind, blocks=choice("blocks", blocks, Blocks),
                        **height_fields(min_z, max_z), **fields)


class Walls(Handle):
    """Each `add_` returns the wall's number. With `walking`, a line meets the walls that block walking."""

    def __init__(self) -> None:
        self._create(_native.walls_create, _native.walls_destroy)

    def _add(self, wall: _native.Wall) -> int:
        number = ctypes.c_uint32()
        self._change(_native.walls_add, wall, number)
        return number.value

    def add_segments(self, points: ArrayLike, *, blocks: Blocks | str = Blocks.ALL,
                     min_z: float | None = None, max_z: float | None = None) -> int:
        """One wall, from each row of x and y to the next."""
        rows = pairs("points", points)
        return self._add(_wall(WallKind.SEGMENTS, blocks, min_z, max_z, points=address(rows),
                               point_count=len(rows)))

    def add_solid(self, points: ArrayLike, *, blocks: Blocks | str = Blocks.ALL, min_z: float | None = None,
                  max_z: float | None = None) -> int:
        rows = pairs("points", points)
        return self._add(_wall(WallKind.SOLID, blocks, min_z, max_z, points=address(rows),
                               point_count=len(rows)))

    def add_tiles(self, solid: ArrayLike, tile_width: float, tile_height: float | None = None, *,
                  x: float = 0, y: float = 0, blocks: Blocks | str = Blocks.ALL, min_z: float | None = None,
                  max_z: float | None = None) -> int:
        """A grid, as `solid[row, column]`, with its least corner at x and y."""
        tiles = np.array(checked("solid", solid, np.bool_), np.bool_, order="C")
        if tiles.ndim != 2:
            raise InputError(f"solid must have rows and columns, but its shape is {tiles.shape}")
        return self._add(_wall(WallKind.TILES, blocks, min_z, max_z, x=x, y=y, tile_width=tile_width,
                               tile_height=tile_height, rows=tiles.shape[0], columns=tiles.shape[1],
                               tiles=address(tiles)))

    def add_many(self, starts: ArrayLike, ends: ArrayLike, *, blocks: Blocks | str = Blocks.ALL,
                 min_z: float | None = None, max_z: float | None = None) -> NDArray[np.uint32]:
        """A wall of one segment from each start to its end. If one is bad, none is added."""
        segments = np.hstack(_ends(starts, ends))
        rows = repeated(_wall(WallKind.SEGMENTS, blocks, min_z, max_z, point_count=2), len(segments))
        rows["points"] = segments.ctypes.data + segments.strides[0] * np.arange(len(segments))
        numbers = np.empty(len(rows), np.uint32)
        self._change(_native.walls_add_many, address(rows), len(rows), address(numbers))
        return numbers

    def remove(self, number: int) -> None:
        self._change(_native.walls_remove, number)

    def set_open(self, number: int, open: bool = True) -> None:
        """An open door does not count."""
        self._change(_native.walls_set_open, number, bool(open))

    def set_tile(self, number: int, column: int, row: int, solid: bool) -> None:
        self._change(_native.walls_set_tile, number, column, row, bool(solid))

    def in_sight(self, start: ArrayLike, end: ArrayLike, *, elevation: float = 0,
                 lines: Lines | str = Lines.EXACT, walking: bool = False) -> bool:
        clear = ctypes.c_uint32()
        self._ask(_native.walls_in_sight, *point("start", start), *point("end", end),
                  _line(elevation, lines, walking), clear)
        return clear.value != 0

    def in_sight_many(self, starts: ArrayLike, ends: ArrayLike, *, elevation: float = 0,
                      lines: Lines | str = Lines.EXACT, walking: bool = False) -> NDArray[np.bool_]:
        """Each is rows of x and y, or one point for all."""
        first, second = _ends(starts, ends)
        clear = np.empty(len(first), np.bool_)
        self._ask(_native.walls_in_sight_many, address(first), address(second), len(clear),
                  _line(elevation, lines, walking), address(clear))
        return clear

    def first(self, start: ArrayLike, end: ArrayLike, *, elevation: float = 0,
              lines: Lines | str = Lines.EXACT, walking: bool = False) -> WallHit | None:
        hit = _native.WallHit()
        self._ask(_native.walls_first, *point("start", start), *point("end", end),
                  _line(elevation, lines, walking), hit)
        return None if hit.wall == _native.NO_WALL else WallHit(hit.wall, hit.x, hit.y, hit.column, hit.row)

    def first_many(self, starts: ArrayLike, ends: ArrayLike, *, elevation: float = 0,
                   lines: Lines | str = Lines.EXACT, walking: bool = False) -> WallHits:
        first, second = _ends(starts, ends)
        rows = repeated(_native.WallHit(), len(first))
        self._ask(_native.walls_first_many, address(first), address(second), len(rows),
                  _line(elevation, lines, walking), address(rows))
        return WallHits(*(rows[name] for name in WallHit._fields))

    def visible(self, x: float, y: float, reach: float, *, elevation: float = 0,
                lines: Lines | str = Lines.EXACT, walking: bool = False) -> Floats:
        """The outline of what is in sight within `reach` along both axes, as rows of x and y."""
        line = _line(elevation, lines, walking)
        with Use([self]):
            return rows_from(lambda *out: _native.walls_visible(self._pointer, x, y, reach, line, *out),
                             np.float64, 2, room=1024)

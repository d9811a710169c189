"""One cast, and arrays of them."""

import ctypes
import dataclasses
from collections.abc import Iterable
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import address, choice, pairs
from ._handle import Use, expect
from ._library import InputError
from ._native import Bodies, Shape, Sight
from ._stencil import Stencil
from ._table import CHOICES, flagged, repeated, table


@dataclasses.dataclass(frozen=True, repr=False)
class Cast:
    """One use of a skill, with the fields of a casts file. `caster` and `target` are slots."""

    shape: Shape | str
    x: float = 0
    y: float = 0
    facing: float = 0
    _: dataclasses.KW_ONLY
    radius: float = 0
    inner: float = 0
    angle: float = 0
    length: float = 0
    width: float = 0
    back: float = 0
    points: ArrayLike | None = None
    stencil: Stencil | None = None
    aim_x: float | None = None
    aim_y: float | None = None
    range: float | None = None
    caster: int | None = None
    target: int | None = None
    mask: int | None = None
    require_mask: int = 0
    exclude_mask: int = 0
    limit: int = 0
    elevation: float = 0
    above: float | None = None
    below: float | None = None
    sight: Sight | str = Sight.CENTRE
    bodies: Bodies | str = Bodies.FULL
    extra_reach: float = 0
    facing_offset: float = 0
    forward_offset: float = 0
    speed: float = 0
    rewind: float = 0

    def __post_init__(self) -> None:
        for name, kind in CHOICES.items():
            object.__setattr__(self, name, choice(name, getattr(self, name), kind))
        if self.points is not None:
            object.__setattr__(self, "points", tuple(map(tuple, pairs("points", self.points).tolist())))

    def __repr__(self) -> str:
        """Only what is not the default, as you would write it."""
        changed = {name: value for name, value in vars(self).items() if value != _DEFAULTS[name]}
        shown = {name: value.name.lower() if name in CHOICES else value for name, value in changed.items()}
        return f"Cast({', '.join(f'{name}={value!r}' for name, value in shown.items())})"


_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Cast)}


class Packed(NamedTuple):
    """Casts as C reads them, with all that they point to."""

    address: int | None
    length: int
    stencils: list[Stencil]
    memory: list[object]


def _point_to(fields: dict[str, Any]) -> tuple[list[Stencil], list[object]]:
    """Puts addresses in place of the stencil and the points, and returns what they lead to."""
    stencil, points = fields.get("stencil"), fields.get("points")
    expect("stencil", stencil, Stencil, optional=True)
    if stencil is not None:
        fields["stencil"] = stencil._pointer
    if points is not None:
        points = pairs("points", points)
        fields.update(points=address(points), point_count=len(points))
    return [] if stencil is None else [stencil], [points]


def _check_given(half_an_aim: object, lacks_target: object) -> None:
    """C would take what is left out as 0."""
    if half_an_aim:
        raise InputError("aim_x and aim_y go together")
    if lacks_target:
        raise InputError("a target cast needs its target")


def pack_one(cast: Cast) -> Packed:
    expect("cast", cast, Cast)
    _check_given((cast.aim_x is None) != (cast.aim_y is None),
                 cast.shape == Shape.TARGET and cast.target is None)
    fields = dict(vars(cast))
    stencils, memory = _point_to(fields)
    struct = flagged(_native.Cast, fields)
    return Packed(ctypes.addressof(struct), 1, stencils, [struct, memory])


class Casts:
    """A batch, copied from arrays. It takes the fields of `Cast`, each as an array or as one value for all.

    Where an array is masked, that cast has the default, such as no aim or no caster. `points` and `stencil`
    are shared by all; for several of those, use `Casts.of`.
    """

    def __init__(self, shape: ArrayLike, x: ArrayLike = 0, y: ArrayLike = 0, facing: ArrayLike = 0,
                 **fields: ArrayLike | Stencil | None) -> None:
        if shape is None:
            raise TypeError("a cast needs its shape")
        if unknown := fields.keys() - _DEFAULTS.keys():
            raise TypeError(f"a cast has no field {min(unknown)}")
        columns: dict[str, Any] = {"shape": shape, "x": x, "y": y, "facing": facing, **fields}
        stencils, memory = _point_to(columns)
        rows, values, given = table(_native.Cast, columns)
        aim_x, aim_y, target = (given.get(name, False) for name in ("aim_x", "aim_y", "target"))
        targets = values["shape"] == Shape.TARGET.value
        _check_given(aim_x is not aim_y and np.any(aim_x != aim_y), np.count_nonzero(targets > target))
        self._packed = Packed(address(rows), len(rows), stencils, [rows, memory])

    @classmethod
    def of(cls, casts: Iterable[Cast]) -> "Casts":
        """From single casts. This loops in Python, so keep the result if you can."""
        each = [pack_one(cast) for cast in casts]
        rows = repeated(_native.Cast(), len(each))
        for number, one in enumerate(each):
            ctypes.memmove(rows.ctypes.data + number * rows.itemsize, one.address or 0, rows.itemsize)
        batch = cls.__new__(cls)
        stencils = list({stencil for one in each for stencil in one.stencils})
        batch._packed = Packed(address(rows), len(each), stencils, [rows, each])
        return batch

    def __len__(self) -> int:
        return self._packed.length

    def __reduce__(self) -> NoReturn:
        raise TypeError("Casts cannot be copied or pickled; a Cast can")


AnyCasts = Casts | Cast | Iterable[Cast]


def pack(casts: AnyCasts) -> Packed:
    if isinstance(casts, Casts):
        return casts._packed
    if isinstance(casts, Cast):
        return pack_one(casts)
    if not isinstance(casts, Iterable):
        raise TypeError(f"casts must be hitgrid.Casts, Cast or a list of those, not {type(casts).__name__}")
    return Casts.of(casts)._packed


def gap(cast: Cast, x: float, y: float, body: float = 0) -> float:
    """By how much the shape misses a body, or if negative, how deep the hit is. Filters play no part."""
    packed, found = pack_one(cast), ctypes.c_double()
    with Use(packed.stencils):
        _native.gap(packed.address, x, y, body, found)
    return found.value

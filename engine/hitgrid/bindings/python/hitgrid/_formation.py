"""Formations."""

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, Slots, address, choice, pairs
from ._library import InputError, unsigned
from ._native import Pattern


def formation_slots(pattern: Pattern | str, count: int, x: float = 0, y: float = 0, facing: float = 0, *,
                    spacing: float | None = None, offsets: ArrayLike = ()) -> Floats:
    """Rows of x and y, the leader's first. A custom pattern's `offsets` are spacings, left and back."""
    steps = pairs("offsets", offsets)
    formation = _native.Formation(pattern=choice("pattern", pattern, Pattern), x=x, y=y, facing=facing,
                                  spacing=spacing, offsets=address(steps), offset_count=len(steps))
    points = np.empty((unsigned("count", count), 2))
    _native.formation_slots(formation, len(points), address(points))
    return points


def formation_assign(members: ArrayLike, slots: ArrayLike) -> Slots:
    """For each slot, the member who takes it. Both are rows of x and y."""
    starts, ends = pairs("members", members), pairs("slots", slots)
    if len(starts) != len(ends):
        raise InputError(f"there are {len(starts)} members, but {len(ends)} slots")
    takers = np.empty(len(ends), np.uint32)
    _native.formation_assign(address(starts), address(ends), len(takers), address(takers))
    return takers

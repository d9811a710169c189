"""Stencils, and the method that says how casts are answered."""

import dataclasses
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import address, choice, pairs, rows_from
from ._handle import Handle, Use, expect
from ._native import Algorithm, BakeRule

if TYPE_CHECKING:
    from ._casts import Cast


@dataclasses.dataclass(frozen=True)
class Method:
    """`exact` needs the cell only for stencil casts. None is the library's default."""

    algorithm: Algorithm | str = Algorithm.EXACT
    cell_width: float | None = None
    cell_height: float | None = None
    directions: int | None = None
    rule: BakeRule | str = BakeRule.CENTRE


def method_struct(method: Method | None) -> _native.Method | None:
    expect("method", method, Method, optional=True)
    if method is None:
        return None
    return _native.Method(algorithm=choice("algorithm", method.algorithm, Algorithm),
                          cell_width=method.cell_width, cell_height=method.cell_height,
                          directions=method.directions, rule=choice("rule", method.rule, BakeRule))


class Stencil(Handle):
    """The cells that a cast covers, in each facing."""

    def __init__(self, drawings: Mapping[float, ArrayLike]) -> None:
        """From rows of dx and dy, by facing. Each drawing also fills its quarter turns that have none."""
        drawn = [(facing, pairs("cells", cells, np.int32)) for facing, cells in dict(drawings).items()]
        listed = (_native.Drawing * len(drawn))(*(
            _native.Drawing(facing=facing, count=len(rows), cells=address(rows)) for facing, rows in drawn))
        self._create(_native.stencil_author, _native.stencil_destroy, listed, len(listed))

    @classmethod
    def bake(cls, cast: "Cast", method: Method | None = None) -> "Stencil":
        """From the cast's shape and sizes, and the method's cell, directions and rule."""
        from ._casts import pack_one

        packed, struct = pack_one(cast), method_struct(method)
        stencil = cls.__new__(cls)
        with Use(packed.stencils):
            stencil._create(_native.stencil_bake, _native.stencil_destroy, packed.address, struct)
        return stencil

    def cells(self, facing: float = 0) -> NDArray[np.int32]:
        """Rows of dx and dy, in the nearest facing."""
        with Use([self]):
            return rows_from(lambda *out: _native.stencil_cells(self._pointer, facing, *out), np.int32, 2)

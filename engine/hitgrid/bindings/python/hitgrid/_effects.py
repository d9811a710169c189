"""Casts that last."""

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Slots, address, check_length, listed
from ._casts import AnyCasts, pack
from ._events import Events, EventSource
from ._handle import Use, expect
from ._index import AgentIndex
from ._native import Lines
from ._query import Filter, Query
from ._walls import Walls


class Effects(EventSource):
    """Auras and pools of fire, which you number from 0. Changes count from the next update."""

    def __init__(self) -> None:
        self._create(_native.effects_create, _native.effects_destroy)

    def set(self, numbers: ArrayLike, casts: AnyCasts) -> None:
        """Adds, moves or changes one effect or many."""
        packed, effects = pack(casts), listed("numbers", numbers, np.uint32)
        check_length("numbers", effects, packed.length)
        with Use(packed.stencils, [self]):
            _native.effects_set(self._pointer, address(effects), packed.address, packed.length)

    def remove(self, number: int) -> None:
        self._change(_native.effects_remove, number)

    def remove_agent(self, slot: int) -> None:
        """It leaves all effects, even if a newcomer has its slot by the next update."""
        self._change(_native.effects_remove_agent, slot)

    def update(self, index: AgentIndex, *, walls: Walls | None = None, lines: Lines | str = Lines.EXACT,
               accept: Filter | None = None, tie_keys: ArrayLike | None = None) -> Events:
        """The place of an event is an effect's number, which is also what `accept` is given as the cast."""
        expect("index", index, AgentIndex)
        query = Query(index, writes=[self], walls=walls, lines=lines, accept=accept, tie_keys=tie_keys)
        with query as options:
            _native.effects_update(self._pointer, index._pointer, options, self._events()._pointer)
            query.raise_from_filter()
            return self._events().take()

    def inside(self, number: int) -> Slots:
        """At the last update."""
        return self._list(_native.effects_inside, number, np.uint32)

"""Who sees whom."""

from numpy import uint32
from numpy.typing import ArrayLike

from . import _native
from ._agents import Agents, agents_struct
from ._arrays import Slots, address
from ._events import Events, EventSource
from ._library import InputError
from ._native import ViewKind
from ._table import table


class Interest(EventSource):
    """Mutual sight, within a `radius` or the 3 by 3 blocks around. Changes count from the next tick."""

    def __init__(self, radius: float | None = None, *, block_width: float | None = None,
                 block_height: float | None = None, margin: float = 0) -> None:
        if (radius is None) == (block_width is None) or (radius is not None and block_height is not None):
            raise InputError("give either a radius or the size of a block")
        view = _native.View(kind=ViewKind.BLOCKS if radius is None else ViewKind.CIRCLE, radius=radius,
                            block_width=block_width, block_height=block_height, margin=margin)
        self._create(_native.interest_create, _native.interest_destroy, view)

    def set(self, slot: int, x: float, y: float) -> None:
        self._change(_native.interest_set, slot, x, y)

    def remove(self, slot: int) -> None:
        self._change(_native.interest_remove, slot)

    def assign(self, agents: Agents) -> None:
        self._change(_native.interest_assign, agents_struct(agents))

    def tick(self) -> Events:
        """The pairs that parted, then those that met. The place of an event is the other agent's slot."""
        return self._with_events(_native.interest_tick)

    def in_view(self, slot: int) -> Slots:
        return self._list(_native.interest_in_view, slot, uint32)

    def memory_bytes(self) -> int:
        return self._bytes(_native.interest_memory_bytes)


class Observers(EventSource):
    """Interest where only some agents observe, each in its own way."""

    def __init__(self) -> None:
        self._create(_native.observers_create, _native.observers_destroy)

    def set(self, slot: int, x: float, y: float, body: float = 0, *, layers: int = 1) -> None:
        self._change(_native.observers_set, slot, x, y, body, layers)

    def move(self, slot: int, x: float, y: float) -> None:
        self._change(_native.observers_move, slot, x, y)

    def remove(self, slot: int) -> None:
        self._change(_native.observers_remove, slot)

    def assign(self, agents: Agents) -> None:
        self._change(_native.observers_assign, agents_struct(agents))

    def observe(self, slot: ArrayLike, radius: ArrayLike, *, margin: ArrayLike = 0,
                mask: ArrayLike | None = None, require_mask: ArrayLike = 0,
                exclude_mask: ArrayLike = 0) -> None:
        """Makes agents observers, or changes what they see. Each value is an array, or one for all."""
        rows = table(_native.Observer, dict(slot=slot, radius=radius, margin=margin, mask=mask,
                                            require_mask=require_mask, exclude_mask=exclude_mask)).rows
        self._change(_native.observers_observe, address(rows), len(rows))

    def stop(self, slot: int) -> None:
        self._change(_native.observers_stop, slot)

    def tick(self) -> Events:
        """Who left a view, then who entered one. The place of an event is the observer's slot."""
        return self._with_events(_native.observers_tick)

    def in_view(self, slot: int) -> Slots:
        return self._list(_native.observers_in_view, slot, uint32)

    def observers_of(self, slot: int) -> Slots:
        return self._list(_native.observers_of, slot, uint32)

    def memory_bytes(self) -> int:
        return self._bytes(_native.observers_memory_bytes)

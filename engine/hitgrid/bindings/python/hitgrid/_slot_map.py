"""Slots for your own ids."""

import ctypes
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Ids, Slots, address, listed
from ._handle import Handle, Use


class SlotMap(Handle):
    """Numbers 64-bit ids from 0. A removed id's slot is given to another once `hold` seconds have passed."""

    def __init__(self, hold: float = 0) -> None:
        self._create(_native.slot_map_create, _native.slot_map_destroy, hold)

    @staticmethod
    def _slots(run: Callable[..., None], function: Callable[..., None], ids: ArrayLike) -> Slots:
        keys = listed("ids", ids, np.uint64)
        slots = np.empty(len(keys), np.uint32)
        run(function, address(keys), len(keys), address(slots))
        return slots

    def set_time(self, time: float) -> None:
        self._change(_native.slot_map_set_time, time)

    def add(self, ids: ArrayLike) -> Slots:
        """An id that is added again keeps its slot."""
        return self._slots(self._change, _native.slot_map_add, ids)

    def find(self, ids: ArrayLike) -> Slots:
        """NO_SLOT for an unknown id."""
        return self._slots(self._ask, _native.slot_map_find, ids)

    def remove(self, ids: ArrayLike) -> Slots:
        return self._slots(self._change, _native.slot_map_remove, ids)

    def ids(self) -> Ids:
        """By slot, the id that it has or last had. They serve as `tie_keys`."""
        first, count = ctypes.c_void_p(), ctypes.c_uint32()
        with Use([self]):
            _native.slot_map_ids(self._pointer, first, count)
            ids = np.empty(count.value, np.uint64)
            ctypes.memmove(ids.ctypes.data, first, ids.nbytes)
        return ids

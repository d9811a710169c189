"""The options that every kind of query shares."""

import ctypes
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import address, choice, column
from ._handle import Handle, Use, expect, pointer_of
from ._library import InputError
from ._native import Lines
from ._walls import Walls

if TYPE_CHECKING:
    from ._index import AgentIndex

Filter = Callable[[int, int], object]
_EXACT = Lines.EXACT
_Callback = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32)


class Query:
    """Within its `with`, holds the index and the other handles, and gives the options as C reads them."""

    def __init__(self, index: "AgentIndex", reads: Iterable[Handle | None] = (),
                 writes: Iterable[Handle] = (), *, walls: Walls | None = None,
                 lines: Lines | str = Lines.EXACT, accept: Filter | None = None,
                 tie_keys: ArrayLike | None = None, sorted: bool = False,
                 nearest_first: bool = False) -> None:
        expect("walls", walls, Walls, optional=True)
        if accept is not None and not callable(accept):
            raise TypeError(f"accept must be a function, not {type(accept).__name__}")
        self._index = index
        self._use = Use([index, walls, *reads], writes, filters=accept is not None)
        self._keys = None if tie_keys is None else column("tie_keys", tie_keys, np.uint64)
        self._raised: list[BaseException] = []
        self._callback = None if accept is None else _Callback(_catching(accept, self._raised))
        self._struct = None
        if walls or self._callback or tie_keys is not None or sorted or nearest_first or lines is not _EXACT:
            self._struct = _native.Query(
                sorted=bool(sorted), nearest_first=bool(nearest_first), walls=pointer_of(walls),
                lines=choice("lines", lines, Lines), context=None,
                accept=None if self._callback is None else ctypes.cast(self._callback, ctypes.c_void_p))

    def __enter__(self) -> _native.Query | None:
        self._use.__enter__()
        try:
            if self._struct is not None:
                self._struct.tie_keys = self._keys_for_every_slot()
        except BaseException:
            self._use.__exit__()
            raise
        return self._struct

    def __exit__(self, *cause: object) -> None:
        self._use.__exit__()
        self.raise_from_filter()

    def raise_from_filter(self) -> None:
        if self._raised:
            raise self._raised.pop()

    def _keys_for_every_slot(self) -> int | None:
        if self._keys is not None and len(self._keys) < self._index._slots:
            raise InputError(f"tie_keys has {len(self._keys)} values, but {self._index._slots} are needed")
        if self._keys is not None and len(self._keys) < self._index._most_slots:
            # A rewind may meet slots that are gone.
            self._keys = np.pad(self._keys, (0, self._index._most_slots - len(self._keys)))
        return address(self._keys)


def _catching(accept: Filter, raised: list[BaseException]) -> Callable[[object, int, int], bool]:
    """No exception can pass through C. After one, the rest of the call spares everybody."""

    def call(context: object, cast: int, slot: int) -> bool:
        try:
            return not raised and bool(accept(cast, slot))
        except BaseException as error:
            raised.append(error)
            return False

    return call

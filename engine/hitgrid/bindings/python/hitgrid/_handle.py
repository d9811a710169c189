"""Owns the library's objects, and keeps a call that changes one apart from every other call on it."""

import ctypes
import threading
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TypeVar

from ._arrays import Array, rows_from
from ._library import ClosedError, Error

_Self = TypeVar("_Self", bound="Handle")


class Handle:
    """An object in the library. It is freed by `close`, at the end of a `with`, or when it is dropped."""

    _pointer = 0
    _readers = 0
    _writer: "Use | None" = None

    def _create(self, create: Callable[..., None], destroy: Callable[[int], None],
                *arguments: object) -> None:
        if "_destroy" in vars(self):
            raise TypeError(f"this {type(self).__name__} was already made")
        made = ctypes.c_void_p()
        create(*arguments, made)
        self._destroy, self._pointer = destroy, made.value or 0

    def _change(self, function: Callable[..., None], *arguments: object) -> None:
        with Use(writes=[self]):
            function(self._pointer, *arguments)

    def _ask(self, function: Callable[..., None], *arguments: object) -> None:
        with Use([self]):
            function(self._pointer, *arguments)

    def _list(self, function: Callable[..., None], key: int, dtype: Any) -> Array:
        with Use([self]):
            return rows_from(lambda *out: function(self._pointer, key, *out), dtype)

    def _bytes(self, function: Callable[..., None]) -> int:
        size = ctypes.c_uint64()
        self._ask(function, size)
        return size.value

    @property
    def closed(self) -> bool:
        return self._pointer == 0

    def close(self) -> None:
        """Waits for the calls that are using it. Closing twice does nothing."""
        try:
            with Use(writes=[self]):
                self.__del__()
        except ClosedError:
            pass

    def __del__(self) -> None:
        pointer, self._pointer = self._pointer, 0
        if pointer:
            self._destroy(pointer)

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *cause: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"{type(self).__name__} cannot be copied or pickled")


def expect(name: str, value: object, kind: type, optional: bool = False) -> None:
    if not isinstance(value, kind) and not (optional and value is None):
        raise TypeError(f"{name} must be hitgrid.{kind.__name__}, not {type(value).__name__}")


def pointer_of(handle: Handle | None) -> int | None:
    return None if handle is None else handle._pointer


class _Thread(threading.local):
    depth = 0


_thread = _Thread()
_lock = threading.RLock()
_turn = threading.Condition(_lock)
_waiting: list["Use"] = []


class Use:
    """Holds handles for one call, which runs without the GIL: many may read one, or one may write it.

    Calls that conflict go in the order of their arrival. Each takes all its handles at once, so it holds none
    while it waits. The exception is a call from inside a filter. That may only read, jumps the queue, and
    waits only for a writer that runs no filter and so must end.
    """

    __slots__ = ("reads", "writes", "filters", "thread")

    def __init__(self, reads: Iterable[Handle | None] = (), writes: Iterable[Handle] = (),
                 filters: bool = False) -> None:
        self.reads = [handle for handle in reads if handle is not None]
        self.writes = list(writes)
        self.filters = filters
        self.thread = threading.get_ident()

    def _is_free(self) -> bool:
        for handle in self.reads:
            if writer := handle._writer:
                if _thread.depth and (writer.filters or writer.thread == self.thread):
                    raise Error(f"a filter cannot use this {type(handle).__name__} while it is being changed")
                return False
        for earlier in () if _thread.depth else _waiting:
            if earlier is self:
                break
            if {*earlier.writes} & {*self.reads, *self.writes} or {*earlier.reads} & {*self.writes}:
                return False
        for handle in self.writes:
            if handle._writer or handle._readers:
                return False
        return True

    def _wait(self) -> None:
        _waiting.append(self)
        try:
            _turn.wait_for(self._is_free)
        finally:
            _waiting.remove(self)
            _turn.notify_all()

    def __enter__(self) -> None:
        if self.writes and _thread.depth:
            raise Error(f"a filter cannot change or close this {type(self.writes[0]).__name__}")
        with _lock:
            if not self._is_free():
                self._wait()
            for handle in self.reads + self.writes:
                if not handle._pointer:
                    raise ClosedError(f"this {type(handle).__name__} is closed")
            for handle in self.reads:
                handle._readers += 1
            for handle in self.writes:
                handle._writer = self
            _thread.depth += 1

    def __exit__(self, *cause: object) -> None:
        with _lock:
            _thread.depth -= 1
            for handle in self.reads:
                handle._readers -= 1
            for handle in self.writes:
                handle._writer = None
            if _waiting:
                _turn.notify_all()

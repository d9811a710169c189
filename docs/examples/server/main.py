"""The C interface from Python. Usage: python3 main.py PATH/libhitgrid_c.so.1"""

import ctypes
import sys
from ctypes import POINTER, byref, c_char, c_double, c_uint32, c_void_p
from typing import Any

FAN = 2
HAS_CASTER = 4


class Sized(ctypes.Structure):
    """A struct that begins with its size."""

    def __init__(self, **fields: object) -> None:
        super().__init__(size=ctypes.sizeof(self), **fields)


class Error(Sized):
    _fields_ = (("size", c_uint32), ("message", c_char * 252))


class Cast(Sized):
    _fields_ = (
        *((name, c_uint32) for name in ("size", "shape")),
        *((name, c_double) for name in ("x", "y", "facing", "radius", "inner", "angle")),
        *((name, c_double) for name in ("length", "width", "back", "aim_x", "aim_y", "range")),
        *((name, c_uint32) for name in ("flags", "caster", "target", "mask", "limit", "reserved")),
        ("stencil", c_void_p),
        ("points", POINTER(c_double)),
        *((name, c_uint32) for name in ("point_count", "reserved_2")),
    )


def load(path: str) -> ctypes.CDLL:
    """Without argtypes, ctypes would pass 3 as an integer where C reads a double."""
    library = ctypes.CDLL(path)
    handle, made, number = c_void_p, POINTER(c_void_p), c_uint32
    signatures: dict[str, list[Any]] = {
        "index_create": [c_void_p, made],
        "index_set": [handle, number, c_double, c_double, c_double, number],
        "index_query": [handle, POINTER(Cast), number, c_void_p, handle],
        "hits_create": [made],
        "hits_of": [handle, number, POINTER(POINTER(number)), POINTER(number)],
    }
    for name, arguments in signatures.items():
        getattr(library, "hitgrid_" + name).argtypes = [*arguments, POINTER(Error)]
    for destroy in (library.hitgrid_index_destroy, library.hitgrid_hits_destroy):
        destroy.argtypes, destroy.restype = [handle], None
    return library


def call(library: ctypes.CDLL, name: str, *arguments: object) -> None:
    """Raises the library's message."""
    error = Error()
    if getattr(library, "hitgrid_" + name)(*arguments, byref(error)) != 0:
        raise ValueError(error.message.decode())


def slots_of(library: ctypes.CDLL, hits: c_void_p, cast: int) -> list[int]:
    slots, count = POINTER(c_uint32)(), c_uint32()
    call(library, "hits_of", hits, cast, byref(slots), byref(count))
    return [slots[i] for i in range(count.value)]


def main() -> None:
    library = load(sys.argv[1])
    world, hits = c_void_p(), c_void_p()
    call(library, "index_create", None, byref(world))
    call(library, "hits_create", byref(hits))
    agents = [(0, 0, 0), (3, 1, 0), (5.4, 0, 0.5), (-2, 0, 0)]
    for slot, (x, y, body) in enumerate(agents):
        call(library, "index_set", world, slot, x, y, body, 1)

    cleave = Cast(shape=FAN, radius=5, angle=90, flags=HAS_CASTER, caster=0)
    call(library, "index_query", world, byref(cleave), 1, None, hits)
    for slot in sorted(slots_of(library, hits, 0)):
        print("hit", slot)

    library.hitgrid_hits_destroy(hits)
    library.hitgrid_index_destroy(world)


if __name__ == "__main__":
    main()

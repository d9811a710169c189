"""The C interface as a caller with an older header meets it. Usage: c_interface_test.py LIBRARY"""

import ctypes
import math
import sys
import unittest
from ctypes import POINTER, byref, c_char, c_double, c_float, c_int32, c_uint8, c_uint32, c_uint64, c_void_p
from typing import Any

library = ctypes.CDLL(sys.argv.pop())
Accept = ctypes.CFUNCTYPE(c_int32, c_void_p, c_uint32, c_uint32)
CIRCLE, RING, FAN, RECT, CROSS, TARGET, STENCIL, POLYGON = range(8)
AIM, RANGE, CASTER, MASK = 1, 2, 4, 8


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


def struct(*groups: tuple[str, Any]) -> Any:
    fields = [(name, kind) for names, kind in groups for name in names.split()]
    return type("Struct", (Sized,), {"_fields_": fields})


Method = struct(("size algorithm", c_uint32), ("width height", c_double), ("directions rule", c_uint32))
Agents = struct(("size count stride floats", c_uint32), ("x y body layers present", c_void_p))
Query = struct(("size sorted", c_uint32), ("accept", Accept), ("context tie_keys", c_void_p))
Drawing = struct(("size count", c_uint32), ("facing", c_double), ("cells", c_void_p))
Area = struct(
    ("size outline", c_uint32),
    ("id", c_uint64),
    ("priority x y width height facing", c_double),
    ("vertices", c_void_p),
    ("count reserved", c_uint32),
)
Formation = struct(
    ("size pattern", c_uint32),
    ("x y facing spacing", c_double),
    ("offsets", c_void_p),
    ("count reserved", c_uint32),
)


class Player(ctypes.Structure):
    _fields_ = (("alive", c_uint8), ("x", c_float), ("y", c_float), ("team", c_uint32))


def call(name: str, *arguments: object) -> None:
    """Untyped, so that it can also make wrong calls."""
    typed = (c_double(value) if isinstance(value, float) else value for value in arguments)
    error = Error()
    if library["hitgrid_" + name](*typed, byref(error)) != 0:
        raise ValueError(error.message.decode())


def slots_of(hits: c_void_p, cast: int) -> list[int]:
    slots, count = POINTER(c_uint32)(), c_uint32()
    call("hits_of", hits, cast, byref(slots), byref(count))
    return [slots[i] for i in range(count.value)]


def array(kind: Any, *values: object) -> Any:
    return (kind * len(values))(*values)


def pointer(values: Any) -> c_void_p:
    return ctypes.cast(values, c_void_p)


class CInterface(unittest.TestCase):
    def make(self, name: str, *arguments: object) -> c_void_p:
        handle = c_void_p()
        call(name, *arguments, byref(handle))
        self.addCleanup(library[f"hitgrid_{name.split('_')[0]}_destroy"], handle)
        return handle

    def setUp(self) -> None:
        self.hits = self.make("hits_create")
        self.use(Method())

    def use(self, method: Any) -> None:
        self.index = self.make("index_create", byref(method))
        for slot, (x, y) in enumerate([(0, 0), (4, 0), (0, 4), (-4, 0), (30, 0)]):
            call("index_set", self.index, slot, float(x), float(y), 0.0, 1 << slot)

    def query(self, *casts: Any, **options: object) -> list[list[int]]:
        listed = array(type(casts[0]), *casts)
        call("index_query", self.index, listed, len(casts), byref(Query(sorted=1, **options)), self.hits)
        return [slots_of(self.hits, cast) for cast in range(len(casts))]

    def test_versions(self) -> None:
        library.hitgrid_release.restype = ctypes.c_char_p
        self.assertEqual(library.hitgrid_interface_version(), 1)
        self.assertRegex(library.hitgrid_release(), rb"^\d+\.\d+\.\d+$")

    def test_every_shape_and_filter_alone_and_in_a_batch(self) -> None:
        cases = [
            (Cast(shape=CIRCLE, radius=4), [0, 1, 2, 3]),
            (Cast(shape=RING, radius=4, inner=1), [1, 2, 3]),
            (Cast(shape=FAN, radius=5, angle=90, facing=90), [0, 2]),
            (Cast(shape=FAN, radius=5, angle=360.00001), [0, 1, 2, 3]),
            (Cast(shape=RECT, length=3, width=2, back=4), [0, 3]),
            (Cast(shape=CROSS, length=4, width=1, x=4), [0, 1]),
            (Cast(shape=TARGET, radius=5, target=2), [2]),
            (Cast(shape=FAN, radius=5, angle=10, aim_x=-1, flags=AIM), [0, 3]),
            (Cast(radius=1, aim_x=30, range=30, flags=AIM | RANGE), [4]),
            (Cast(radius=1, aim_x=30, range=29, flags=AIM | RANGE), []),
            (Cast(radius=4, caster=1, mask=0b0111, flags=CASTER | MASK), [0, 2]),
            (Cast(radius=4, limit=2), [0, 1]),
        ]
        self.assertEqual(self.query(*(cast for cast, _ in cases)), [hit for _, hit in cases])
        for cast, hit in cases:
            self.assertEqual(self.query(cast), [hit])

    def test_a_polygon_is_cast_measured_and_baked(self) -> None:
        triangle = array(c_double, 1, 0, 5, 2, 5, -2)
        casts = [Cast(shape=POLYGON, points=triangle, point_count=3, facing=facing) for facing in (0, 90)]
        self.assertEqual(self.query(*casts), [[1], [2]])
        gap, count = c_double(), c_uint32()
        call("gap", byref(casts[0]), 8.0, 0.0, 1.0, byref(gap))
        self.assertEqual(gap.value, 2)
        baked = self.make("stencil_bake", byref(casts[0]), byref(Method(width=1)))
        call("stencil_cells", baked, 0.0, None, 0, byref(count))
        self.assertEqual(count.value, 13)
        with self.assertRaisesRegex(ValueError, "a polygon has 2 points, but needs 3 or more"):
            self.query(Cast(shape=POLYGON, points=triangle, point_count=2))
        with self.assertRaisesRegex(ValueError, "points is null"):
            self.query(Cast(shape=POLYGON, point_count=3))

    def test_the_filter_and_the_keys_settle_a_limit(self) -> None:
        keys = array(c_uint64, 0, 9, 8, 7, 6)
        spare = Accept(lambda context, _, slot: slot != context)
        found = self.query(Cast(radius=4, limit=2), accept=spare, context=3, tie_keys=pointer(keys))
        self.assertEqual(found, [[0, 2]])

    def test_agents_are_read_in_place_and_removed(self) -> None:
        players = array(Player, (1, 1, 0, 2), (0, 1, 1, 2), (1, 0, 1, 1), (1, 2, 0, 2), (1, 0, 2, 2))
        fields = {"x": Player.x, "y": Player.y, "layers": Player.team, "present": Player.alive}
        places = {name: ctypes.addressof(players) + field.offset for name, field in fields.items()}
        agents = Agents(count=5, stride=ctypes.sizeof(Player), floats=1, **places)
        call("index_assign", self.index, byref(agents))
        call("index_remove", self.index, 3)
        self.assertEqual(self.query(Cast(radius=3, mask=2, flags=MASK)), [[0, 4]])

    def test_gap(self) -> None:
        gap = c_double()
        call("gap", byref(Cast(radius=3)), 3.0, 4.0, 0.5, byref(gap))
        self.assertEqual(gap.value, 1.5)
        call("gap", byref(Cast(aim_x=2, range=1, flags=AIM | RANGE)), 0.0, 0.0, 0.0, byref(gap))
        self.assertEqual(gap.value, math.inf)

    def test_stencils(self) -> None:
        self.use(Method(algorithm=2, width=10))
        self.assertEqual(self.query(Cast(radius=1)), [[0, 1, 2]])
        ahead = array(c_int32, 0, 1, 0, 3)
        ray = self.make("stencil_author", byref(Drawing(count=2, facing=90, cells=pointer(ahead))), 1)
        casts = [Cast(shape=STENCIL, stencil=ray, facing=facing) for facing in (0, 180)]
        self.assertEqual(self.query(*casts), [[4], [3]])

        disc = self.make("stencil_bake", byref(Cast(radius=20)), None)
        cells, count = array(c_int32, *[9] * 6), c_uint32()
        call("stencil_cells", disc, 0.0, cells, 2, byref(count))
        self.assertEqual((count.value, list(cells)), (5, [0, -1, -1, 0, 9, 9]))

    def test_areas(self) -> None:
        square = array(c_double, 0, 0, 10, 0, 10, 10, 0, 10)
        town = Area(id=2**63, vertices=pointer(square), count=4)
        pond = Area(id=7, outline=1, x=5, y=5, width=6, height=2, facing=90)
        areas = self.make("areas_create", array(Area, town, pond), 2)
        ids, count = array(c_uint64, 9, 9, 9), c_uint32()
        call("areas_at", areas, 5.0, 5.0, ids, 1, byref(count))
        self.assertEqual((count.value, list(ids)), (2, [7, 9, 9]))
        call("areas_innermost", areas, array(c_double, 5, 7.5, 7.5, 5, 11, 0), 3, ids)
        self.assertEqual(list(ids), [7, 2**63, 0])

    def test_formations(self) -> None:
        points, takers = (c_double * 8)(), (c_uint32 * 2)()
        call("formation_slots", byref(Formation(x=1, spacing=2)), 4, points)
        self.assertEqual(list(points), [1, 0, 1, 4, 1, -4, -1, 2])
        call("formation_assign", array(c_double, 0, 5, 0, 0), points, 2, takers)
        self.assertEqual(list(takers), [1, 0])
        offsets = array(c_double, 3, 1)
        call("formation_slots", byref(Formation(pattern=4, offsets=pointer(offsets), count=1)), 2, points)
        self.assertEqual(points[:4], [-1, 3, -2, 3])

    def test_a_newer_struct_serves_until_it_uses_a_new_field(self) -> None:
        newer = type("Newer", (Cast,), {"_fields_": [("known", c_double * 32), ("novelty", c_double)]})
        self.assertEqual(self.query(newer(x=4), newer(y=4)), [[1], [2]])
        with self.assertRaisesRegex(ValueError, "newer than this hitgrid"):
            self.query(newer(novelty=1))

    def test_bad_calls_say_why_and_change_nothing(self) -> None:
        out, unsized = byref(c_void_p()), Cast()
        unsized.size = 0
        point = array(c_double, math.nan, 0)
        for words, *arguments in [
            ("index is null", "index_set", None, 0, 0.0, 0.0, 0.0, 1),
            ("x", "index_set", self.index, 0, math.nan, 0.0, 0.0, 1),
            ("slot", "index_set", self.index, 20_000_000, 0.0, 0.0, 0.0, 1),
            ("x and y", "index_assign", self.index, byref(Agents(count=1))),
            ("cell", "index_create", byref(Method(width=-1)), out),
            ("algorithm is 3", "index_create", byref(Method(algorithm=3)), out),
            ("size of casts is 0", "index_query", self.index, byref(unsized), 1, None, self.hits),
            ("casts is null", "index_query", self.index, None, 1, None, self.hits),
            ("shape is 99", "index_query", self.index, byref(Cast(shape=99)), 1, None, self.hits),
            ("radius", "index_query", self.index, byref(Cast(radius=-1)), 1, None, self.hits),
            ("stencil is null", "index_query", self.index, byref(Cast(shape=STENCIL)), 1, None, self.hits),
            ("no cast number 0", "hits_of", self.hits, 0, out, out),
            ("1,?025", "stencil_bake", byref(Cast(radius=1e6)), None, out),
            ("id", "areas_create", byref(Area(outline=1)), 1, out),
            ("offset", "formation_slots", byref(Formation(pattern=4)), 1, point),
            ("member", "formation_assign", point, point, 1, out),
        ]:
            with self.subTest(words), self.assertRaisesRegex(ValueError, words):
                call(*arguments)
        self.assertEqual(library.hitgrid_index_remove(None, 0, None), 1)
        self.assertEqual(self.query(Cast(radius=1)), [[0]])


if __name__ == "__main__":
    unittest.main()

"""hitgrid.h as ctypes sees it. Written by generate.py."""

import ctypes as c
import enum
import functools

from ._library import Struct, bind, bind_raising

INTERFACE_VERSION = 1
NO_WALL = 0xFFFFFFFF
NO_SLOT = 0xFFFFFFFF


class Status(enum.IntEnum):
    OK = 0
    BAD_INPUT = 1
    NO_MEMORY = 2
    FAILED = 3


class Shape(enum.IntEnum):
    CIRCLE = 0
    RING = 1
    FAN = 2
    RECT = 3
    CROSS = 4
    TARGET = 5
    STENCIL = 6
    POLYGON = 7
    SPHERE = 8
    SHOT = 9
    CHAIN = 10


class CastFlags(enum.IntEnum):
    AIM = 1
    RANGE = 2
    CASTER = 4
    MASK = 8
    ABOVE = 16
    BELOW = 32


class HeightFlags(enum.IntEnum):
    MIN_Z = 1
    MAX_Z = 2


class Sight(enum.IntEnum):
    CENTRE = 0
    CASTER = 1
    BOTH = 2
    PATH = 3
    NONE = 4


class Bodies(enum.IntEnum):
    FULL = 0
    NONE = 1
    REACH = 2


class Lines(enum.IntEnum):
    EXACT = 0
    CENTRES = 1
    BRESENHAM = 2
    FLOOR = 3


class Algorithm(enum.IntEnum):
    EXACT = 0
    SNAPPED = 1
    STENCIL = 2


class BakeRule(enum.IntEnum):
    CENTRE = 0
    TOUCH = 1
    COVER = 2


class Reason(enum.IntEnum):
    NONE = 0
    OUT_OF_RANGE = 1
    NOT_TARGET = 2
    CASTER = 3
    MASK = 4
    OUTSIDE = 5
    TOO_HIGH = 6
    TOO_LOW = 7
    WALL = 8
    PATH_BLOCKED = 9
    NOT_ACCEPTED = 10
    LIMIT = 11
    REQUIRE_MASK = 12
    EXCLUDE_MASK = 13
    ABSENT = 14


class EventKind(enum.IntEnum):
    LEAVE = 0
    ENTER = 1


class ViewKind(enum.IntEnum):
    CIRCLE = 0
    BLOCKS = 1


class WallKind(enum.IntEnum):
    SEGMENTS = 0
    SOLID = 1
    TILES = 2


class Blocks(enum.IntEnum):
    ALL = 0
    WALKING = 1
    SHOTS = 2


class Outline(enum.IntEnum):
    POLYGON = 0
    ELLIPSE = 1
    CAPSULE = 2


class Pattern(enum.IntEnum):
    STAGGERED = 0
    LINE = 1
    COLUMN = 2
    WEDGE = 3
    CUSTOM = 4


class Error(Struct):
    _fields_ = [("size", c.c_uint32), ("message", c.c_char * 252)]


class Cast(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("shape", c.c_uint32), ("x", c.c_double), ("y", c.c_double),
        ("facing", c.c_double), ("radius", c.c_double), ("inner", c.c_double), ("angle", c.c_double),
        ("length", c.c_double), ("width", c.c_double), ("back", c.c_double), ("aim_x", c.c_double),
        ("aim_y", c.c_double), ("range", c.c_double), ("flags", c.c_uint32), ("caster", c.c_uint32),
        ("target", c.c_uint32), ("mask", c.c_uint32), ("limit", c.c_uint32), ("reserved", c.c_uint32),
        ("stencil", c.c_void_p), ("points", c.c_void_p), ("point_count", c.c_uint32),
        ("reserved_2", c.c_uint32), ("elevation", c.c_double), ("above", c.c_double), ("below", c.c_double),
        ("sight", c.c_uint32), ("bodies", c.c_uint32), ("extra_reach", c.c_double),
        ("facing_offset", c.c_double), ("forward_offset", c.c_double), ("speed", c.c_double),
        ("require_mask", c.c_uint32), ("exclude_mask", c.c_uint32), ("rewind", c.c_double)]


class Method(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("algorithm", c.c_uint32), ("cell_width", c.c_double),
        ("cell_height", c.c_double), ("directions", c.c_uint32), ("rule", c.c_uint32)]


class Agents(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("count", c.c_uint32), ("stride", c.c_uint32), ("floats", c.c_uint32),
        ("x", c.c_void_p), ("y", c.c_void_p), ("body", c.c_void_p), ("layers", c.c_void_p),
        ("present", c.c_void_p), ("elevation", c.c_void_p), ("height", c.c_void_p)]


class Query(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("sorted", c.c_uint32), ("accept", c.c_void_p), ("context", c.c_void_p),
        ("tie_keys", c.c_void_p), ("walls", c.c_void_p), ("lines", c.c_uint32), ("nearest_first", c.c_uint32)]


class Nearest(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("count", c.c_uint32), ("x", c.c_double), ("y", c.c_double),
        ("range", c.c_double), ("flags", c.c_uint32), ("caster", c.c_uint32), ("mask", c.c_uint32),
        ("require_mask", c.c_uint32), ("exclude_mask", c.c_uint32), ("reserved", c.c_uint32),
        ("elevation", c.c_double), ("above", c.c_double), ("below", c.c_double), ("rewind", c.c_double)]


class History(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("steps", c.c_uint32), ("seconds", c.c_double), ("max_step", c.c_double)]


class AgentState(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("present", c.c_uint32), ("x", c.c_double), ("y", c.c_double),
        ("body", c.c_double), ("elevation", c.c_double), ("height", c.c_double), ("layers", c.c_uint32),
        ("reserved", c.c_uint32)]


class Ruling(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("reason", c.c_uint32), ("gap", c.c_double), ("x", c.c_double),
        ("y", c.c_double), ("wall", c.c_uint32), ("reserved", c.c_uint32)]


class View(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("kind", c.c_uint32), ("radius", c.c_double), ("block_width", c.c_double),
        ("block_height", c.c_double), ("margin", c.c_double)]


class Observer(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("slot", c.c_uint32), ("radius", c.c_double), ("margin", c.c_double),
        ("flags", c.c_uint32), ("mask", c.c_uint32), ("require_mask", c.c_uint32),
        ("exclude_mask", c.c_uint32)]


class Flight(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("done", c.c_uint32), ("x", c.c_double), ("y", c.c_double),
        ("touch_count", c.c_uint32), ("reserved", c.c_uint32)]


class Touch(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("slot", c.c_uint32), ("time", c.c_double), ("x", c.c_double),
        ("y", c.c_double)]


class Wall(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("kind", c.c_uint32), ("blocks", c.c_uint32), ("flags", c.c_uint32),
        ("min_z", c.c_double), ("max_z", c.c_double), ("x", c.c_double), ("y", c.c_double),
        ("tile_width", c.c_double), ("tile_height", c.c_double), ("columns", c.c_uint32),
        ("rows", c.c_uint32), ("point_count", c.c_uint64), ("points", c.c_void_p), ("tiles", c.c_void_p)]


class Line(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("lines", c.c_uint32), ("elevation", c.c_double), ("walking", c.c_uint32),
        ("reserved", c.c_uint32)]


class WallHit(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("wall", c.c_uint32), ("x", c.c_double), ("y", c.c_double),
        ("column", c.c_int32), ("row", c.c_int32)]


class Drawing(Struct):
    _fields_ = [("size", c.c_uint32), ("count", c.c_uint32), ("facing", c.c_double), ("cells", c.c_void_p)]


class Area(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("outline", c.c_uint32), ("id", c.c_uint64), ("priority", c.c_double),
        ("x", c.c_double), ("y", c.c_double), ("width", c.c_double), ("height", c.c_double),
        ("facing", c.c_double), ("vertices", c.c_void_p), ("vertex_count", c.c_uint32),
        ("reserved", c.c_uint32), ("min_z", c.c_double), ("max_z", c.c_double), ("flags", c.c_uint32),
        ("reserved_2", c.c_uint32)]


class Formation(Struct):
    _fields_ = [
        ("size", c.c_uint32), ("pattern", c.c_uint32), ("x", c.c_double), ("y", c.c_double),
        ("facing", c.c_double), ("spacing", c.c_double), ("offsets", c.c_void_p),
        ("offset_count", c.c_uint32), ("reserved", c.c_uint32)]


checked = functools.partial(bind_raising, Error, Status)

interface_version = bind("hitgrid_interface_version", c.c_uint32)
release = bind("hitgrid_release", c.c_char_p)
index_create = checked("hitgrid_index_create", ("method", c.c_void_p), ("index", c.c_void_p))
index_destroy = bind("hitgrid_index_destroy", None, ("index", c.c_void_p))
index_set = checked(
    "hitgrid_index_set", ("index", c.c_void_p), ("slot", c.c_uint32), ("x", c.c_double), ("y", c.c_double),
    ("body", c.c_double), ("layers", c.c_uint32))
index_set_3d = checked(
    "hitgrid_index_set_3d", ("index", c.c_void_p), ("slot", c.c_uint32), ("x", c.c_double), ("y", c.c_double),
    ("body", c.c_double), ("layers", c.c_uint32), ("elevation", c.c_double), ("height", c.c_double))
index_move = checked(
    "hitgrid_index_move", ("index", c.c_void_p), ("slot", c.c_uint32), ("x", c.c_double), ("y", c.c_double))
index_move_many = checked(
    "hitgrid_index_move_many", ("index", c.c_void_p), ("slots", c.c_void_p), ("points", c.c_void_p),
    ("count", c.c_uint32))
index_remove = checked("hitgrid_index_remove", ("index", c.c_void_p), ("slot", c.c_uint32))
index_assign = checked("hitgrid_index_assign", ("index", c.c_void_p), ("agents", c.c_void_p))
index_find = checked(
    "hitgrid_index_find", ("index", c.c_void_p), ("slot", c.c_uint32), ("rewind", c.c_double),
    ("agent", c.c_void_p))
index_memory_bytes = checked("hitgrid_index_memory_bytes", ("index", c.c_void_p), ("bytes", c.c_void_p))
index_keep_history = checked("hitgrid_index_keep_history", ("index", c.c_void_p), ("history", c.c_void_p))
index_record = checked("hitgrid_index_record", ("index", c.c_void_p), ("time", c.c_double))
index_mark_teleports = checked(
    "hitgrid_index_mark_teleports", ("index", c.c_void_p), ("slots", c.c_void_p), ("count", c.c_uint32))
hits_create = checked("hitgrid_hits_create", ("hits", c.c_void_p))
hits_destroy = bind("hitgrid_hits_destroy", None, ("hits", c.c_void_p))
index_query = checked(
    "hitgrid_index_query", ("index", c.c_void_p), ("casts", c.c_void_p), ("count", c.c_uint32),
    ("options", c.c_void_p), ("hits", c.c_void_p))
index_nearest = checked(
    "hitgrid_index_nearest", ("index", c.c_void_p), ("searches", c.c_void_p), ("count", c.c_uint32),
    ("options", c.c_void_p), ("hits", c.c_void_p))
hits_of = checked(
    "hitgrid_hits_of", ("hits", c.c_void_p), ("cast", c.c_uint32), ("slots", c.c_void_p),
    ("count", c.c_void_p))
hits_total = checked("hitgrid_hits_total", ("hits", c.c_void_p), ("casts", c.c_void_p), ("total", c.c_void_p))
hits_copy = checked(
    "hitgrid_hits_copy", ("hits", c.c_void_p), ("starts", c.c_void_p), ("slots", c.c_void_p),
    ("casts", c.c_void_p), ("room", c.c_uint64))
hits_view = checked(
    "hitgrid_hits_view", ("hits", c.c_void_p), ("slots", c.c_void_p), ("starts", c.c_void_p),
    ("counts", c.c_void_p))
gap = checked(
    "hitgrid_gap", ("cast", c.c_void_p), ("x", c.c_double), ("y", c.c_double), ("body", c.c_double),
    ("gap", c.c_void_p))
index_ruling = checked(
    "hitgrid_index_ruling", ("index", c.c_void_p), ("cast", c.c_void_p), ("slot", c.c_uint32),
    ("options", c.c_void_p), ("ruling", c.c_void_p))
index_rulings = checked(
    "hitgrid_index_rulings", ("index", c.c_void_p), ("casts", c.c_void_p), ("cast_count", c.c_uint32),
    ("cast_numbers", c.c_void_p), ("slots", c.c_void_p), ("count", c.c_uint32), ("options", c.c_void_p),
    ("rulings", c.c_void_p))
slot_map_create = checked("hitgrid_slot_map_create", ("hold", c.c_double), ("map", c.c_void_p))
slot_map_destroy = bind("hitgrid_slot_map_destroy", None, ("map", c.c_void_p))
slot_map_set_time = checked("hitgrid_slot_map_set_time", ("map", c.c_void_p), ("time", c.c_double))
slot_map_add = checked(
    "hitgrid_slot_map_add", ("map", c.c_void_p), ("ids", c.c_void_p), ("count", c.c_uint32),
    ("slots", c.c_void_p))
slot_map_find = checked(
    "hitgrid_slot_map_find", ("map", c.c_void_p), ("ids", c.c_void_p), ("count", c.c_uint32),
    ("slots", c.c_void_p))
slot_map_remove = checked(
    "hitgrid_slot_map_remove", ("map", c.c_void_p), ("ids", c.c_void_p), ("count", c.c_uint32),
    ("slots", c.c_void_p))
slot_map_ids = checked(
    "hitgrid_slot_map_ids", ("map", c.c_void_p), ("ids", c.c_void_p), ("count", c.c_void_p))
events_create = checked("hitgrid_events_create", ("events", c.c_void_p))
events_destroy = bind("hitgrid_events_destroy", None, ("events", c.c_void_p))
events_count = checked("hitgrid_events_count", ("events", c.c_void_p), ("count", c.c_void_p))
events_take = checked(
    "hitgrid_events_take", ("events", c.c_void_p), ("kinds", c.c_void_p), ("slots", c.c_void_p),
    ("places", c.c_void_p), ("room", c.c_uint64), ("count", c.c_void_p))
effects_create = checked("hitgrid_effects_create", ("effects", c.c_void_p))
effects_destroy = bind("hitgrid_effects_destroy", None, ("effects", c.c_void_p))
effects_set = checked(
    "hitgrid_effects_set", ("effects", c.c_void_p), ("numbers", c.c_void_p), ("casts", c.c_void_p),
    ("count", c.c_uint32))
effects_remove = checked("hitgrid_effects_remove", ("effects", c.c_void_p), ("number", c.c_uint32))
effects_remove_agent = checked("hitgrid_effects_remove_agent", ("effects", c.c_void_p), ("slot", c.c_uint32))
effects_update = checked(
    "hitgrid_effects_update", ("effects", c.c_void_p), ("index", c.c_void_p), ("options", c.c_void_p),
    ("events", c.c_void_p))
effects_inside = checked(
    "hitgrid_effects_inside", ("effects", c.c_void_p), ("number", c.c_uint32), ("slots", c.c_void_p),
    ("room", c.c_uint32), ("count", c.c_void_p))
interest_create = checked("hitgrid_interest_create", ("view", c.c_void_p), ("interest", c.c_void_p))
interest_destroy = bind("hitgrid_interest_destroy", None, ("interest", c.c_void_p))
interest_set = checked(
    "hitgrid_interest_set", ("interest", c.c_void_p), ("slot", c.c_uint32), ("x", c.c_double),
    ("y", c.c_double))
interest_remove = checked("hitgrid_interest_remove", ("interest", c.c_void_p), ("slot", c.c_uint32))
interest_assign = checked("hitgrid_interest_assign", ("interest", c.c_void_p), ("agents", c.c_void_p))
interest_tick = checked("hitgrid_interest_tick", ("interest", c.c_void_p), ("events", c.c_void_p))
interest_in_view = checked(
    "hitgrid_interest_in_view", ("interest", c.c_void_p), ("slot", c.c_uint32), ("slots", c.c_void_p),
    ("room", c.c_uint32), ("count", c.c_void_p))
interest_memory_bytes = checked(
    "hitgrid_interest_memory_bytes", ("interest", c.c_void_p), ("bytes", c.c_void_p))
observers_create = checked("hitgrid_observers_create", ("observers", c.c_void_p))
observers_destroy = bind("hitgrid_observers_destroy", None, ("observers", c.c_void_p))
observers_set = checked(
    "hitgrid_observers_set", ("observers", c.c_void_p), ("slot", c.c_uint32), ("x", c.c_double),
    ("y", c.c_double), ("body", c.c_double), ("layers", c.c_uint32))
observers_move = checked(
    "hitgrid_observers_move", ("observers", c.c_void_p), ("slot", c.c_uint32), ("x", c.c_double),
    ("y", c.c_double))
observers_remove = checked("hitgrid_observers_remove", ("observers", c.c_void_p), ("slot", c.c_uint32))
observers_assign = checked("hitgrid_observers_assign", ("observers", c.c_void_p), ("agents", c.c_void_p))
observers_observe = checked(
    "hitgrid_observers_observe", ("observers", c.c_void_p), ("list", c.c_void_p), ("count", c.c_uint32))
observers_stop = checked("hitgrid_observers_stop", ("observers", c.c_void_p), ("slot", c.c_uint32))
observers_tick = checked("hitgrid_observers_tick", ("observers", c.c_void_p), ("events", c.c_void_p))
observers_in_view = checked(
    "hitgrid_observers_in_view", ("observers", c.c_void_p), ("slot", c.c_uint32), ("slots", c.c_void_p),
    ("room", c.c_uint32), ("count", c.c_void_p))
observers_of = checked(
    "hitgrid_observers_of", ("observers", c.c_void_p), ("slot", c.c_uint32), ("slots", c.c_void_p),
    ("room", c.c_uint32), ("count", c.c_void_p))
observers_memory_bytes = checked(
    "hitgrid_observers_memory_bytes", ("observers", c.c_void_p), ("bytes", c.c_void_p))
shot_create = checked(
    "hitgrid_shot_create", ("cast", c.c_void_p), ("walls", c.c_void_p), ("shot", c.c_void_p))
shot_destroy = bind("hitgrid_shot_destroy", None, ("shot", c.c_void_p))
shots_advance = checked(
    "hitgrid_shots_advance", ("shots", c.c_void_p), ("count", c.c_uint32), ("before", c.c_void_p),
    ("now", c.c_void_p), ("seconds", c.c_double), ("options", c.c_void_p))
shot_state = checked("hitgrid_shot_state", ("shot", c.c_void_p), ("flight", c.c_void_p))
shot_touch = checked(
    "hitgrid_shot_touch", ("shot", c.c_void_p), ("number", c.c_uint32), ("touch", c.c_void_p))
walls_create = checked("hitgrid_walls_create", ("walls", c.c_void_p))
walls_destroy = bind("hitgrid_walls_destroy", None, ("walls", c.c_void_p))
walls_add = checked("hitgrid_walls_add", ("walls", c.c_void_p), ("wall", c.c_void_p), ("number", c.c_void_p))
walls_add_many = checked(
    "hitgrid_walls_add_many", ("walls", c.c_void_p), ("list", c.c_void_p), ("count", c.c_uint32),
    ("numbers", c.c_void_p))
walls_remove = checked("hitgrid_walls_remove", ("walls", c.c_void_p), ("number", c.c_uint32))
walls_set_open = checked(
    "hitgrid_walls_set_open", ("walls", c.c_void_p), ("number", c.c_uint32), ("open", c.c_uint32))
walls_set_tile = checked(
    "hitgrid_walls_set_tile", ("walls", c.c_void_p), ("number", c.c_uint32), ("column", c.c_uint32),
    ("row", c.c_uint32), ("solid", c.c_uint32))
walls_in_sight = checked(
    "hitgrid_walls_in_sight", ("walls", c.c_void_p), ("from_x", c.c_double), ("from_y", c.c_double),
    ("to_x", c.c_double), ("to_y", c.c_double), ("options", c.c_void_p), ("in_sight", c.c_void_p))
walls_first = checked(
    "hitgrid_walls_first", ("walls", c.c_void_p), ("from_x", c.c_double), ("from_y", c.c_double),
    ("to_x", c.c_double), ("to_y", c.c_double), ("options", c.c_void_p), ("hit", c.c_void_p))
walls_in_sight_many = checked(
    "hitgrid_walls_in_sight_many", ("walls", c.c_void_p), ("starts", c.c_void_p), ("ends", c.c_void_p),
    ("count", c.c_uint32), ("options", c.c_void_p), ("in_sight", c.c_void_p))
walls_first_many = checked(
    "hitgrid_walls_first_many", ("walls", c.c_void_p), ("starts", c.c_void_p), ("ends", c.c_void_p),
    ("count", c.c_uint32), ("options", c.c_void_p), ("hits", c.c_void_p))
walls_visible = checked(
    "hitgrid_walls_visible", ("walls", c.c_void_p), ("x", c.c_double), ("y", c.c_double),
    ("reach", c.c_double), ("options", c.c_void_p), ("points", c.c_void_p), ("room", c.c_uint32),
    ("count", c.c_void_p))
stencil_author = checked(
    "hitgrid_stencil_author", ("drawings", c.c_void_p), ("count", c.c_uint32), ("stencil", c.c_void_p))
stencil_bake = checked(
    "hitgrid_stencil_bake", ("cast", c.c_void_p), ("method", c.c_void_p), ("stencil", c.c_void_p))
stencil_destroy = bind("hitgrid_stencil_destroy", None, ("stencil", c.c_void_p))
stencil_cells = checked(
    "hitgrid_stencil_cells", ("stencil", c.c_void_p), ("facing", c.c_double), ("cells", c.c_void_p),
    ("room", c.c_uint32), ("count", c.c_void_p))
probes = checked(
    "hitgrid_probes", ("cast", c.c_void_p), ("method", c.c_void_p), ("walls", c.c_void_p),
    ("probes", c.c_void_p), ("room", c.c_uint32), ("count", c.c_void_p))
border_name = checked(
    "hitgrid_border_name", ("cast", c.c_void_p), ("x", c.c_double), ("y", c.c_double), ("body", c.c_double),
    ("letters", c.c_void_p), ("room", c.c_uint32))
areas_create = checked(
    "hitgrid_areas_create", ("list", c.c_void_p), ("count", c.c_uint32), ("areas", c.c_void_p))
areas_destroy = bind("hitgrid_areas_destroy", None, ("areas", c.c_void_p))
areas_innermost = checked(
    "hitgrid_areas_innermost", ("areas", c.c_void_p), ("points", c.c_void_p), ("count", c.c_uint32),
    ("ids", c.c_void_p))
areas_at = checked(
    "hitgrid_areas_at", ("areas", c.c_void_p), ("x", c.c_double), ("y", c.c_double), ("ids", c.c_void_p),
    ("room", c.c_uint32), ("count", c.c_void_p))
areas_innermost_3d = checked(
    "hitgrid_areas_innermost_3d", ("areas", c.c_void_p), ("points", c.c_void_p), ("elevations", c.c_void_p),
    ("count", c.c_uint32), ("ids", c.c_void_p))
areas_at_3d = checked(
    "hitgrid_areas_at_3d", ("areas", c.c_void_p), ("x", c.c_double), ("y", c.c_double),
    ("elevation", c.c_void_p), ("ids", c.c_void_p), ("room", c.c_uint32), ("count", c.c_void_p))
areas_at_many = checked(
    "hitgrid_areas_at_many", ("areas", c.c_void_p), ("points", c.c_void_p), ("elevations", c.c_void_p),
    ("count", c.c_uint32), ("starts", c.c_void_p), ("ids", c.c_void_p), ("room", c.c_uint64))
tracker_create = checked(
    "hitgrid_tracker_create", ("areas", c.c_void_p), ("margin", c.c_double), ("tracker", c.c_void_p))
tracker_destroy = bind("hitgrid_tracker_destroy", None, ("tracker", c.c_void_p))
tracker_move = checked(
    "hitgrid_tracker_move", ("tracker", c.c_void_p), ("slot", c.c_uint32), ("x", c.c_double),
    ("y", c.c_double), ("elevation", c.c_void_p), ("events", c.c_void_p))
tracker_teleport = checked(
    "hitgrid_tracker_teleport", ("tracker", c.c_void_p), ("slot", c.c_uint32), ("x", c.c_double),
    ("y", c.c_double), ("elevation", c.c_void_p), ("events", c.c_void_p))
tracker_remove = checked(
    "hitgrid_tracker_remove", ("tracker", c.c_void_p), ("slot", c.c_uint32), ("events", c.c_void_p))
tracker_set_body = checked(
    "hitgrid_tracker_set_body", ("tracker", c.c_void_p), ("slot", c.c_uint32), ("body", c.c_double),
    ("height", c.c_double))
tracker_update = checked(
    "hitgrid_tracker_update", ("tracker", c.c_void_p), ("agents", c.c_void_p), ("events", c.c_void_p))
tracker_reload = checked("hitgrid_tracker_reload", ("tracker", c.c_void_p), ("areas", c.c_void_p))
tracker_areas_of = checked(
    "hitgrid_tracker_areas_of", ("tracker", c.c_void_p), ("slot", c.c_uint32), ("ids", c.c_void_p),
    ("room", c.c_uint32), ("count", c.c_void_p))
tracker_agents_in = checked(
    "hitgrid_tracker_agents_in", ("tracker", c.c_void_p), ("id", c.c_uint64), ("slots", c.c_void_p),
    ("room", c.c_uint32), ("count", c.c_void_p))
tracker_memory_bytes = checked("hitgrid_tracker_memory_bytes", ("tracker", c.c_void_p), ("bytes", c.c_void_p))
formation_slots = checked(
    "hitgrid_formation_slots", ("formation", c.c_void_p), ("count", c.c_uint32), ("points", c.c_void_p))
formation_assign = checked(
    "hitgrid_formation_assign", ("members", c.c_void_p), ("slots", c.c_void_p), ("count", c.c_uint32),
    ("takers", c.c_void_p))

/* hitgrid for C, and for every language that can call it: hits, walls, stencils, areas and formations.
 *
 * Zero a struct, set its `size` to its sizeof, and fill in what you need: 0 is always the default. Later
 * releases only add functions, and fields at the end; a change of meaning raises the version.
 *
 * A call that fails returns a status other than HITGRID_OK, and says why in `error`, which may be null. Bad
 * input leaves an index as it was. Calls on a const handle are safe from many threads. Pointers that you
 * pass are used only during the call. Points are pairs of doubles, x then y. Angles are degrees: 0 is +x
 * and 90 is +y. */
#ifndef HITGRID_H
#define HITGRID_H

#include <stdint.h>

#define HITGRID_INTERFACE_VERSION 1

#ifndef _WIN32
#define HITGRID_API __attribute__((visibility("default")))
#elif defined(hitgrid_c_EXPORTS)
#define HITGRID_API __declspec(dllexport)
#else
#define HITGRID_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The library's HITGRID_INTERFACE_VERSION. Check that it is yours. */
HITGRID_API uint32_t hitgrid_interface_version(void);
/* Its release, such as "0.1.0". */
HITGRID_API const char* hitgrid_release(void);

typedef int32_t hitgrid_status;
enum { HITGRID_OK = 0, HITGRID_BAD_INPUT = 1, HITGRID_NO_MEMORY = 2, HITGRID_FAILED = 3 };

typedef struct hitgrid_error {
  uint32_t size;
  char message[252]; /* UTF-8, ending in a zero. Written only by a call that fails. */
} hitgrid_error;

/* Each `_destroy` accepts null. */
typedef struct hitgrid_index hitgrid_index;
typedef struct hitgrid_hits hitgrid_hits;
typedef struct hitgrid_stencil hitgrid_stencil;
typedef struct hitgrid_areas hitgrid_areas;
typedef struct hitgrid_walls hitgrid_walls;
typedef struct hitgrid_shot hitgrid_shot;

/* ---- Hits ---- */

enum {
  HITGRID_CIRCLE = 0,
  HITGRID_RING = 1,
  HITGRID_FAN = 2,
  HITGRID_RECT = 3,
  HITGRID_CROSS = 4,
  HITGRID_TARGET = 5,
  HITGRID_STENCIL = 6,
  HITGRID_SHAPE_POLYGON = 7,
  HITGRID_SHAPE_SPHERE = 8,
  HITGRID_SHAPE_SHOT = 9,
  HITGRID_SHAPE_CHAIN = 10
};

/* The fields of a cast for which 0 is a value, and which count only with their flag. */
enum {
  HITGRID_HAS_AIM = 1,
  HITGRID_HAS_RANGE = 2,
  HITGRID_HAS_CASTER = 4,
  HITGRID_HAS_MASK = 8,
  HITGRID_HAS_ABOVE = 16,
  HITGRID_HAS_BELOW = 32
};
/* The same for an area or a wall. */
enum { HITGRID_HAS_MIN_Z = 1, HITGRID_HAS_MAX_Z = 2 };

enum {
  HITGRID_SIGHT_CENTRE = 0,
  HITGRID_SIGHT_CASTER = 1,
  HITGRID_SIGHT_BOTH = 2,
  HITGRID_SIGHT_PATH = 3,
  HITGRID_SIGHT_NONE = 4
};
enum { HITGRID_BODIES_FULL = 0, HITGRID_BODIES_NONE = 1, HITGRID_BODIES_REACH = 2 };
enum {
  HITGRID_LINES_EXACT = 0,
  HITGRID_LINES_CENTRES = 1,
  HITGRID_LINES_BRESENHAM = 2,
  HITGRID_LINES_FLOOR = 3
};

typedef struct hitgrid_cast {
  uint32_t size;
  uint32_t shape;
  double x, y, facing;
  double radius, inner, angle; /* `angle` is the full opening of a fan. */
  double length, width, back;
  double aim_x, aim_y, range;
  uint32_t flags;
  uint32_t caster; /* A slot that is never hit. */
  uint32_t target; /* The only slot that HITGRID_TARGET can hit. */
  uint32_t mask;
  uint32_t limit; /* Keep only this many, the nearest; 0 keeps all. */
  uint32_t reserved;
  const hitgrid_stencil* stencil; /* For HITGRID_STENCIL. */
  const double* points;           /* For HITGRID_SHAPE_POLYGON: 3 to 1,024 pairs, ahead and to the left. */
  uint32_t point_count;
  uint32_t reserved_2;
  double elevation, above, below;
  uint32_t sight, bodies;
  double extra_reach, facing_offset, forward_offset;
  double speed; /* For hitgrid_shot_create. A query gives a shot no time. */
} hitgrid_cast;

enum { HITGRID_EXACT = 0, HITGRID_SNAPPED = 1, HITGRID_BY_STENCIL = 2 };
enum { HITGRID_CENTRE = 0, HITGRID_TOUCH = 1, HITGRID_COVER = 2 };

/* How casts are answered. HITGRID_EXACT needs the cell only for HITGRID_STENCIL casts. */
typedef struct hitgrid_method {
  uint32_t size;
  uint32_t algorithm;
  double cell_width;   /* 0 means 20. */
  double cell_height;  /* 0 means the width. */
  uint32_t directions; /* 0 means 8. */
  uint32_t rule;
} hitgrid_method;

/* Your own agents, read in place. Element i goes to slot i. */
typedef struct hitgrid_agents {
  uint32_t size;
  uint32_t count;
  uint32_t stride; /* Bytes from one agent's field to the next one's; 0 for plain arrays. */
  uint32_t floats; /* Not 0 if the numbers are floats instead of doubles. */
  const void* x;
  const void* y;
  const void* body;       /* Optional: 0. */
  const uint32_t* layers; /* Optional: 1. */
  const uint8_t* present; /* Optional. Where it is 0, the slot is empty. */
  const void* elevation;  /* Optional: 0. */
  const void* height;     /* Optional: 0. */
} hitgrid_agents;

typedef struct hitgrid_query {
  uint32_t size;
  uint32_t sorted; /* Not 0 to sort each cast's hits by slot. */
  /* Optional: your own filter, which runs before `limit` and returns 0 to spare an agent. */
  int32_t (*accept)(void* context, uint32_t cast, uint32_t slot);
  void* context;
  const uint64_t* tie_keys;   /* Optional, by slot: at equal distance `limit` keeps the lower key. */
  const hitgrid_walls* walls; /* Optional: agents out of sight are spared. */
  uint32_t lines;
  uint32_t reserved;
} hitgrid_query;

enum {
  HITGRID_REASON_NONE = 0, /* It is hit. */
  HITGRID_REASON_OUT_OF_RANGE = 1,
  HITGRID_REASON_NOT_TARGET = 2,
  HITGRID_REASON_CASTER = 3,
  HITGRID_REASON_MASK = 4,
  HITGRID_REASON_OUTSIDE = 5,
  HITGRID_REASON_TOO_HIGH = 6,
  HITGRID_REASON_TOO_LOW = 7,
  HITGRID_REASON_WALL = 8,
  HITGRID_REASON_PATH_BLOCKED = 9,
  HITGRID_REASON_NOT_ACCEPTED = 10,
  HITGRID_REASON_LIMIT = 11
};

#define HITGRID_NO_WALL 0xFFFFFFFFu

/* Why a cast hits or spares an agent. Set its `size`, and the call fills in the rest. */
typedef struct hitgrid_ruling {
  uint32_t size;
  uint32_t reason;
  double gap;    /* Not a number for a stencil, and for a throw out of range. */
  double x, y;   /* Where the blocked line meets the wall. */
  uint32_t wall; /* Or HITGRID_NO_WALL. */
  uint32_t reserved;
} hitgrid_ruling;

/* `method` may be null. */
HITGRID_API hitgrid_status hitgrid_index_create(const hitgrid_method* method, hitgrid_index** index,
                                                hitgrid_error* error);
HITGRID_API void hitgrid_index_destroy(hitgrid_index* index);
/* Adds or replaces one agent. Slots are yours to number, from 0. An agent on no layer is never hit. */
HITGRID_API hitgrid_status hitgrid_index_set(hitgrid_index* index, uint32_t slot, double x, double y,
                                             double body, uint32_t layers, hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_index_set_3d(hitgrid_index* index, uint32_t slot, double x, double y,
                                                double body, uint32_t layers, double elevation, double height,
                                                hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_index_remove(hitgrid_index* index, uint32_t slot, hitgrid_error* error);
/* Replaces all agents: the fast way when most have moved. */
HITGRID_API hitgrid_status hitgrid_index_assign(hitgrid_index* index, const hitgrid_agents* agents,
                                                hitgrid_error* error);

/* Room for answers. Keep one for each thread, and queries stop allocating. */
HITGRID_API hitgrid_status hitgrid_hits_create(hitgrid_hits** hits, hitgrid_error* error);
HITGRID_API void hitgrid_hits_destroy(hitgrid_hits* hits);
/* Answers an array of casts into `hits`, which a failure leaves empty. `options` may be null. */
HITGRID_API hitgrid_status hitgrid_index_query(const hitgrid_index* index, const hitgrid_cast* casts,
                                               uint32_t count, const hitgrid_query* options,
                                               hitgrid_hits* hits, hitgrid_error* error);
/* The `count` slots that one of those casts hit, valid until the next query into `hits`. */
HITGRID_API hitgrid_status hitgrid_hits_of(const hitgrid_hits* hits, uint32_t cast, const uint32_t** slots,
                                           uint32_t* count, hitgrid_error* error);
/* By how much the cast's shape misses a body, or if negative, how deep the hit is. Filters play no part.
 * Infinite for a throw out of range; a HITGRID_STENCIL cast has none. */
HITGRID_API hitgrid_status hitgrid_gap(const hitgrid_cast* cast, double x, double y, double body, double* gap,
                                       hitgrid_error* error);
/* For the agent in a slot. `options` may be null. */
HITGRID_API hitgrid_status hitgrid_index_ruling(const hitgrid_index* index, const hitgrid_cast* cast,
                                                uint32_t slot, const hitgrid_query* options,
                                                hitgrid_ruling* ruling, hitgrid_error* error);

/* ---- Shots in flight ---- */

/* Set the `size` of these two, and the call fills in the rest. */
typedef struct hitgrid_flight {
  uint32_t size;
  uint32_t done; /* Not 0 once it has flown its length, met a wall or reached its limit. */
  double x, y;
  uint32_t touch_count; /* Its hits in the last tick. */
  uint32_t reserved;
} hitgrid_flight;

typedef struct hitgrid_touch {
  uint32_t size;
  uint32_t slot;
  double time; /* Seconds since the shot left. */
  double x, y; /* Where the two meet. */
} hitgrid_touch;

/* From a HITGRID_SHAPE_SHOT cast with a speed. `walls` may be null; the shot keeps them alive. */
HITGRID_API hitgrid_status hitgrid_shot_create(const hitgrid_cast* cast, const hitgrid_walls* walls,
                                               hitgrid_shot** shot, hitgrid_error* error);
HITGRID_API void hitgrid_shot_destroy(hitgrid_shot* shot);
/* Flies the shots for one tick, in which the agents went straight from `before` to `now`. One who was not
 * present before appears at the tick's end. Of `options`, which may be null, it uses the filter and the keys.
 */
HITGRID_API hitgrid_status hitgrid_shots_advance(hitgrid_shot* const* shots, uint32_t count,
                                                 const hitgrid_agents* before, const hitgrid_index* now,
                                                 double seconds, const hitgrid_query* options,
                                                 hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_shot_state(const hitgrid_shot* shot, hitgrid_flight* flight,
                                              hitgrid_error* error);
/* The last tick's hits, in the order in which they were touched. */
HITGRID_API hitgrid_status hitgrid_shot_touch(const hitgrid_shot* shot, uint32_t number, hitgrid_touch* touch,
                                              hitgrid_error* error);

/* ---- Walls ---- */

enum { HITGRID_WALL_SEGMENTS = 0, HITGRID_WALL_SOLID = 1, HITGRID_WALL_TILES = 2 };
enum { HITGRID_BLOCKS_ALL = 0, HITGRID_BLOCKS_WALKING = 1, HITGRID_BLOCKS_SHOTS = 2 };

typedef struct hitgrid_wall {
  uint32_t size;
  uint32_t kind;
  uint32_t blocks;
  uint32_t flags;
  double min_z, max_z;
  double x, y; /* The least corner of a grid. */
  double tile_width;
  double tile_height; /* 0 means the width. */
  uint32_t columns, rows;
  uint64_t point_count;
  const double* points; /* Of segments, each to the next, or of a solid polygon. */
  const uint8_t* tiles; /* Row by row; not 0 for a solid one. */
} hitgrid_wall;

/* Which walls count for a line, and how. Null is all 0. */
typedef struct hitgrid_line {
  uint32_t size;
  uint32_t lines;
  double elevation;
  uint32_t walking; /* Not 0 to ask about the walls that block walking, in place of sight. */
  uint32_t reserved;
} hitgrid_line;

/* Set its `size`, and the call fills in the rest. */
typedef struct hitgrid_wall_hit {
  uint32_t size;
  uint32_t wall;       /* HITGRID_NO_WALL if the line is clear. */
  double x, y;         /* Where the line stops. */
  int32_t column, row; /* The tile of a grid, or else -1. */
} hitgrid_wall_hit;

/* The walls of one map, for any number of indexes. */
HITGRID_API hitgrid_status hitgrid_walls_create(hitgrid_walls** walls, hitgrid_error* error);
HITGRID_API void hitgrid_walls_destroy(hitgrid_walls* walls);
/* Writes the wall's `number`, unless that is null. A removed wall's number is used again. */
HITGRID_API hitgrid_status hitgrid_walls_add(hitgrid_walls* walls, const hitgrid_wall* wall, uint32_t* number,
                                             hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_walls_remove(hitgrid_walls* walls, uint32_t number, hitgrid_error* error);
/* An open door does not count. */
HITGRID_API hitgrid_status hitgrid_walls_set_open(hitgrid_walls* walls, uint32_t number, uint32_t open,
                                                  hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_walls_set_tile(hitgrid_walls* walls, uint32_t number, uint32_t column,
                                                  uint32_t row, uint32_t solid, hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_walls_in_sight(const hitgrid_walls* walls, double from_x, double from_y,
                                                  double to_x, double to_y, const hitgrid_line* options,
                                                  uint32_t* in_sight, hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_walls_first(const hitgrid_walls* walls, double from_x, double from_y,
                                               double to_x, double to_y, const hitgrid_line* options,
                                               hitgrid_wall_hit* hit, hitgrid_error* error);
/* Writes up to `room` points of the outline of what is in sight within `reach` along both axes, and in
 * `count` how many there are. */
HITGRID_API hitgrid_status hitgrid_walls_visible(const hitgrid_walls* walls, double x, double y, double reach,
                                                 const hitgrid_line* options, double* points, uint32_t room,
                                                 uint32_t* count, hitgrid_error* error);

/* ---- Stencils ---- */

/* The cells of a stencil in one facing, as `count` pairs dx, dy. */
typedef struct hitgrid_drawing {
  uint32_t size;
  uint32_t count;
  double facing;
  const int32_t* cells;
} hitgrid_drawing;

/* Each drawing also fills those of its quarter turns that have none. */
HITGRID_API hitgrid_status hitgrid_stencil_author(const hitgrid_drawing* drawings, uint32_t count,
                                                  hitgrid_stencil** stencil, hitgrid_error* error);
/* From the cast's shape and sizes, and the method's cell, directions and rule. `method` may be null. */
HITGRID_API hitgrid_status hitgrid_stencil_bake(const hitgrid_cast* cast, const hitgrid_method* method,
                                                hitgrid_stencil** stencil, hitgrid_error* error);
HITGRID_API void hitgrid_stencil_destroy(hitgrid_stencil* stencil);
/* Writes up to `room` pairs dx, dy of the nearest facing, and in `count` how many there are in all. */
HITGRID_API hitgrid_status hitgrid_stencil_cells(const hitgrid_stencil* stencil, double facing,
                                                 int32_t* cells, uint32_t room, uint32_t* count,
                                                 hitgrid_error* error);

/* ---- Areas ---- */

enum { HITGRID_POLYGON = 0, HITGRID_ELLIPSE = 1, HITGRID_CAPSULE = 2 };

typedef struct hitgrid_area {
  uint32_t size;
  uint32_t outline;
  uint64_t id; /* 1 or more. */
  double priority;
  double x, y, width, height, facing; /* The turned box, by its centre, that an ellipse or a capsule fills. */
  const double* vertices;             /* A polygon's points. */
  uint32_t vertex_count;
  uint32_t reserved;
  double min_z, max_z;
  uint32_t flags;
  uint32_t reserved_2;
} hitgrid_area;

/* The areas of one map. */
HITGRID_API hitgrid_status hitgrid_areas_create(const hitgrid_area* list, uint32_t count,
                                                hitgrid_areas** areas, hitgrid_error* error);
HITGRID_API void hitgrid_areas_destroy(hitgrid_areas* areas);
/* For each of `count` points, the id of the innermost area, or 0. */
HITGRID_API hitgrid_status hitgrid_areas_innermost(const hitgrid_areas* areas, const double* points,
                                                   uint32_t count, uint64_t* ids, hitgrid_error* error);
/* Writes up to `room` ids of the areas at a point, the innermost first, and in `count` how many there are. */
HITGRID_API hitgrid_status hitgrid_areas_at(const hitgrid_areas* areas, double x, double y, uint64_t* ids,
                                            uint32_t room, uint32_t* count, hitgrid_error* error);
/* The same two among the areas whose range holds the point's elevation. Null is no elevation. */
HITGRID_API hitgrid_status hitgrid_areas_innermost_3d(const hitgrid_areas* areas, const double* points,
                                                      const double* elevations, uint32_t count, uint64_t* ids,
                                                      hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_areas_at_3d(const hitgrid_areas* areas, double x, double y,
                                               const double* elevation, uint64_t* ids, uint32_t room,
                                               uint32_t* count, hitgrid_error* error);

/* ---- Formations ---- */

enum { HITGRID_STAGGERED = 0, HITGRID_LINE = 1, HITGRID_COLUMN = 2, HITGRID_WEDGE = 3, HITGRID_CUSTOM = 4 };

typedef struct hitgrid_formation {
  uint32_t size;
  uint32_t pattern;
  double x, y, facing;
  double spacing;        /* 0 means 1. */
  const double* offsets; /* For HITGRID_CUSTOM: pairs of spacings, to the left and to the back. */
  uint32_t offset_count;
  uint32_t reserved;
} hitgrid_formation;

/* Writes the points of the first `count` slots, the leader's first. */
HITGRID_API hitgrid_status hitgrid_formation_slots(const hitgrid_formation* formation, uint32_t count,
                                                   double* points, hitgrid_error* error);
/* From the points of `count` members and as many slots, writes for each slot the member who takes it. */
HITGRID_API hitgrid_status hitgrid_formation_assign(const double* members, const double* slots,
                                                    uint32_t count, uint32_t* takers, hitgrid_error* error);

#ifdef __cplusplus
}
#endif

#endif

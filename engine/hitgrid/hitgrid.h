/* hitgrid for C, and for every language that can call it: hits, walls, areas, interest and the rest.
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
typedef struct hitgrid_slot_map hitgrid_slot_map;
typedef struct hitgrid_events hitgrid_events;
typedef struct hitgrid_effects hitgrid_effects;
typedef struct hitgrid_interest hitgrid_interest;
typedef struct hitgrid_observers hitgrid_observers;
typedef struct hitgrid_tracker hitgrid_tracker;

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
  double speed;          /* For hitgrid_shot_create. A query gives a shot no time. */
  uint32_t require_mask; /* Only agents on all of these layers are hit, */
  uint32_t exclude_mask; /* and on none of these. */
  double rewind;         /* It meets the agents as they were this many seconds before the last record. */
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
  const uint64_t* tie_keys; /* Optional, one for every slot: at equal distance `limit` keeps the lower key. */
  const hitgrid_walls* walls; /* Optional: agents out of sight are spared. */
  uint32_t lines;
  uint32_t nearest_first; /* Not 0, in place of `sorted`, to order each cast's hits by distance. */
} hitgrid_query;

/* A search for the agents whose positions are nearest to a point. The filters are those of a cast. */
typedef struct hitgrid_nearest {
  uint32_t size;
  uint32_t count; /* 0 finds all that are in range. */
  double x, y;
  double range;
  uint32_t flags;  /* HITGRID_HAS_RANGE, _CASTER, _MASK, _ABOVE and _BELOW. */
  uint32_t caster; /* A slot that is never found. */
  uint32_t mask, require_mask, exclude_mask;
  uint32_t reserved;
  double elevation, above, below;
  double rewind;
} hitgrid_nearest;

/* How much of the past an index keeps. */
typedef struct hitgrid_history {
  uint32_t size;
  uint32_t steps;  /* Not 0 to make every move a teleport. */
  double seconds;  /* The longest rewind. 0 keeps nothing. */
  double max_step; /* A longer move between two records is a teleport. 0 means no bound. */
} hitgrid_history;

/* One agent. Set its `size`, and the call fills in the rest. */
typedef struct hitgrid_agent_state {
  uint32_t size;
  uint32_t present; /* 0 for an empty slot. */
  double x, y, body, elevation, height;
  uint32_t layers;
  uint32_t reserved;
} hitgrid_agent_state;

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
  HITGRID_REASON_LIMIT = 11,
  HITGRID_REASON_REQUIRE_MASK = 12,
  HITGRID_REASON_EXCLUDE_MASK = 13,
  HITGRID_REASON_ABSENT = 14 /* At the moment to which the cast rewinds. */
};

#define HITGRID_NO_WALL 0xFFFFFFFFu
#define HITGRID_NO_SLOT 0xFFFFFFFFu

/* Why a cast hits or spares an agent. Set its `size`, and the call fills in the rest. */
typedef struct hitgrid_ruling {
  uint32_t size;
  uint32_t reason;
  double gap;    /* Not a number for a stencil, a throw out of range or an absent agent. */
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
/* These two keep all else of the agents, whose slots must be in use. */
HITGRID_API hitgrid_status hitgrid_index_move(hitgrid_index* index, uint32_t slot, double x, double y,
                                              hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_index_move_many(hitgrid_index* index, const uint32_t* slots,
                                                   const double* points, uint32_t count,
                                                   hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_index_remove(hitgrid_index* index, uint32_t slot, hitgrid_error* error);
/* Replaces all agents: the fast way when most have moved. */
HITGRID_API hitgrid_status hitgrid_index_assign(hitgrid_index* index, const hitgrid_agents* agents,
                                                hitgrid_error* error);
/* The agent in a slot, as a cast with this rewind meets it. */
HITGRID_API hitgrid_status hitgrid_index_find(const hitgrid_index* index, uint32_t slot, double rewind,
                                              hitgrid_agent_state* agent, hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_index_memory_bytes(const hitgrid_index* index, uint64_t* bytes,
                                                      hitgrid_error* error);

/* Lag compensation. From now on a record keeps the agents for that long. Forgets what was recorded. */
HITGRID_API hitgrid_status hitgrid_index_keep_history(hitgrid_index* index, const hitgrid_history* history,
                                                      hitgrid_error* error);
/* Notes that the agents stood as they do now at this time, which must not be before the last one. Call it
 * once a tick, after the moves. Between two records an agent goes straight, and exists if it is in both and
 * was not removed in between. */
HITGRID_API hitgrid_status hitgrid_index_record(hitgrid_index* index, double time, hitgrid_error* error);
/* These agents teleported since the last record: each stayed where it was until the next one. */
HITGRID_API hitgrid_status hitgrid_index_mark_teleports(hitgrid_index* index, const uint32_t* slots,
                                                        uint32_t count, hitgrid_error* error);

/* Room for answers. Keep one for each thread, and queries stop allocating. */
HITGRID_API hitgrid_status hitgrid_hits_create(hitgrid_hits** hits, hitgrid_error* error);
HITGRID_API void hitgrid_hits_destroy(hitgrid_hits* hits);
/* Answers an array of casts into `hits`, which a failure leaves empty. `options` may be null. */
HITGRID_API hitgrid_status hitgrid_index_query(const hitgrid_index* index, const hitgrid_cast* casts,
                                               uint32_t count, const hitgrid_query* options,
                                               hitgrid_hits* hits, hitgrid_error* error);
/* The same for an array of searches. Each one's slots come nearest first, unless `sorted`. */
HITGRID_API hitgrid_status hitgrid_index_nearest(const hitgrid_index* index, const hitgrid_nearest* searches,
                                                 uint32_t count, const hitgrid_query* options,
                                                 hitgrid_hits* hits, hitgrid_error* error);
/* The `count` slots that one of those casts hit, valid until the next query into `hits`. */
HITGRID_API hitgrid_status hitgrid_hits_of(const hitgrid_hits* hits, uint32_t cast, const uint32_t** slots,
                                           uint32_t* count, hitgrid_error* error);
/* How many casts the last query answered, and how many hits they have in all. */
HITGRID_API hitgrid_status hitgrid_hits_total(const hitgrid_hits* hits, uint32_t* casts, uint64_t* total,
                                              hitgrid_error* error);
/* All hits as flat arrays, each of which may be null. Cast i has those from starts[i] up to starts[i + 1], so
 * `starts` takes one more number than there were casts. `slots` and `casts` take each hit's agent and cast,
 * and their `room` must be at least the total. */
HITGRID_API hitgrid_status hitgrid_hits_copy(const hitgrid_hits* hits, uint64_t* starts, uint32_t* slots,
                                             uint32_t* casts, uint64_t room, hitgrid_error* error);
/* All hits without a copy, valid until the next query into `hits`. Cast i has counts[i] of the `slots`, from
 * starts[i] on. Together the casts fill the array, but in no particular order. */
HITGRID_API hitgrid_status hitgrid_hits_view(hitgrid_hits* hits, const uint32_t** slots, uint64_t* starts,
                                             uint32_t* counts, hitgrid_error* error);
/* By how much the cast's shape misses a body, or if negative, how deep the hit is. Filters play no part.
 * Infinite for a throw out of range; a HITGRID_STENCIL cast has none. */
HITGRID_API hitgrid_status hitgrid_gap(const hitgrid_cast* cast, double x, double y, double body, double* gap,
                                       hitgrid_error* error);
/* For the agent in a slot, which without a rewind must be in use. `options` may be null. */
HITGRID_API hitgrid_status hitgrid_index_ruling(const hitgrid_index* index, const hitgrid_cast* cast,
                                                uint32_t slot, const hitgrid_query* options,
                                                hitgrid_ruling* ruling, hitgrid_error* error);
/* The same for `count` pairs of casts[cast_numbers[i]] and slots[i]. Null `cast_numbers` pairs each slot with
 * the only cast, or else with the cast at its own place. Set the `size` of the first of the `count` rulings.
 */
HITGRID_API hitgrid_status hitgrid_index_rulings(const hitgrid_index* index, const hitgrid_cast* casts,
                                                 uint32_t cast_count, const uint32_t* cast_numbers,
                                                 const uint32_t* slots, uint32_t count,
                                                 const hitgrid_query* options, hitgrid_ruling* rulings,
                                                 hitgrid_error* error);

/* ---- Slots for your own ids ---- */

/* A removed id's slot is given to another only once `hold` seconds have passed. */
HITGRID_API hitgrid_status hitgrid_slot_map_create(double hold, hitgrid_slot_map** map, hitgrid_error* error);
HITGRID_API void hitgrid_slot_map_destroy(hitgrid_slot_map* map);
/* Call it once a tick if there is a `hold`. The time must not go back. */
HITGRID_API hitgrid_status hitgrid_slot_map_set_time(hitgrid_slot_map* map, double time,
                                                     hitgrid_error* error);
/* Each of these three writes the slots of `count` ids. An id that is added again keeps its slot. */
HITGRID_API hitgrid_status hitgrid_slot_map_add(hitgrid_slot_map* map, const uint64_t* ids, uint32_t count,
                                                uint32_t* slots, hitgrid_error* error);
/* These two give HITGRID_NO_SLOT for an unknown id. */
HITGRID_API hitgrid_status hitgrid_slot_map_find(const hitgrid_slot_map* map, const uint64_t* ids,
                                                 uint32_t count, uint32_t* slots, hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_slot_map_remove(hitgrid_slot_map* map, const uint64_t* ids, uint32_t count,
                                                   uint32_t* slots, hitgrid_error* error);
/* The id that each of the `count` slots has or last had, until the next add. They serve as `tie_keys`. */
HITGRID_API hitgrid_status hitgrid_slot_map_ids(const hitgrid_slot_map* map, const uint64_t** ids,
                                                uint32_t* count, hitgrid_error* error);

/* ---- Events ---- */

enum { HITGRID_LEAVE = 0, HITGRID_ENTER = 1 };

/* A queue to which effects, interest, observers and trackers add. In each event the agent in a slot leaves or
 * enters a place: an effect's number, the slot of the agent whose view it is, or an area's id. */
HITGRID_API hitgrid_status hitgrid_events_create(hitgrid_events** events, hitgrid_error* error);
HITGRID_API void hitgrid_events_destroy(hitgrid_events* events);
HITGRID_API hitgrid_status hitgrid_events_count(const hitgrid_events* events, uint64_t* count,
                                                hitgrid_error* error);
/* Takes up to `room` of the oldest events, and writes in `count` how many. Each array may be null. */
HITGRID_API hitgrid_status hitgrid_events_take(hitgrid_events* events, uint8_t* kinds, uint32_t* slots,
                                               uint64_t* places, uint64_t room, uint64_t* count,
                                               hitgrid_error* error);

/* ---- Standing effects ---- */

/* Casts that last, such as auras and pools of fire. Changes take effect at the next update. */
HITGRID_API hitgrid_status hitgrid_effects_create(hitgrid_effects** effects, hitgrid_error* error);
HITGRID_API void hitgrid_effects_destroy(hitgrid_effects* effects);
/* Adds, moves or changes `count` effects. Their numbers are yours, from 0. It copies points and stencils. */
HITGRID_API hitgrid_status hitgrid_effects_set(hitgrid_effects* effects, const uint32_t* numbers,
                                               const hitgrid_cast* casts, uint32_t count,
                                               hitgrid_error* error);
/* All who are inside leave. */
HITGRID_API hitgrid_status hitgrid_effects_remove(hitgrid_effects* effects, uint32_t number,
                                                  hitgrid_error* error);
/* The agent leaves all effects, even if a newcomer has its slot by the next update. */
HITGRID_API hitgrid_status hitgrid_effects_remove_agent(hitgrid_effects* effects, uint32_t slot,
                                                        hitgrid_error* error);
/* Adds events by effect: who left, then who entered. `options` may be null; its filter is given the effect's
 * number. */
HITGRID_API hitgrid_status hitgrid_effects_update(hitgrid_effects* effects, const hitgrid_index* index,
                                                  const hitgrid_query* options, hitgrid_events* events,
                                                  hitgrid_error* error);
/* Writes up to `room` of those who were inside at the last update, and in `count` how many there are. */
HITGRID_API hitgrid_status hitgrid_effects_inside(const hitgrid_effects* effects, uint32_t number,
                                                  uint32_t* slots, uint32_t room, uint32_t* count,
                                                  hitgrid_error* error);

/* ---- Interest ---- */

enum { HITGRID_VIEW_CIRCLE = 0, HITGRID_VIEW_BLOCKS = 1 };

/* The view that all agents share: a circle, or the 3 by 3 blocks around their own. */
typedef struct hitgrid_view {
  uint32_t size;
  uint32_t kind;
  double radius;
  double block_width;
  double block_height; /* 0 means the width. */
  double margin;       /* Against flapping: how much farther an agent must go to leave. */
} hitgrid_view;

/* Who sees whom, where sight is mutual. Changes take effect together at the next tick. */
HITGRID_API hitgrid_status hitgrid_interest_create(const hitgrid_view* view, hitgrid_interest** interest,
                                                   hitgrid_error* error);
HITGRID_API void hitgrid_interest_destroy(hitgrid_interest* interest);
HITGRID_API hitgrid_status hitgrid_interest_set(hitgrid_interest* interest, uint32_t slot, double x, double y,
                                                hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_interest_remove(hitgrid_interest* interest, uint32_t slot,
                                                   hitgrid_error* error);
/* Of the agents it reads the positions and `present`. */
HITGRID_API hitgrid_status hitgrid_interest_assign(hitgrid_interest* interest, const hitgrid_agents* agents,
                                                   hitgrid_error* error);
/* Adds the pairs that parted, then those that met. One event is news for both of its agents. */
HITGRID_API hitgrid_status hitgrid_interest_tick(hitgrid_interest* interest, hitgrid_events* events,
                                                 hitgrid_error* error);
/* Writes up to `room` of those whom the agent saw at the last tick, and in `count` how many there are. */
HITGRID_API hitgrid_status hitgrid_interest_in_view(const hitgrid_interest* interest, uint32_t slot,
                                                    uint32_t* slots, uint32_t room, uint32_t* count,
                                                    hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_interest_memory_bytes(const hitgrid_interest* interest, uint64_t* bytes,
                                                         hitgrid_error* error);

/* What the agent in a slot sees: every other that passes the masks and whose body comes within `radius`. */
typedef struct hitgrid_observer {
  uint32_t size;
  uint32_t slot;
  double radius, margin;
  uint32_t flags; /* HITGRID_HAS_MASK. */
  uint32_t mask, require_mask, exclude_mask;
} hitgrid_observer;

/* The same where only some agents observe, each in its own way. */
HITGRID_API hitgrid_status hitgrid_observers_create(hitgrid_observers** observers, hitgrid_error* error);
HITGRID_API void hitgrid_observers_destroy(hitgrid_observers* observers);
HITGRID_API hitgrid_status hitgrid_observers_set(hitgrid_observers* observers, uint32_t slot, double x,
                                                 double y, double body, uint32_t layers,
                                                 hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_observers_move(hitgrid_observers* observers, uint32_t slot, double x,
                                                  double y, hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_observers_remove(hitgrid_observers* observers, uint32_t slot,
                                                    hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_observers_assign(hitgrid_observers* observers,
                                                    const hitgrid_agents* agents, hitgrid_error* error);
/* Makes agents observers, or changes what they see. Their slots must be in use. It stops at a bad one. */
HITGRID_API hitgrid_status hitgrid_observers_observe(hitgrid_observers* observers,
                                                     const hitgrid_observer* list, uint32_t count,
                                                     hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_observers_stop(hitgrid_observers* observers, uint32_t slot,
                                                  hitgrid_error* error);
/* Adds who left a view, then who entered one. The place of each event is the observer. */
HITGRID_API hitgrid_status hitgrid_observers_tick(hitgrid_observers* observers, hitgrid_events* events,
                                                  hitgrid_error* error);
/* Whom an observer saw at the last tick, and who saw an agent. `room` and `count` are as above. */
HITGRID_API hitgrid_status hitgrid_observers_in_view(const hitgrid_observers* observers, uint32_t slot,
                                                     uint32_t* slots, uint32_t room, uint32_t* count,
                                                     hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_observers_of(const hitgrid_observers* observers, uint32_t slot,
                                                uint32_t* slots, uint32_t room, uint32_t* count,
                                                hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_observers_memory_bytes(const hitgrid_observers* observers, uint64_t* bytes,
                                                          hitgrid_error* error);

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

/* From a HITGRID_SHAPE_SHOT cast with a speed and no rewind. `walls` may be null; the shot keeps them alive.
 */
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
/* The same for `count` walls. If one is bad, none is added. */
HITGRID_API hitgrid_status hitgrid_walls_add_many(hitgrid_walls* walls, const hitgrid_wall* list,
                                                  uint32_t count, uint32_t* numbers, hitgrid_error* error);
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
/* The same two for the lines between `count` points and as many others. Set the `size` of the first hit. */
HITGRID_API hitgrid_status hitgrid_walls_in_sight_many(const hitgrid_walls* walls, const double* starts,
                                                       const double* ends, uint32_t count,
                                                       const hitgrid_line* options, uint8_t* in_sight,
                                                       hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_walls_first_many(const hitgrid_walls* walls, const double* starts,
                                                    const double* ends, uint32_t count,
                                                    const hitgrid_line* options, hitgrid_wall_hit* hits,
                                                    hitgrid_error* error);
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

/* ---- Probes ---- */

/* Edge cases for your own hit test, as `hitgrid edges --far` gives them. Writes up to `room` agents, each as
 * x, y, body, elevation and height, and in `count` how many there are. `method`, which gives a stencil its
 * cell, and `walls` may be null. */
HITGRID_API hitgrid_status hitgrid_probes(const hitgrid_cast* cast, const hitgrid_method* method,
                                          const hitgrid_walls* walls, double* probes, uint32_t room,
                                          uint32_t* count, hitgrid_error* error);
/* Names the part of the border that is nearest to an agent, such as "the left edge", in up to `room` letters
 * with the final zero. A stencil has no such parts, and gives an empty name. */
HITGRID_API hitgrid_status hitgrid_border_name(const hitgrid_cast* cast, double x, double y, double body,
                                               char* letters, uint32_t room, hitgrid_error* error);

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
/* All areas at each of `count` points. `elevations` may be null. Point i has the ids from starts[i] up to
 * starts[i + 1]. It writes all `count` + 1 starts, and up to `room` ids. */
HITGRID_API hitgrid_status hitgrid_areas_at_many(const hitgrid_areas* areas, const double* points,
                                                 const double* elevations, uint32_t count, uint64_t* starts,
                                                 uint64_t* ids, uint64_t room, hitgrid_error* error);

/* Turns moves into events: an agent leaves areas from the innermost outwards, and then enters. It leaves one
 * only once it is more than `margin` outside. The tracker keeps the areas alive. */
HITGRID_API hitgrid_status hitgrid_tracker_create(const hitgrid_areas* areas, double margin,
                                                  hitgrid_tracker** tracker, hitgrid_error* error);
HITGRID_API void hitgrid_tracker_destroy(hitgrid_tracker* tracker);
/* Adds or moves one agent. Null is no elevation. The margin does not apply to a teleport. */
HITGRID_API hitgrid_status hitgrid_tracker_move(hitgrid_tracker* tracker, uint32_t slot, double x, double y,
                                                const double* elevation, hitgrid_events* events,
                                                hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_tracker_teleport(hitgrid_tracker* tracker, uint32_t slot, double x,
                                                    double y, const double* elevation, hitgrid_events* events,
                                                    hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_tracker_remove(hitgrid_tracker* tracker, uint32_t slot,
                                                  hitgrid_events* events, hitgrid_error* error);
/* From its next move on, the slot's agent is in every area that its body touches. That lasts until set again.
 */
HITGRID_API hitgrid_status hitgrid_tracker_set_body(hitgrid_tracker* tracker, uint32_t slot, double body,
                                                    double height, hitgrid_error* error);
/* Moves all agents, and removes the other slots. If `body` or `height` is given, it sets every body. */
HITGRID_API hitgrid_status hitgrid_tracker_update(hitgrid_tracker* tracker, const hitgrid_agents* agents,
                                                  hitgrid_events* events, hitgrid_error* error);
/* Swaps in edited areas. Agents stay in those whose ids remain; the others are forgotten without an event. */
HITGRID_API hitgrid_status hitgrid_tracker_reload(hitgrid_tracker* tracker, const hitgrid_areas* areas,
                                                  hitgrid_error* error);
/* An agent's areas, the innermost first, and an area's agents. Each writes up to `room`, and in `count` how
 * many there are. */
HITGRID_API hitgrid_status hitgrid_tracker_areas_of(const hitgrid_tracker* tracker, uint32_t slot,
                                                    uint64_t* ids, uint32_t room, uint32_t* count,
                                                    hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_tracker_agents_in(const hitgrid_tracker* tracker, uint64_t id,
                                                     uint32_t* slots, uint32_t room, uint32_t* count,
                                                     hitgrid_error* error);
HITGRID_API hitgrid_status hitgrid_tracker_memory_bytes(const hitgrid_tracker* tracker, uint64_t* bytes,
                                                        hitgrid_error* error);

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

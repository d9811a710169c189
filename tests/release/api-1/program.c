/* Calls every function of the C interface, as a program built with release 0.1.0 does. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hitgrid.h"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define CALL(function, ...) EXPECT(function(__VA_ARGS__, error) == HITGRID_OK)
/* A copy that is followed by bytes other than 0, which a library that reads too far takes for fields. */
#define FENCED(value) fenced(&(value), sizeof(value))

enum { fence_size = 256, fence_byte = 0xA5 };

static int failures;
static hitgrid_error* error;
static hitgrid_hits* hits;

static void expect(int holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: %s; the last message was \"%s\"\n", line, condition, error->message);
  ++failures;
}

static void* fenced(const void* value, size_t size) {
  static double room[4096];
  static size_t used;
  char* copy = (char*)(room + used);
  used += (size + fence_size) / sizeof *room + 1;
  if (used > sizeof room / sizeof *room) abort();
  memcpy(copy, value, size);
  memset(copy + size, fence_byte, fence_size);
  return copy;
}

/* The slots that one cast of the last query hit, a bit each. */
static unsigned hit_by(uint32_t cast) {
  const uint32_t* slots = NULL;
  uint32_t count = 0;
  unsigned bits = 0;
  CALL(hitgrid_hits_of, hits, cast, &slots, &count);
  while (count > 0) bits |= 1U << slots[--count];
  return bits;
}

static hitgrid_index* five_agents(const hitgrid_method* method) {
  const double x[] = {0, 4, 0, -4, 30}, y[] = {0, 0, 4, 0, 0};
  hitgrid_index* index = NULL;
  CALL(hitgrid_index_create, method, &index);
  for (uint32_t slot = 0; slot < 5; ++slot)
    CALL(hitgrid_index_set, index, slot, x[slot], y[slot], 0, 1U << slot);
  return index;
}

static void test_casts(void) {
  enum { size = sizeof(hitgrid_cast), count = 11, thrown = HITGRID_HAS_AIM | HITGRID_HAS_RANGE };
  const hitgrid_cast casts[count] = {
      {size, HITGRID_CIRCLE, .radius = 4},
      {size, HITGRID_RING, .radius = 4, .inner = 1},
      {size, HITGRID_FAN, .facing = 90, .radius = 5, .angle = 90},
      {size, HITGRID_RECT, .length = 3, .width = 2, .back = 4},
      {size, HITGRID_CROSS, .x = 4, .length = 4, .width = 1},
      {size, HITGRID_TARGET, .radius = 5, .target = 2},
      {size, HITGRID_FAN, .radius = 5, .angle = 10, .aim_y = 1, .flags = HITGRID_HAS_AIM},
      {size, .radius = 1, .aim_x = 30, .range = 30, .flags = thrown},
      {size, .radius = 1, .aim_x = 30, .range = 29, .flags = thrown},
      {size, .radius = 4, .flags = HITGRID_HAS_CASTER | HITGRID_HAS_MASK, .caster = 1, .mask = 7},
      {size, .y = 3, .radius = 9, .limit = 2}};
  const unsigned expected[count] = {15, 14, 5, 9, 3, 4, 5, 16, 0, 5, 5};
  hitgrid_index* index = five_agents(NULL);
  CALL(hitgrid_index_query, index, FENCED(casts), count, NULL, hits);
  for (uint32_t cast = 0; cast < count; ++cast) EXPECT(hit_by(cast) == expected[cast]);
  for (uint32_t cast = 0; cast < count; ++cast) {
    CALL(hitgrid_index_query, index, FENCED(casts[cast]), 1, NULL, hits);
    EXPECT(hit_by(0) == expected[cast]);
  }
  double gap = 0;
  CALL(hitgrid_gap, FENCED(casts[0]), 3, 4, 0.25, &gap);
  EXPECT(gap == 0.75);
  CALL(hitgrid_gap, FENCED(casts[8]), 0, 0, 0, &gap);
  EXPECT(isinf(gap));
  hitgrid_index_destroy(index);
}

static int32_t spare(void* context, uint32_t cast, uint32_t slot) {
  return cast == 0 && slot != *(const uint32_t*)context;
}

static void test_agents_and_options(void) {
  const struct player {
    float x, y, body;
    uint32_t team;
    uint8_t alive;
  } players[] = {{1, 0, 0, 2, 1}, {1, 1, 0, 2, 0}, {0, 1, 0, 1, 1}, {2, 0, 0, 2, 1},
                 {0, 4, 1, 2, 1}, {4, 0, 1, 2, 1}, {0, 0, 0, 2, 1}};
  const hitgrid_agents agents = {sizeof agents,  7,           sizeof *players, 1,
                                 &players->x,    &players->y, &players->body,  &players->team,
                                 &players->alive};
  const hitgrid_cast cast = {sizeof cast, .radius = 3, .flags = HITGRID_HAS_MASK, .mask = 2, .limit = 2};
  const uint64_t keys[] = {0, 0, 0, 0, 9, 8, 0};
  uint32_t spared = 6;
  const hitgrid_query options = {sizeof options, 1, spare, &spared, keys};
  hitgrid_index* index = five_agents(NULL);
  CALL(hitgrid_index_assign, index, FENCED(agents));
  CALL(hitgrid_index_remove, index, 3);
  CALL(hitgrid_index_query, index, FENCED(cast), 1, FENCED(options), hits);
  EXPECT(hit_by(0) == 33);
  hitgrid_index_destroy(index);
}

static void test_stencils(void) {
  const hitgrid_method method = {sizeof method, HITGRID_BY_STENCIL, 10, 10, 4, HITGRID_CENTRE};
  const int32_t ahead[] = {0, 3}, behind[] = {-1, 0};
  const hitgrid_drawing drawings[] = {{sizeof *drawings, 1, 90, ahead}, {sizeof *drawings, 1, 180, behind}};
  hitgrid_index* index = five_agents(FENCED(method));
  hitgrid_stencil* stencil = NULL;
  CALL(hitgrid_stencil_author, FENCED(drawings), 2, &stencil);
  const hitgrid_cast casts[] = {{sizeof *casts, HITGRID_STENCIL, .facing = 0, .stencil = stencil},
                                {sizeof *casts, HITGRID_STENCIL, .facing = 180, .stencil = stencil},
                                {sizeof *casts, HITGRID_CIRCLE, .radius = 10}};
  CALL(hitgrid_index_query, index, FENCED(casts), 3, NULL, hits);
  EXPECT(hit_by(0) == 16 && hit_by(1) == 8 && hit_by(2) == 15);
  hitgrid_stencil_destroy(stencil);

  int32_t cells[] = {9, 9, 9, 9, 9};
  const int32_t first_two[] = {0, -1, -1, 0, 9};
  uint32_t count = 0;
  CALL(hitgrid_stencil_bake, FENCED(casts[2]), FENCED(method), &stencil);
  CALL(hitgrid_stencil_cells, stencil, 0, cells, 2, &count);
  EXPECT(count == 5 && memcmp(cells, first_two, sizeof cells) == 0);
  hitgrid_stencil_destroy(stencil);
  hitgrid_index_destroy(index);
}

static void test_areas(void) {
  const double square[] = {0, 0, 10, 0, 10, 10, 0, 10}, points[] = {5, 7.5, 7.5, 5, 11, 0, 23.9, 0};
  const hitgrid_area list[] = {{sizeof *list, HITGRID_POLYGON, 3, .vertices = square, .vertex_count = 4},
                               {sizeof *list, HITGRID_ELLIPSE, 7, 1, 5, 5, 6, 2, .facing = 90},
                               {sizeof *list, HITGRID_CAPSULE, 8, .x = 20, .width = 8, .height = 2}};
  hitgrid_areas* areas = NULL;
  uint64_t ids[4] = {0};
  uint32_t count = 0;
  CALL(hitgrid_areas_create, FENCED(list), 3, &areas);
  CALL(hitgrid_areas_innermost, areas, points, 4, ids);
  EXPECT(ids[0] == 7 && ids[1] == 3 && ids[2] == 0 && ids[3] == 8);
  CALL(hitgrid_areas_at, areas, 5, 5, ids, 4, &count);
  EXPECT(count == 2 && ids[0] == 7 && ids[1] == 3);
  hitgrid_areas_destroy(areas);
}

static void test_formations(void) {
  const double offsets[] = {3, 1}, members[] = {0, 5, 0, 0};
  const hitgrid_formation staggered = {sizeof staggered, HITGRID_STAGGERED, .x = 1, .spacing = 2};
  const hitgrid_formation custom = {sizeof custom, HITGRID_CUSTOM, .offsets = offsets, .offset_count = 1};
  double points[4] = {0};
  uint32_t takers[2] = {0};
  CALL(hitgrid_formation_slots, FENCED(staggered), 2, points);
  EXPECT(points[0] == 1 && points[1] == 0 && points[2] == 1 && points[3] == 4);
  CALL(hitgrid_formation_assign, members, points, 2, takers);
  EXPECT(takers[0] == 1 && takers[1] == 0);
  CALL(hitgrid_formation_slots, FENCED(custom), 2, points);
  EXPECT(points[0] == -1 && points[1] == 3 && points[2] == -2 && points[3] == 3);
}

static void test_errors(void) {
  const hitgrid_cast negative = {sizeof negative, .radius = -1}, cut = {sizeof cut - 8, .radius = 1};
  double gap = 0;
  EXPECT(hitgrid_gap(FENCED(negative), 0, 0, 0, &gap, error) == HITGRID_BAD_INPUT);
  EXPECT(strstr(error->message, "radius") != NULL);
  EXPECT(hitgrid_gap(FENCED(cut), 0, 0, 0, &gap, error) == HITGRID_BAD_INPUT);
  EXPECT(strstr(error->message, "size") != NULL);
  EXPECT(hitgrid_index_remove(NULL, 0, NULL) == HITGRID_BAD_INPUT);
  const unsigned char* fence = (const unsigned char*)(error + 1);
  for (int byte = 0; byte < fence_size; ++byte) EXPECT(fence[byte] == fence_byte);
}

int main(void) {
  const hitgrid_error blank = {sizeof blank, ""};
  error = FENCED(blank);
  EXPECT(hitgrid_interface_version() == HITGRID_INTERFACE_VERSION);
  EXPECT(strlen(hitgrid_release()) >= strlen("0.1.0"));
  CALL(hitgrid_hits_create, &hits);
  test_casts();
  test_agents_and_options();
  test_stencils();
  test_areas();
  test_formations();
  test_errors();
  hitgrid_hits_destroy(hits);
  return failures != 0;
}

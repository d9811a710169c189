#include <hitgrid/hitgrid.h>
#include <stdio.h>

int main(void) {
  const double x[] = {0, 3, 5.4, -2}, y[] = {0, 1, 0, 0}, body[] = {0, 0, 0.5, 0};
  const hitgrid_agents agents = {.size = sizeof agents, .count = 4, .x = x, .y = y, .body = body};
  const hitgrid_cast cleave = {.size = sizeof cleave,
                               .shape = HITGRID_FAN,
                               .radius = 5,
                               .angle = 90,
                               .flags = HITGRID_HAS_CASTER,
                               .caster = 0};
  const hitgrid_query options = {.size = sizeof options, .sorted = 1};
  hitgrid_error error = {.size = sizeof error};
  hitgrid_index* world = NULL;
  hitgrid_hits* hits = NULL;
  const uint32_t* slots = NULL;
  uint32_t count = 0;

  const int failed = hitgrid_index_create(NULL, &world, &error) || hitgrid_hits_create(&hits, &error) ||
                     hitgrid_index_assign(world, &agents, &error) ||
                     hitgrid_index_query(world, &cleave, 1, &options, hits, &error) ||
                     hitgrid_hits_of(hits, 0, &slots, &count, &error);
  if (failed) fprintf(stderr, "%s\n", error.message);
  for (uint32_t i = 0; i < count; ++i) printf("hit %u\n", slots[i]);

  hitgrid_hits_destroy(hits);
  hitgrid_index_destroy(world);
  return failed;
}

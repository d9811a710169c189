#include <cstdio>
#include <hitgrid/hits/agent_index.hpp>

int main() {
  hitgrid::AgentIndex world;  // Agents live in slots that you number.
  world.set(0, {.position = {0, 0}});
  world.set(1, {.position = {3, 1}});
  world.set(2, {.position = {5.4, 0}, .body = 0.5});  // Out of reach, but its body is not.
  world.set(3, {.position = {-2, 0}});

  // Agent 0 swings along +x: 5 units far, 90 degrees wide.
  const hitgrid::Cast cleave{
      .shape = hitgrid::Shape::fan(5, 90), .position = {0, 0}, .facing = 0, .caster = 0};
  std::vector<hitgrid::Slot> hits;
  world.query(cleave, hits, {.sorted = true});
  for (const hitgrid::Slot slot : hits) std::printf("hit %u\n", slot);  // hit 1, hit 2
}

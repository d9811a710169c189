#include "simulation/step/packed_agents.hpp"

#include <atomic>

#include "simulation/step/crowd_blocks.hpp"

namespace hitgrid::sandbox {

AgentArrays PackedAgents::pack(std::span<const Agent> agents, std::span<const std::uint8_t> present) {
  AgentArrays arrays = arrays_from(agents);
  if (agents.empty()) return arrays;
  positions_.resize(agents.size());
  bodies_.resize(agents.size());
  layers_.resize(agents.size());
  std::atomic<bool> bodies_need_doubles = false;
  std::atomic<bool> has_elevations = false;
  std::atomic<bool> has_heights = false;
  std::atomic<bool> has_absent = false;
  for_each_crowd_block(agents.size(), [&](std::size_t /*block*/, std::size_t first, std::size_t end) {
    bool rounded = false;
    bool raised = false;
    bool tall = false;
    bool absent = false;
    for (std::size_t slot = first; slot < end; ++slot) {
      const Agent& agent = agents[slot];
      const auto body = static_cast<float>(agent.body);
      positions_[slot] = agent.position;
      bodies_[slot] = body;
      layers_[slot] = agent.layers;
      rounded |= body != agent.body;
      raised |= agent.elevation != 0;
      tall |= agent.height != 0;
      absent |= present[slot] == 0;
    }
    if (rounded) bodies_need_doubles = true;
    if (raised) has_elevations = true;
    if (tall) has_heights = true;
    if (absent) has_absent = true;
  });
  arrays.x = {&positions_[0].x, sizeof(Vec2)};
  arrays.y = {&positions_[0].y, sizeof(Vec2)};
  arrays.layers = layers_.data();
  if (!bodies_need_doubles) arrays.body = bodies_.data();
  if (!has_elevations) arrays.elevation = {};
  if (!has_heights) arrays.height = {};
  if (has_absent) arrays.present = present.data();
  return arrays;
}

}  // namespace hitgrid::sandbox

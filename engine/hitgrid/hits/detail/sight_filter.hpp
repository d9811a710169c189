#pragma once

#include <hitgrid/hits/detail/agent_store.hpp>
#include <hitgrid/hits/detail/eye_offsets.hpp>
#include <hitgrid/hits/detail/hit_buffer.hpp>
#include <hitgrid/walls/walls.hpp>

namespace hitgrid::detail {

struct Viewpoint {
  const Walls& walls;
  Vec2 eye;
  LineOptions options;
};

/// Of the hits from `first` on, keeps those in sight of the eye. It gathers the few edges among them once,
/// and tests a vector of hits at a time against each edge's shadow.
void keep_in_sight(const Viewpoint& view, const AgentStore& agents, HitBuffer& hits, std::size_t first);
/// The same, where the hits' offsets from the eye are known.
void keep_in_sight(const Viewpoint& view, const AgentStore& agents, const EyeOffsets& offsets,
                   HitBuffer& hits, std::size_t first);

}  // namespace hitgrid::detail

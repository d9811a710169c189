#pragma once

#include <hitgrid/hits/detail/resolved_cast.hpp>

namespace hitgrid::detail {

/// The order in which `limit` keeps hits: by distance, then by key, then by slot.
struct LimitOrder {
  const AgentStore& agents;
  Vec2 origin;
  Strided<std::uint64_t> tie_keys;
  const CellSize* snap = nullptr;  ///< Where set, agents count as standing on their cells' centres.

  double squared_distance(Slot slot) const {
    const Vec2 position = agents.position(slot);
    const Vec2 offset = (snap ? centre_of(cell_of(position, *snap), *snap) : position) - origin;
    return dot(offset, offset);
  }
};

/// Of the hits from `first` on, keeps the `limit` nearest.
void keep_nearest(HitBuffer& hits, std::size_t first, std::size_t limit, const LimitOrder& order);

}  // namespace hitgrid::detail

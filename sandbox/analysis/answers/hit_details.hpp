#pragma once

#include "io/encounter/encounter.hpp"

namespace hitgrid::sandbox {

struct HitDetail {
  Slot agent = no_slot;
  std::optional<double> time;  ///< In a log, when the cast met the agent.
  std::optional<double> gap;   ///< Under the rule in force; for a chain, from the circle that hit it.
};

/// The cast's `hits` in the order in which `limit` keeps them: a shot's by first touch, a chain's link by
/// link, and any other's by distance.
std::vector<HitDetail> hit_details(const io::Encounter& encounter, const io::CastRecord& record,
                                   std::span<const Slot> hits, CellSize cell);

}  // namespace hitgrid::sandbox

#pragma once

#include <cstdint>
#include <hitgrid/geometry/vec2.hpp>
#include <span>

namespace hitgrid::detail {

/// A member and the slot that it is to take.
struct Match {
  Vec2 from;
  Vec2 to;
  std::uint32_t member = 0;
  std::uint32_t slot = 0;
};

/// Trades members among the matches for the least sum of squared distances, in cubic time at worst.
void match_optimally(std::span<Match> matches);

/// Trades members until no trade between two lowers that sum, in about square time.
void untangle(std::span<Match> matches);

}  // namespace hitgrid::detail

#pragma once

#include <array>
#include <hitgrid/geometry/vec2.hpp>
#include <hitgrid/hits/detail/targets.hpp>

namespace hitgrid::detail {

/// Some hits' positions less the eye's, in the order of the hits.
struct EyeOffsets {
  static constexpr std::size_t most = 1024;

  alignas(64) std::array<float, most + max_lanes> x;
  alignas(64) std::array<float, most + max_lanes> y;
  Box bounds{{}, {}};  ///< Around them and the eye.
  double step = 0;     ///< Besides rounding, each may be wrong by this much.
};

}  // namespace hitgrid::detail

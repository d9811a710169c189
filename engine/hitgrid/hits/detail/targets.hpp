#pragma once

#include <cstddef>

// Include this before Highway. It leaves out instruction sets that would add to the build, but not to the
// speed: each has a close neighbour that takes its place.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE_256 | HWY_SVE2_128)
#endif

namespace hitgrid::detail {

/// The most 32-bit lanes that a kernel uses. Arrays that kernels read or write have this many to spare.
inline constexpr std::size_t max_lanes = 16;

}  // namespace hitgrid::detail

#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace hitgrid {

/// 1e-6, plus the rounding of the times themselves. Each is off its decimal by at most half a unit in the
/// last place, so their difference is off by at most epsilon * max(|a|, |b|): 4e-7 for a Unix timestamp.
inline double time_tolerance(double a, double b) {
  return 1e-6 + std::numeric_limits<double>::epsilon() * std::max(std::abs(a), std::abs(b));
}

/// Whether two times, in seconds, differ by at most 1e-6, at any size of time.
inline bool same_moment(double a, double b) { return std::abs(a - b) <= time_tolerance(a, b); }

}  // namespace hitgrid

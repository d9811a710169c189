#pragma once

#include <limits>

namespace hitgrid {

/// For a bound on height that is not given.
inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Throws InputError unless each end is unbounded or within the limits, and they are in order.
void validate_z_range(double min_z, double max_z);

}  // namespace hitgrid

#pragma once

#include <cstdint>

namespace hitgrid {

/// Each throws an InputError that names the limit.
[[noreturn]] void refuse_stencil_size(double columns, double rows);
void check_facing_count(std::int64_t count);

/// The angle of one of `directions` evenly spaced facings.
constexpr double facing_angle(int number, int directions) { return 360.0 * number / directions; }

/// Facings closer than this are one, so that 10.1 + 90 meets 100.1.
inline constexpr double same_facing = 1e-9;

}  // namespace hitgrid

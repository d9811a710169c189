#pragma once

#include <hitgrid/areas/detail/outline.hpp>

namespace hitgrid::detail {

/// The even-odd surface. It is exact, except for an outline so tangled that it would take quadratic time:
/// that one is measured along evenly spaced lines.
double surface_of(const Outline& outline);

/// Whether a surface is no more than a line of the outline's length has, given the tolerance.
bool is_empty(const Outline& outline, double surface);

/// A point where the outline passes through itself. One that only touches itself, as the cut to a hole does,
/// has none.
std::optional<Vec2> self_crossing(const Outline& outline);

}  // namespace hitgrid::detail

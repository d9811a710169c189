#pragma once

#include <hitgrid/areas/detail/outline.hpp>

/// How two areas lie to each other. Each answer rests on a point that was tested against both exact outlines,
/// so shared borders, tangents and dirty rings need no special cases.
namespace hitgrid::detail {

/// Whether `outer` holds every point of `inner`.
bool holds_whole(const Outline& outer, const Outline& inner);

/// A point inside both and on the outline of neither.
std::optional<Vec2> shared_point(const Outline& first, const Outline& second);

}  // namespace hitgrid::detail

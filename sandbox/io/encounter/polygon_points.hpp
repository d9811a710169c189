#pragma once

#include <hitgrid/geometry/vec2.hpp>
#include <span>
#include <string>
#include <string_view>

namespace hitgrid::io {

/// A copy of the points that lasts as long as the program; equal lists share one. A `Shape` only borrows its
/// points, so with these it can be copied into undo, caches and other threads like any other value.
std::span<const Vec2> intern_points(std::span<const Vec2> points);

/// Reads "0 0 10 5 10 -5" into such a copy. Throws InputError for anything but pairs of numbers.
std::span<const Vec2> parse_points(std::string_view text);
std::string points_text(std::span<const Vec2> points);

}  // namespace hitgrid::io

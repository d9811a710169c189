#pragma once

#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/geometry/vec2.hpp>
#include <string>
#include <string_view>

/// Checks for values that enter the engine. Each throws an InputError that names `what`.
namespace hitgrid {

/// The shortest text that reads back as `value`.
std::string to_text(double value);

[[noreturn]] void refuse_coordinate(std::string_view what, double value);
[[noreturn]] void refuse_size(std::string_view what, double value);

inline void check_coordinate(std::string_view what, double value) {
  if (!(std::abs(value) <= max_coordinate)) refuse_coordinate(what, value);
}

inline void check_point(std::string_view what, Vec2 point) {
  check_coordinate(what, point.x);
  check_coordinate(what, point.y);
}

inline void check_size(std::string_view what, double value) {
  if (!(value >= 0 && value <= max_coordinate)) refuse_size(what, value);
}

void check_finite(std::string_view what, double value);
void check_positive(std::string_view what, double value);
void check_count(std::string_view what, std::size_t count);
void check_slot(Slot slot);

}  // namespace hitgrid

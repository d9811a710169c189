#pragma once

#include <algorithm>
#include <bit>
#include <hitgrid/hits/cast.hpp>

namespace hitgrid::detail {

/// True for most valid casts and for no other, without a branch on the kind of shape. `validate` judges the
/// rest.
inline bool is_obviously_valid(const Cast& cast) {
  // As integers, numbers from 0 up keep their order, and negative ones and NaN lie above them all.
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  const Shape& shape = cast.shape;
  const std::uint64_t greatest =
      std::max(std::max(std::max(bits(shape.radius), bits(shape.length)),
                        std::max(bits(shape.width), bits(shape.back))),
               std::max(std::max(bits(std::abs(cast.position.x)), bits(std::abs(cast.position.y))),
                        bits(std::abs(cast.facing))));
  const auto reach = [&](double value) { return value == unbounded ? 0 : bits(value); };
  const std::uint64_t tallest =
      std::max(bits(std::abs(cast.elevation)), std::max(reach(cast.above), reach(cast.below)));
  return static_cast<unsigned>(cast.sight) <= static_cast<unsigned>(Sight::none) &&
         std::max(greatest, tallest) <= bits(max_coordinate) && bits(shape.inner) <= bits(shape.radius) &&
         bits(shape.angle) <= bits(360) &&
         static_cast<unsigned>(shape.kind) <= static_cast<unsigned>(ShapeKind::target) && !cast.aim &&
         !cast.range;
}

}  // namespace hitgrid::detail

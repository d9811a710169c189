#pragma once

#include <algorithm>
#include <bit>
#include <hitgrid/hits/cast.hpp>

namespace hitgrid::detail {

inline bool has_height_bounds(const Cast& cast) {
  return (cast.above != unbounded) | (cast.below != unbounded);
}

/// The filters that few casts have.
inline bool has_rare_filters(const Cast& cast) {
  return has_height_bounds(cast) | ((cast.require_mask | cast.exclude_mask) != 0);
}

inline bool has_no_heights(const Cast& cast) { return !has_height_bounds(cast) & (cast.elevation == 0); }

/// It has none of a game's own changes to the hit rule.
inline bool has_our_rule(const Cast& cast) {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  return (bits(cast.extra_reach) | bits(cast.facing_offset) | bits(cast.forward_offset) | bits(cast.speed) |
          static_cast<std::uint64_t>(cast.bodies)) == 0;
}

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
  return greatest <= bits(max_coordinate) && bits(shape.inner) <= bits(shape.radius) &&
         has_no_heights(cast) && has_our_rule(cast) && cast.sight <= Sight::none &&
         bits(shape.angle) <= bits(360) &&
         static_cast<unsigned>(shape.kind) <= static_cast<unsigned>(ShapeKind::target) && !cast.aim &&
         !cast.range;
}

}  // namespace hitgrid::detail

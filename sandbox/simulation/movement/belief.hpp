#pragma once

#include <algorithm>
#include <hitgrid/geometry/limits.hpp>
#include <hitgrid/sync/policy.hpp>

namespace hitgrid::sandbox {

/// The update's prediction, held within the limits: after a teleport it can run far past them.
inline Vec2 believed_position(const PositionUpdate& update, double time) {
  const Vec2 position = update.predict(time);
  return {std::clamp(position.x, -max_coordinate, max_coordinate),
          std::clamp(position.y, -max_coordinate, max_coordinate)};
}

}  // namespace hitgrid::sandbox

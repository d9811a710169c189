#include <hitgrid/geometry/angle.hpp>
#include <numbers>

namespace hitgrid {

double normal_facing(double degrees) {
  if (degrees >= 0 && degrees < 360) return degrees + 0.0;  // Adding 0 turns -0 into 0.
  const double rest = std::fmod(degrees, 360.0);
  const double turned = rest < 0 ? rest + 360 : rest + 0.0;
  return turned < 360 ? turned : 0;  // A tiny negative facing rounds up to 360.
}

double turn_between(double from, double to) {
  const double turn = normal_facing(normal_facing(to) - normal_facing(from));
  return turn > 180 ? turn - 360 : turn;
}

Vec2 direction_of(double degrees) {
  const double facing = normal_facing(degrees);
  const int quarter = (static_cast<int>(facing) + 45) / 90;
  const double rest = (facing - 90 * quarter) * (std::numbers::pi / 180);
  const double along = std::cos(rest);
  const double across = std::sin(rest);
  switch (quarter % 4) {
    case 0: return {along, across};
    case 1: return {0 - across, along};
    case 2: return {-along, 0 - across};
    default: return {across, -along};
  }
}

double facing_of(Vec2 offset) {
  if (offset.x == 0 && offset.y == 0) return 0;
  return normal_facing(std::atan2(offset.y, offset.x) / std::numbers::pi * 180);
}

}  // namespace hitgrid

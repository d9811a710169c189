#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/cast.hpp>

namespace hitgrid {

std::span<const std::string_view> sight_names() {
  static constexpr std::array<std::string_view, 5> names{"centre", "caster", "both", "path", "none"};
  return names;
}

std::span<const std::string_view> bodies_names() {
  static constexpr std::array<std::string_view, 3> names{"full", "none", "reach"};
  return names;
}

std::optional<Pose> pose_of(const Cast& cast) {
  Pose pose{landing_point(cast), cast.aim ? facing_of(*cast.aim - cast.position) : cast.facing};
  if (cast.aim && cast.range && distance(*cast.aim, cast.position) > *cast.range + tolerance)
    return std::nullopt;
  if (cast.facing_offset != 0) pose.facing = normal_facing(pose.facing) + normal_facing(cast.facing_offset);
  if (cast.forward_offset != 0) pose.origin = pose.origin + direction_of(pose.facing) * cast.forward_offset;
  return pose;
}

void validate(const Agent& agent) {
  check_coordinate("x", agent.position.x);
  check_coordinate("y", agent.position.y);
  check_size("body", agent.body);
  check_coordinate("elevation", agent.elevation);
  check_size("height", agent.height);
}

void validate(const Cast& cast) {
  validate(cast.shape);
  check_coordinate("x", cast.position.x);
  check_coordinate("y", cast.position.y);
  if (cast.aim) {
    check_coordinate("aim_x", cast.aim->x);
    check_coordinate("aim_y", cast.aim->y);
  } else {
    check_finite("facing", cast.facing);
  }
  if (cast.range) check_size("range", *cast.range);
  check_coordinate("elevation", cast.elevation);
  if (cast.above != unbounded) check_size("above", cast.above);
  if (cast.below != unbounded) check_size("below", cast.below);
  check_size("extra_reach", cast.extra_reach);
  check_finite("facing_offset", cast.facing_offset);
  check_coordinate("forward_offset", cast.forward_offset);
  check_size("speed", cast.speed);
  if (cast.sight > Sight::none) throw InputError("sight has no such value");
  if (cast.bodies > Bodies::reach) throw InputError("bodies has no such value");
  if (cast.shape.kind == ShapeKind::chain && (cast.limit == 0 || cast.limit > max_chain_links)) {
    throw InputError("a chain needs a limit of 1 to 1,024, which is the most agents that it hits");
  }
  if (cast.shape.kind == ShapeKind::stencil && cast.stencil == nullptr) {
    throw InputError("a cast of the shape stencil needs a stencil");
  }
}

}  // namespace hitgrid

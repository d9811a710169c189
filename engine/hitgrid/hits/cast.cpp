#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/cast.hpp>

namespace hitgrid {

std::optional<Pose> pose_of(const Cast& cast) {
  if (!cast.aim) return Pose{cast.position, cast.facing};
  const Vec2 throw_offset = *cast.aim - cast.position;
  const double facing = facing_of(throw_offset);
  if (!cast.range) return Pose{cast.position, facing};
  if (length(throw_offset) > *cast.range + tolerance) return std::nullopt;
  return Pose{*cast.aim, facing};
}

void validate(const Agent& agent) {
  check_coordinate("x", agent.position.x);
  check_coordinate("y", agent.position.y);
  check_size("body", agent.body);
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
  if (cast.shape.kind == ShapeKind::stencil && cast.stencil == nullptr) {
    throw InputError("a cast of the shape stencil needs a stencil");
  }
}

}  // namespace hitgrid

#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/cast.hpp>

namespace hitgrid {

std::span<const std::string_view> sight_names() {
  static constexpr std::array<std::string_view, 5> names{"centre", "caster", "both", "path", "none"};
  return names;
}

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
  if (static_cast<std::size_t>(cast.sight) >= sight_names().size())
    throw InputError("sight has no such value");
  if (cast.shape.kind == ShapeKind::stencil && cast.stencil == nullptr) {
    throw InputError("a cast of the shape stencil needs a stencil");
  }
}

}  // namespace hitgrid

#include "panels/shared/cast_handles.hpp"

#include <algorithm>
#include <array>
#include <hitgrid/geometry/angle.hpp>

namespace hitgrid::sandbox {

const char* name_of(Grip grip) {
  constexpr std::array names{"move", "aim", "turn", "radius", "inner", "angle", "length", "width", "back"};
  return names[static_cast<std::size_t>(grip)];
}

Pose shown_pose(const Cast& cast) {
  const std::optional<Pose> pose = pose_of(cast);
  return pose ? *pose : Pose{*cast.aim, facing_of(*cast.aim - cast.position)};
}

std::vector<Handle> handles_of(const Cast& cast, double margin) {
  const Shape& shape = cast.shape;
  const PlacedShape placed(shape, shown_pose(cast));
  std::vector<Handle> handles{{Grip::move, cast.position}};
  const auto add = [&](Grip grip, Vec2 local) { handles.push_back({grip, placed.to_world(local)}); };
  std::optional<double> front;
  switch (shape.kind) {
    case ShapeKind::ring: add(Grip::inner, {0, shape.inner}); [[fallthrough]];
    case ShapeKind::circle:
    case ShapeKind::target: add(Grip::radius, {shape.radius, 0}); break;
    case ShapeKind::fan:
      add(Grip::radius, {shape.radius, 0});
      add(Grip::angle, placed.edge() * shape.radius);
      if (shape.inner > 0) add(Grip::inner, {shape.inner, 0});
      front = shape.radius;
      break;
    case ShapeKind::rect:
      if (shape.back > 0) add(Grip::back, {-shape.back, 0});
      [[fallthrough]];
    case ShapeKind::cross:
      add(Grip::length, {shape.length, 0});
      add(Grip::width, {shape.length * 0.6, shape.width / 2});
      front = shape.length;
      break;
    case ShapeKind::stencil: front = margin; break;
  }
  if (cast.aim) handles.push_back({Grip::aim, *cast.aim});
  if (front && !cast.aim) add(Grip::turn, {*front + margin, 0});
  return handles;
}

void drag_handle(SceneCast& stored, const Cast& live, Grip grip, Vec2 point, const Camera& camera,
                 bool coarse) {
  const auto limited = [](double value, double least) { return std::clamp(value, least, max_coordinate); };
  const auto size = [&](double value) { return limited(camera.rounded(value), 0); };
  const auto angle = [&](double degrees) {
    return coarse ? 15 * std::round(degrees / 15) : std::round(degrees);
  };
  const Vec2 place{limited(camera.rounded(point.x), -max_coordinate),
                   limited(camera.rounded(point.y), -max_coordinate)};
  const Vec2 local = PlacedShape(live.shape, shown_pose(live)).to_local(point);
  Shape& shape = stored.cast.shape;
  switch (grip) {
    case Grip::move:
      stored.cast.position = place;
      if (stored.anchor == Anchor::agent) stored.anchor = Anchor::ground;
      break;
    case Grip::aim: stored.cast.aim = place; break;
    case Grip::turn: stored.cast.facing = normal_facing(angle(stored.cast.facing + facing_of(local))); break;
    case Grip::radius:
      shape.radius = size(length(local));
      shape.inner = std::min(shape.inner, shape.radius);
      break;
    case Grip::inner: shape.inner = std::min(size(length(local)), shape.radius); break;
    case Grip::angle: shape.angle = angle(2 * std::abs(turn_between(0, facing_of(local)))); break;
    case Grip::length: shape.length = size(local.x); break;
    case Grip::width: shape.width = size(2 * std::abs(local.y)); break;
    case Grip::back: shape.back = size(-local.x); break;
  }
}

}  // namespace hitgrid::sandbox

#include "panels/shared/cast_handles.hpp"

#include <algorithm>
#include <array>
#include <hitgrid/geometry/angle.hpp>

#include "analysis/fight/cast_ground.hpp"
#include "io/encounter/polygon_points.hpp"

namespace hitgrid::sandbox {
namespace {

/// Where a size's handle stands, and the size that a handle at a point gives. Both are in the shape's terms.
struct SizeHandle {
  Vec2 (*place)(const Shape&);
  double (*measure)(Vec2);
};

// In the order of `shape_sizes`.
constexpr std::array<SizeHandle, shape_sizes.size()> size_handles{{
    {[](const Shape& shape) { return Vec2{shape.radius, 0}; }, length},
    {[](const Shape& shape) {
       return info_of(shape.kind).round ? Vec2{0, shape.inner} : Vec2{shape.inner, 0};
     },
     length},
    {[](const Shape& shape) { return direction_of(shape.angle / 2) * shape.radius; },
     [](Vec2 at) { return 2 * std::abs(turn_between(0, facing_of(at))); }},
    {[](const Shape& shape) { return Vec2{shape.length, 0}; }, [](Vec2 at) { return at.x; }},
    {[](const Shape& shape) { return Vec2{shape.length * 0.6, shape.width / 2}; },
     [](Vec2 at) { return 2 * std::abs(at.y); }},
    {[](const Shape& shape) { return Vec2{-shape.back, 0}; }, [](Vec2 at) { return -at.x; }},
}};

const SizeHandle& size_handle_of(ShapeKind kind, std::size_t index) {
  static constexpr SizeHandle across_shot{
      [](const Shape& shape) { return Vec2{shape.length * 0.6, shape.radius}; },
      [](Vec2 at) { return std::abs(at.y); }};
  return kind == ShapeKind::shot && shape_sizes[index].value == &Shape::radius ? across_shot
                                                                               : size_handles[index];
}

// A point can be added in the middle of an edge, if that is clear of the other handles.
void add_point_handles(const PlacedShape& placed, double margin, std::vector<Handle>& handles) {
  const std::span<const Vec2> points = placed.shape().points;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 next = points[(index + 1) % points.size()];
    const Vec2 middle = (points[index] + next) * 0.5;
    if (points.size() < max_polygon_points && distance(middle, next) > margin / 2 &&
        length(middle) > margin / 2) {
      handles.push_back({{Grip::Kind::new_point, index + 1}, placed.to_world(middle)});
    }
    handles.push_back({{Grip::Kind::point, index}, placed.to_world(points[index])});
  }
}

void put_point(Shape& polygon, Grip grip, Vec2 local) {
  std::vector<Vec2> points(polygon.points.begin(), polygon.points.end());
  if (grip.kind == Grip::Kind::new_point && grip.index <= points.size()) {
    points.emplace(points.begin() + static_cast<std::ptrdiff_t>(grip.index));
  }
  if (grip.index < points.size()) points[grip.index] = local;  // An undo during the drag may have taken it.
  polygon.points = io::intern_points(points);
}

}  // namespace

std::string name_of(Grip grip) {
  switch (grip.kind) {
    case Grip::Kind::move: return "move";
    case Grip::Kind::aim: return "aim";
    case Grip::Kind::turn: return "turn";
    case Grip::Kind::size: return std::string(shape_sizes[grip.index].name);
    case Grip::Kind::point: return "point " + std::to_string(grip.index + 1);
    case Grip::Kind::new_point: break;
  }
  return "add point " + std::to_string(grip.index + 1);
}

std::vector<Handle> handles_of(const Cast& cast, double margin) {
  const Shape shape = shape_in_force(cast);
  const ShapeInfo& info = info_of(shape.kind);
  const PlacedShape placed(shape, landing_of(cast));
  std::vector<Handle> handles{{{}, cast.position}};
  double front = shape.kind == ShapeKind::stencil ? margin : 0;
  if (info.has_points) {
    add_point_handles(placed, margin, handles);
    front = std::max(front, std::ranges::max(shape.points, {}, &Vec2::x).x);
  }
  for (std::size_t index = 0; index < shape_sizes.size(); ++index) {
    const ShapeSize* size = info.find_size(shape_sizes[index].value);
    if (size == nullptr || (shape.*size->value == 0 && (!size->required || size->limit_in(shape) == 0)))
      continue;
    const Vec2 local = size_handle_of(shape.kind, index).place(shape);
    handles.push_back({{Grip::Kind::size, index}, placed.to_world(local)});
    front = std::max(front, local.x);
  }
  if (cast.aim) handles.push_back({{Grip::Kind::aim}, *cast.aim});
  if (!cast.aim && (!info.round || cast.forward_offset != 0))
    handles.push_back({{Grip::Kind::turn}, placed.to_world({front + margin, 0})});
  return handles;
}

void drag_handle(SceneCast& stored, const Cast& live, Grip grip, Vec2 point, const Camera& camera,
                 bool coarse) {
  const auto coordinate = [&](double value) {
    return std::clamp(camera.rounded(value), -max_coordinate, max_coordinate) + 0.0;
  };
  const auto angle = [&](double degrees) {
    return coarse ? 15 * std::round(degrees / 15) : std::round(degrees);
  };
  const Vec2 local = ground_of(live).to_local(point);
  Cast& cast = stored.cast;
  switch (grip.kind) {
    case Grip::Kind::move:
      cast.position = {coordinate(point.x), coordinate(point.y)};
      if (stored.anchor == Anchor::agent) stored.anchor = Anchor::ground;
      break;
    case Grip::Kind::aim:
      cast.aim = {coordinate(point.x), coordinate(point.y)};
      stored.aim_at = no_slot;
      break;
    case Grip::Kind::turn:
      cast.facing = normal_facing(angle(cast.facing + facing_of(local + Vec2{live.forward_offset, 0})));
      break;
    case Grip::Kind::point:
    case Grip::Kind::new_point:
      put_point(cast.shape, grip, {coordinate(local.x), coordinate(local.y)});
      break;
    case Grip::Kind::size: {
      const ShapeSize& size = shape_sizes[grip.index];
      const double value = size_handle_of(live.shape.kind, grip.index).measure(local) -
                           (size.value == info_of(live.shape.kind).reach ? live.extra_reach : 0);
      cast.shape.*size.value = size.is_angle() ? angle(value) : std::max(0.0, coordinate(value));
      cast.shape.inner = std::min(cast.shape.inner, cast.shape.radius);
    }
  }
}

bool remove_point(Shape& polygon, std::size_t index) {
  std::vector<Vec2> points(polygon.points.begin(), polygon.points.end());
  if (points.size() <= 3 || index >= points.size()) return false;
  points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
  polygon.points = io::intern_points(points);
  return true;
}

}  // namespace hitgrid::sandbox

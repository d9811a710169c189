#include <algorithm>
#include <array>
#include <hitgrid/stencil/detail/box_test.hpp>

namespace hitgrid::detail {
namespace {

Vec2 nearest_in(const Box& box, Vec2 point) {
  return {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
}

std::array<Vec2, 4> corners_of(const Box& box) {
  return {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
}

}  // namespace

BoxTest::BoxTest(const PlacedShape& shape) : shape_(shape), tips_{shape.pose().origin} {
  const Shape& sizes = shape.shape();
  switch (sizes.kind) {
    case ShapeKind::circle:
    case ShapeKind::target: add_arcs(sizes.radius, 0); break;
    case ShapeKind::ring: add_arcs(sizes.radius, sizes.inner); break;
    case ShapeKind::fan:
      add_arcs(sizes.radius, sizes.inner);
      add_fan_edges();
      notches_ = {line({}, {1, 0})};
      break;
    case ShapeKind::rect: add_bar(sizes.back, sizes.length, sizes.width / 2); break;
    case ShapeKind::cross:
      add_bar(sizes.length, sizes.length, sizes.width / 2);
      add_bar(sizes.width / 2, sizes.width / 2, sizes.length);
      notches_ = {line({}, {1, 1}), line({}, {1, -1})};
      break;
    case ShapeKind::stencil: break;
  }
}

BoxTest::Line BoxTest::line(Vec2 local_point, Vec2 local_along) const {
  const Vec2 forward = shape_.forward();
  return {shape_.to_world(local_point), forward * local_along.x + left_of(forward) * local_along.y};
}

void BoxTest::add_bar(double back, double front, double half_width) {
  for (const double ahead : {-back, front}) sides_.push_back(line({ahead, 0}, {0, 1}));
  for (const double aside : {-half_width, half_width}) {
    sides_.push_back(line({0, aside}, {1, 0}));
    for (const double ahead : {-back, front}) tips_.push_back(shape_.to_world({ahead, aside}));
  }
}

void BoxTest::add_arcs(double radius, double inner) {
  radii_ = {radius};
  if (inner > 0) radii_.push_back(inner);
  for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    tips_.push_back(shape_.pose().origin + axis * radius);
  }
}

void BoxTest::add_fan_edges() {
  for (const Vec2 edge : {shape_.edge(), Vec2{shape_.edge().x, -shape_.edge().y}}) {
    sides_.push_back(line({}, edge));
    for (const double radius : radii_) tips_.push_back(shape_.to_world(edge * radius));
  }
}

// Any point of the box is a fair witness, so crossings beyond a side are clamped and not sorted out.
template <class Test>
bool BoxTest::any_crossing(const Line& line, const Box& box, Test test) {
  for (const Vec2 corner : {box.min, box.max}) {
    const Vec2 offset = corner - line.point;
    if (line.along.x != 0 &&
        test(nearest_in(box, {corner.x, line.point.y + line.along.y * offset.x / line.along.x}))) {
      return true;
    }
    if (line.along.y != 0 &&
        test(nearest_in(box, {line.point.x + line.along.x * offset.y / line.along.y, corner.y}))) {
      return true;
    }
  }
  return false;
}

bool BoxTest::hits_circle_crossing(double radius, const Box& box) const {
  const Vec2 origin = shape_.pose().origin;
  const auto half_chord = [&](double apart) {
    return std::sqrt(std::max(0.0, (radius - apart) * (radius + apart)));
  };
  for (const Vec2 corner : {box.min, box.max}) {
    const Vec2 reach{half_chord(corner.y - origin.y), half_chord(corner.x - origin.x)};
    for (const double side : {-1.0, 1.0}) {
      if (shape_.hits(nearest_in(box, {corner.x, origin.y + side * reach.y})) ||
          shape_.hits(nearest_in(box, {origin.x + side * reach.x, corner.y}))) {
        return true;
      }
    }
  }
  return false;
}

bool BoxTest::touches(const Box& box) const {
  const auto is_hit = [&](Vec2 point) { return shape_.hits(point); };
  return std::ranges::any_of(corners_of(box), is_hit) ||
         std::ranges::any_of(tips_, [&](Vec2 tip) { return is_hit(nearest_in(box, tip)); }) ||
         std::ranges::any_of(sides_, [&](const Line& side) { return any_crossing(side, box, is_hit); }) ||
         std::ranges::any_of(radii_, [&](double radius) { return hits_circle_crossing(radius, box); });
}

bool BoxTest::covers(const Box& box) const {
  const auto is_missed = [&](Vec2 point) { return !shape_.hits(point); };
  // A hole is deepest at its middle, or where a side of the box passes nearest to that.
  const Vec2 middle = nearest_in(box, shape_.pose().origin);
  const std::array deepest{middle, Vec2{middle.x, box.min.y}, Vec2{middle.x, box.max.y},
                           Vec2{box.min.x, middle.y}, Vec2{box.max.x, middle.y}};
  return std::ranges::none_of(corners_of(box), is_missed) && std::ranges::none_of(deepest, is_missed) &&
         std::ranges::none_of(notches_,
                              [&](const Line& notch) { return any_crossing(notch, box, is_missed); });
}

}  // namespace hitgrid::detail

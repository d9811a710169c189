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

// A quick test, which takes an arc for its whole circle.
bool may_come_near(const BorderPart& part, const Box& box, double margin) {
  const Box near = box.grown(margin);
  if (part.arc) {
    const Vec2 offset = part.arc->centre - near.centre();
    return std::abs(length(offset) - part.arc->radius) <= length(near.size()) / 2;
  }
  Box around{part.start.point, part.start.point};
  around.include(part.end.point);
  const Vec2 normal = part.start.outwards;
  return around.overlaps(near) && std::abs(dot(near.centre() - part.start.point, normal)) <=
                                      dot(near.size(), {std::abs(normal.x), std::abs(normal.y)}) / 2;
}

// Tests the points where the part's line or circle, moved `offset` outwards, crosses the sides of the box.
template <class Test>
bool any_crossing(const BorderPart& part, double offset, const Box& box, const Test& test) {
  const auto tried = [&](Vec2 point) { return box.contains(point) && test(point); };
  if (part.arc) {
    const Vec2 centre = part.arc->centre;
    const double radius = part.arc->radius + part.arc->sense * offset;
    const auto half_chord = [&](double apart) {
      return std::sqrt(std::max(0.0, (radius - apart) * (radius + apart)));
    };
    return std::ranges::any_of(std::array{box.min, box.max}, [&](Vec2 corner) {
      const Vec2 reach{half_chord(corner.y - centre.y), half_chord(corner.x - centre.x)};
      return tried({corner.x, centre.y - reach.y}) || tried({corner.x, centre.y + reach.y}) ||
             tried({centre.x - reach.x, corner.y}) || tried({centre.x + reach.x, corner.y});
    });
  }
  const Vec2 on_line = part.start.point + part.start.outwards * offset;
  const Vec2 along = left_of(part.start.outwards);
  return std::ranges::any_of(std::array{box.min, box.max}, [&](Vec2 corner) {
    const Vec2 apart = corner - on_line;
    return (along.x != 0 && tried({corner.x, on_line.y + along.y * apart.x / along.x})) ||
           (along.y != 0 && tried({on_line.x + along.x * apart.y / along.y, corner.y}));
  });
}

}  // namespace

// A distance is off by a few roundings of the greatest coordinate m, each at most m * 2^-53. 1e-14 * m is 90.
BoxTest::BoxTest(const PlacedShape& shape)
    : shape_(shape), border_(shape.border()), may_cross_itself_(info_of(shape.shape().kind).has_points) {
  const Box bounds = shape.bounds();
  past_tolerance_ = tolerance + 1e-14 * (length(bounds.min) + length(bounds.max) + tolerance);
}

// The border crosses a side of the box, or else comes nearest to the box at one of the box's corners, at one
// of its own, or where an arc reaches farthest along an axis.
bool BoxTest::touches(const Box& box) const {
  const auto is_hit = [&](Vec2 point) { return shape_.hits(point); };
  const Box near = box.grown(2 * tolerance);
  const auto is_hit_beside = [&](Vec2 point) {
    return near.contains(point) && is_hit(nearest_in(box, point));
  };
  const auto is_hit_along = [&](const BorderPart& part) {
    if (!may_come_near(part, box, 2 * tolerance)) return false;
    if (is_hit_beside(part.start.point) || any_crossing(part, 0, box, is_hit)) return true;
    return part.arc &&
           std::ranges::any_of(std::array<Vec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, [&](Vec2 axis) {
             return is_hit_beside(part.arc->centre + axis * part.arc->radius);
           });
  };
  return std::ranges::any_of(corners_of(box), is_hit) || is_hit_beside(shape_.pose().origin) ||
         std::ranges::any_of(border_, is_hit_along);
}

// Missed ground begins on a line just past the tolerance from the border. If it holds no corner of the box,
// that line crosses a side of the box, or goes round a hole inside it.
bool BoxTest::covers(const Box& box) const {
  const auto is_missed = [&](Vec2 point) { return !shape_.hits(point); };
  return std::ranges::none_of(corners_of(box), is_missed) &&
         std::ranges::none_of(border_, [&](const BorderPart& part) {
           return may_come_near(part, box, 2 * past_tolerance_) &&
                  (misses_beside(part, box) || misses_in_hole(part, box));
         });
}

// An outline of points may cross itself, and then has the outside on either hand.
bool BoxTest::misses_beside(const BorderPart& part, const Box& box) const {
  const auto is_missed = [&](Vec2 point) { return !shape_.hits(point); };
  return any_crossing(part, past_tolerance_, box, is_missed) ||
         (may_cross_itself_ && any_crossing(part, -past_tolerance_, box, is_missed));
}

// A round hole is deepest at its centre. One between segments has a corner just off two of them, which is the
// point p with dot(p - start, outwards) = +-past_tolerance for both.
bool BoxTest::misses_in_hole(const BorderPart& part, const Box& box) const {
  if (part.arc) return part.arc->sense < 0 && !shape_.hits(nearest_in(box, part.arc->centre));
  if (!may_cross_itself_) return false;
  const Vec2 along = left_of(part.start.outwards);
  return std::any_of(border_.data(), &part, [&](const BorderPart& other) {
    const double slope = dot(along, other.start.outwards);
    if (slope == 0 || !may_come_near(other, box, 2 * past_tolerance_)) return false;
    return std::ranges::any_of(corners_of(Box{{}, {}}.grown(past_tolerance_)), [&](Vec2 offsets) {
      const Vec2 beside = part.start.point + part.start.outwards * offsets.x;
      const Vec2 corner =
          beside + along * ((offsets.y - dot(beside - other.start.point, other.start.outwards)) / slope);
      return box.contains(corner) && !shape_.hits(corner);
    });
  });
}

}  // namespace hitgrid::detail

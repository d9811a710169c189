#include <algorithm>
#include <array>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/border.hpp>
#include <hitgrid/geometry/detail/shape_geometry.hpp>

namespace hitgrid {
namespace {

BorderPoint point_of_arc(const BorderArc& arc, Vec2 ray) {
  return {arc.centre + ray * arc.radius, ray * arc.sense};
}

struct BorderCandidate {
  BorderPoint on;
  bool is_side = false;
};

// Among parts that are equally near, the one that faces the point wins, then a side, then the one farthest
// along the facing's line, then the left one and the front one.
bool is_nearer(const BorderCandidate& a, const BorderCandidate& b, Vec2 point) {
  const double rounding = 1e-14 * (length(point) + length(a.on.point));
  const auto rank = [&](const BorderCandidate& candidate) {
    const auto& [at, outwards] = candidate.on;
    return std::array{-distance(point, at),
                      dot(point - at, outwards),
                      candidate.is_side ? 1.0 : 0.0,
                      std::abs(at.x),
                      at.y,
                      at.x};
  };
  const std::array first = rank(a);
  const std::array second = rank(b);
  for (std::size_t key = 0; key < first.size(); ++key) {
    if (std::abs(first[key] - second[key]) > rounding) return first[key] > second[key];
  }
  return a.on.outwards.y > b.on.outwards.y;
}

}  // namespace

bool BorderArc::spans(double bearing) const { return std::abs(turn_between(middle, bearing)) <= opening / 2; }

BorderPart BorderPart::of_segment(Vec2 from, Vec2 to, Vec2 outwards, BorderName name, BorderName corner) {
  return {{from, outwards}, {to, outwards}, std::nullopt, name, corner};
}

BorderPart BorderPart::of_arc(const BorderArc& arc, BorderName name, BorderName corner) {
  return {point_of_arc(arc, direction_of(arc.bearing_at(0))),
          point_of_arc(arc, direction_of(arc.bearing_at(1))), arc, name, corner};
}

BorderPoint BorderPart::nearest_to(Vec2 point) const {
  if (arc) {
    const Vec2 offset = point - arc->centre;
    const double reach = length(offset);
    if (reach == 0) return point_of_arc(*arc, direction_of(arc->middle));
    if (is_circle() || arc->spans(facing_of(offset))) return point_of_arc(*arc, offset * (1 / reach));
    return is_nearer({start}, {end}, point) ? start : end;
  }
  const Vec2 along = left_of(start.outwards);
  if (dot(point - start.point, along) <= 0) return start;
  if (dot(point - end.point, along) >= 0) return end;
  return {start.point + along * dot(point - start.point, along), start.outwards};
}

Border border_with_seams(const Shape& shape) { return info_of(shape.kind).geometry->border(shape); }

Border border_of(const Shape& shape) {
  Border border = border_with_seams(shape);
  std::erase_if(border, [](const BorderPart& part) { return part.seam; });
  return border;
}

NamedBorderPoint nearest_border_point(const Border& border, Vec2 point) {
  if (border.empty()) return {{}, {"the cast's position"}};
  const auto candidate = [&](const BorderPart& part) {
    return BorderCandidate{part.nearest_to(point), part.name.role == BorderRole::side};
  };
  std::size_t best = 0;
  BorderCandidate found = candidate(border[0]);
  for (std::size_t index = 1; index < border.size(); ++index) {
    const BorderCandidate other = candidate(border[index]);
    if (!is_nearer(other, found, point)) continue;
    best = index;
    found = other;
  }
  const BorderPart& part = border[best];
  const BorderPoint& nearest = found.on;
  const double rounding = 1e-12 * std::max(length(part.start.point), length(part.end.point));
  const auto is_at = [&](const BorderPoint& end) {
    return !part.is_circle() && distance(end.point, nearest.point) <= rounding;
  };
  // A part without length has both of its corners in one place.
  const bool past = dot(point - nearest.point, left_of(nearest.outwards)) > 0;
  if (is_at(part.start) && !(past && is_at(part.end))) return {nearest.point, part.corner};
  return {nearest.point, is_at(part.end) ? border[(best + 1) % border.size()].corner : part.name};
}

}  // namespace hitgrid

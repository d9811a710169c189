#include "analysis/shapes/shape_measures.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/border.hpp>
#include <numbers>

namespace hitgrid::sandbox {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

// The stretches of one edge of an outline, each run so that the inside is to its left. By the even-odd rule
// the inside is to the left wherever an odd number of other edges lie to the left. Of edges on one line, the
// later ones count as left of the earlier, which makes an edge that is there twice cancel itself.
void add_oriented(const Border& edges, std::size_t index, Border& oriented) {
  const BorderPart& edge = edges[index];
  const Vec2 along = left_of(edge.start.outwards);
  const double span = distance(edge.start.point, edge.end.point);
  const auto seen = [&](Vec2 point) {
    const double left = cross(along, point - edge.start.point);
    const double rounding = 1e-12 * (length(point) + length(edge.start.point) + span);
    return Vec2{dot(along, point - edge.start.point), std::abs(left) > rounding ? left : 0};
  };
  bool inside_left = false;
  std::vector<double> changes{span};
  for (std::size_t other = 0; other < edges.size(); ++other) {
    const Vec2 a = seen(edges[other].start.point);
    const Vec2 b = seen(edges[other].end.point);
    const bool on_line = a.y == 0 && b.y == 0;
    if (other == index || (on_line ? other < index && b.x > a.x : a.y <= 0 && b.y <= 0)) continue;
    for (const Vec2 end : {a, b}) {
      const double at = end.y >= 0 ? end.x : a.x + (b.x - a.x) * (a.y / (a.y - b.y));
      if (at <= 0) inside_left = !inside_left;
      if (at > 0 && at < span) changes.push_back(at);
    }
  }
  std::ranges::sort(changes);
  Vec2 from = edge.start.point;
  for (std::size_t next = 0; next < changes.size(); ++next) {
    if (next + 2 < changes.size() && changes[next] == changes[next + 1]) {
      ++next;  // One edge ends where the next begins.
      continue;
    }
    const Vec2 to = next + 1 < changes.size() ? edge.start.point + along * changes[next] : edge.end.point;
    oriented.push_back({.start = {inside_left ? from : to}, .end = {inside_left ? to : from}});
    from = to;
    inside_left = !inside_left;
  }
}

// A border to integrate around, even where it crosses itself.
Border oriented_border(const Shape& shape) {
  Border border = border_of(shape);
  if (!info_of(shape.kind).has_points) return border;
  Border oriented;
  for (std::size_t index = 0; index < border.size(); ++index) add_oriented(border, index, oriented);
  return oriented;
}

int steps_over(double span, double step, int least_pairs = 4) {
  return 2 * std::max(least_pairs, static_cast<int>(std::ceil(span / step / 2)));
}

// Where a step is sampled, in steps from the start. Each pair is at Gauss's points, and so exact for cubics.
double gauss_point(int number) { return (number | 1) + (number % 2 == 0 ? -1 : 1) * std::numbers::inv_sqrt3; }

void add_segment(std::vector<BorderStep>& steps, Vec2 from, Vec2 to, double step, int least_pairs) {
  const int count = steps_over(distance(from, to), step, least_pairs);
  const Vec2 along = (to - from) * (1.0 / count);
  for (int number = 0; number < count; ++number) steps.push_back({from + along * gauss_point(number), along});
}

// Arcs are cut as finely as one of radius `reach` needs. So both of a ring's step at the same angles, and
// their errors cancel however thin it is.
void add_arc(std::vector<BorderStep>& steps, const BorderArc& arc, double reach, double step) {
  const int count =
      std::max(steps_over(reach * arc.opening * radians_per_degree, step), steps_over(arc.opening, 4));
  const double stride = arc.sense * arc.radius * arc.opening / count * radians_per_degree;
  for (int number = 0; number < count; ++number) {
    const Vec2 ray = direction_of(arc.bearing_at(gauss_point(number) / count));
    steps.push_back({arc.centre + ray * arc.radius, left_of(ray) * stride});
  }
}

}  // namespace

// By Green's theorem: half the integral of cross(p, dp) around the border.
double area_of(const Shape& shape) {
  double twice = 0;
  for (const BorderPart& part : oriented_border(shape)) {
    if (const std::optional<BorderArc>& arc = part.arc) {
      twice += arc->sense * arc->radius * arc->radius * arc->opening * radians_per_degree +
               cross(arc->centre, part.end.point - part.start.point);
    } else if (part.name.role != BorderRole::radial) {
      twice += cross(part.start.point, part.end.point);
    }
  }
  const double reach = reach_of(shape);
  return twice > 1e-14 * reach * reach ? twice / 2 : 0;  // Less is only rounding.
}

double reach_of(const Shape& shape) {
  double reach = 0;
  for (const BorderPart& part : border_of(shape)) {
    if (part.name.role == BorderRole::radial) continue;  // It ends on arcs, whose radii are exact.
    reach =
        std::max(reach, part.arc ? length(part.arc->centre) + part.arc->radius : length(part.start.point));
  }
  return reach;
}

bool turns_with_facing(const Shape& shape) {
  return !std::ranges::all_of(border_of(shape), &BorderPart::is_circle);
}

std::vector<BorderStep> border_steps(const Shape& shape, double step) {
  const double reach = reach_of(shape);
  std::vector<BorderStep> steps;
  const Border border = oriented_border(shape);
  for (const BorderPart& part : border) {
    if (!part.arc) {
      add_segment(steps, part.start.point, part.end.point, step, border.size() < 64 ? 4 : 1);
    } else if (part.arc->radius > 0) {
      add_arc(steps, *part.arc, reach, step);
    }
  }
  return steps;
}

}  // namespace hitgrid::sandbox

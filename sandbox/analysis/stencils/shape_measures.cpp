#include "analysis/stencils/shape_measures.hpp"

#include <algorithm>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/border.hpp>
#include <numbers>

namespace hitgrid::sandbox {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

int steps_over(double span, double step) {
  return 2 * std::max(4, static_cast<int>(std::ceil(span / step / 2)));
}

// Where a step is sampled, in steps from the start. Each pair is at Gauss's points, and so exact for cubics.
double sample_of(int number) { return (number | 1) + (number % 2 == 0 ? -1 : 1) * std::numbers::inv_sqrt3; }

void add_segment(std::vector<BorderStep>& steps, Vec2 from, Vec2 to, double step) {
  const int count = steps_over(distance(from, to), step);
  const Vec2 along = (to - from) * (1.0 / count);
  for (int number = 0; number < count; ++number) steps.push_back({from + along * sample_of(number), along});
}

// Arcs are cut as finely as one of radius `reach` needs. So both of a ring's step at the same angles, and
// their errors cancel however thin it is.
void add_arc(std::vector<BorderStep>& steps, const BorderArc& arc, double reach, double step) {
  const int count =
      std::max(steps_over(reach * arc.opening * radians_per_degree, step), steps_over(arc.opening, 4));
  const double stride = arc.sense * arc.radius * arc.opening / count * radians_per_degree;
  for (int number = 0; number < count; ++number) {
    const Vec2 ray = direction_of(arc.bearing_at(sample_of(number) / count));
    steps.push_back({arc.centre + ray * arc.radius, left_of(ray) * stride});
  }
}

}  // namespace

// By Green's theorem: half the integral of cross(p, dp) around the border.
double area_of(const Shape& shape) {
  double twice = 0;
  for (const BorderPart& part : border_of(shape)) {
    if (const std::optional<BorderArc>& arc = part.arc) {
      twice += arc->sense * arc->radius * arc->radius * arc->opening * radians_per_degree +
               cross(arc->centre, part.end.point - part.start.point);
    } else if (part.name.role != BorderRole::radial) {
      twice += cross(part.start.point, part.end.point);
    }
  }
  return twice / 2;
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
  for (const BorderPart& part : border_of(shape)) {
    if (!part.arc) {
      add_segment(steps, part.start.point, part.end.point, step);
    } else if (part.arc->radius > 0) {
      add_arc(steps, *part.arc, reach, step);
    }
  }
  return steps;
}

}  // namespace hitgrid::sandbox

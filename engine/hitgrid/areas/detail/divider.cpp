#include <hitgrid/areas/detail/divider.hpp>
#include <utility>

namespace hitgrid::detail {
namespace {

/// The least and the most that it reaches in a unit direction.
std::pair<double, double> extent_of(const Stroke& stroke, Vec2 way) {
  if (stroke.curve != nullptr)
    return {dot(way, stroke.curve->farthest(way * -1)), dot(way, stroke.curve->farthest(way))};
  return std::minmax({dot(way, stroke.edge.from), dot(way, stroke.edge.to)});
}

/// Looks for a line between the two, in the likeliest directions.
bool lies_beside(const Stroke& stroke, const Curve& curve) {
  const Edge& edge = stroke.edge;
  const Vec2 nearest = stroke.curve != nullptr ? stroke.middle() : edge.at(edge.nearest(curve.centre()));
  const Vec2 run = stroke.curve != nullptr ? stroke.curve->axis() : edge.to - edge.from;
  for (const Vec2 across : {nearest - curve.centre(), left_of(run), left_of(curve.axis())}) {
    const double size = length(across);
    if (size < tolerance) continue;
    const auto [low, high] = extent_of(stroke, across * (1 / size));
    const auto [curve_low, curve_high] = extent_of({&curve}, across * (1 / size));
    if (low > curve_high + contact_gap || high < curve_low - contact_gap) return true;
  }
  return false;
}

Side side_of_curve(const Stroke& stroke, const Curve& curve) {
  if (stroke.curve != nullptr) {
    if (curve.surrounds(*stroke.curve, contact_gap)) return Side::inside;
    if (stroke.curve->surrounds(curve, contact_gap)) return Side::outside;
  } else if (std::max(curve.clearance(stroke.edge.from), curve.clearance(stroke.edge.to)) < -contact_gap) {
    return Side::inside;
  }
  return lies_beside(stroke, curve) ? Side::outside : Side::both;
}

}  // namespace

bool may_meet(const Stroke& first, const Stroke& second) {
  if (first.curve != nullptr) return side_of_curve(second, *first.curve) == Side::both;
  if (second.curve != nullptr) return side_of_curve(first, *second.curve) == Side::both;
  return first.edge.bounds().grown(contact_gap).overlaps(second.edge.bounds()) &&
         (first.edge.crossing(second.edge) || first.edge.end_near(second.edge, contact_gap));
}

Side Divider::side_of(const Stroke& stroke) const {
  if (curve_ != nullptr) return side_of_curve(stroke, *curve_);
  const auto [low, high] = extent_of(stroke, normal_);
  if (high < offset_ - contact_gap) return Side::inside;
  return low > offset_ + contact_gap ? Side::outside : Side::both;
}

Stroke Divider::part_of(Stroke stroke, Side side) const {
  if (curve_ != nullptr || stroke.curve != nullptr) return stroke;
  const double sign = side == Side::inside ? 1 : -1;
  const double from = sign * clearance(stroke.edge.from) - contact_gap;
  const double to = sign * clearance(stroke.edge.to) - contact_gap;
  if ((from > 0) == (to > 0)) return stroke;
  const Vec2 cut = stroke.edge.at(from / (from - to));
  (from > 0 ? stroke.edge.from : stroke.edge.to) = cut;
  return stroke;
}

}  // namespace hitgrid::detail

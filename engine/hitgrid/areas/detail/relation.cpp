#include <array>
#include <functional>
#include <hitgrid/areas/detail/relation.hpp>
#include <hitgrid/geometry/angle.hpp>
#include <utility>

namespace hitgrid::detail {
namespace {

/// How far beside an outline we look: just past the tolerance.
constexpr double step_aside = 3 * tolerance;
constexpr double contact_reach = 4 * step_aside;
constexpr int curve_samples = 64;

/// Takes a point of an area, on or by its outline, and the unit normal there. True ends the search.
using Probe = std::function<bool(Vec2 point, Vec2 normal)>;

template <class Function>
double lowest_between(double low, double high, Function function) {
  for (int step = 0; step < 64; ++step) {
    const double third = (high - low) / 3;
    if (function(low + third) < function(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return (low + high) / 2;
}

/// Adds the places along an edge at which it may pass into or out of `other`.
void add_contacts(const Edge& edge, const Outline& other, std::vector<double>& places) {
  other.edges_in(edge.bounds().grown(contact_reach), [&](std::size_t index) {
    const Edge side = other.edge(index);
    if (const auto along = edge.crossing(side)) places.push_back(*along);
    if (!edge.end_near(side, contact_reach)) return;
    places.push_back(edge.nearest(side.from));
    places.push_back(edge.nearest(side.to));
  });
}

Vec2 normal_of(const Edge& edge) {
  const double size = distance(edge.from, edge.to);
  return size > 0 ? left_of(edge.to - edge.from) * (1 / size) : Vec2{1, 0};
}

/// Against a convex curve, an edge's ends are its farthest points and one search finds its deepest.
bool probe_against_curve(const Edge& edge, const Outline& other, const Probe& probe) {
  const Vec2 normal = normal_of(edge);
  if (probe(edge.from, normal)) return true;
  if (!edge.bounds().overlaps(other.bounds())) return false;
  const auto level = [&](double along) { return other.curve()->level(edge.at(along)); };
  return probe(edge.at(lowest_between(0, 1, level)), normal);
}

/// Probes each stretch of the ring between two contacts with `other`.
bool probe_polygon(const Outline& outline, const Outline& other, const Probe& probe) {
  std::vector<double> places;
  bool after_contact = true;
  for (std::size_t index = 0; index < outline.edge_count(); ++index) {
    const Edge edge = outline.edge(index);
    if (other.curve()) {
      if (probe_against_curve(edge, other, probe)) return true;
      continue;
    }
    places = {0, 1};
    add_contacts(edge, other, places);
    const bool in_contact = places.size() > 2;
    if (!std::exchange(after_contact, in_contact) && !in_contact) continue;
    const Vec2 normal = normal_of(edge);
    if (probe(edge.from, normal)) return true;
    std::ranges::sort(places);
    for (std::size_t end = 1; end < places.size(); ++end) {
      // Off the middle, where drawn shapes like to cross themselves.
      const double along = places[end - 1] + (places[end] - places[end - 1]) * 0.4871;
      if (places[end] > places[end - 1] && probe(edge.at(along), normal)) return true;
    }
  }
  return false;
}

/// Probes the curve in each direction where `score` is lower than on both sides.
template <class Score>
bool probe_minima(const Curve& curve, Score score, const Probe& probe) {
  constexpr double step = 360.0 / curve_samples;
  const auto score_at = [&](double angle) { return score(direction_of(angle)); };
  std::array<double, curve_samples> scores{};
  for (int sample = 0; sample < curve_samples; ++sample) scores[sample] = score_at(sample * step);
  for (int sample = 0; sample < curve_samples; ++sample) {
    if (scores[sample] >= scores[(sample + curve_samples - 1) % curve_samples]) continue;
    if (scores[sample] > scores[(sample + 1) % curve_samples]) continue;
    const Vec2 normal = direction_of(lowest_between((sample - 1) * step, (sample + 1) * step, score_at));
    if (probe(curve.farthest(normal), normal)) return true;
  }
  return false;
}

bool probe_curve(const Curve& curve, const Outline& other, const Probe& probe) {
  if (probe(curve.centre(), {1, 0})) return true;
  for (int sample = 0; sample < curve_samples; ++sample) {
    const Vec2 normal = direction_of(360.0 * sample / curve_samples);
    const Edge chord{curve.farthest(normal),
                     curve.farthest(direction_of(360.0 * (sample + 1) / curve_samples))};
    if (other.curve() ? probe_against_curve(chord, other, probe) : probe(chord.from, normal)) return true;
  }
  // A polygon's own probes find where it cuts into the curve.
  if (!other.curve()) return false;
  const auto room = [&](Vec2 way) { return dot(way, other.curve()->farthest(way) - curve.farthest(way)); };
  const auto depth = [&](Vec2 way) {
    return dot(way, curve.farthest(way) - other.curve()->farthest(way * -1));
  };
  return probe_minima(curve, room, probe) || probe_minima(curve, depth, probe);
}

bool any_probe(const Outline& outline, const Outline& other, const Probe& probe) {
  return outline.curve() ? probe_curve(*outline.curve(), other, probe) : probe_polygon(outline, other, probe);
}

}  // namespace

bool holds_whole(const Outline& outer, const Outline& inner) {
  const Box room = outer.bounds().grown(safe_distance);
  if (!room.contains(inner.bounds().min) || !room.contains(inner.bounds().max)) return false;
  if (any_probe(inner, outer, [&](Vec2 point, Vec2) { return !outer.holds(point); })) return false;
  if (outer.curve()) return true;
  // The inner outline is held, but a hole or a notch of the outer area may still lie within it.
  const auto left_out = [&](Vec2 point) { return inner.encloses(point) && !outer.holds(point); };
  return !any_probe(outer, inner, [&](Vec2 point, Vec2 normal) {
    return left_out(point + normal * step_aside) || left_out(point - normal * step_aside);
  });
}

std::optional<Vec2> shared_point(const Outline& first, const Outline& second) {
  const auto shared = [&](Vec2 point) {
    return first.encloses(point) && second.encloses(point) && !first.touches(point) && !second.touches(point);
  };
  std::optional<Vec2> found;
  const Probe probe = [&](Vec2 point, Vec2 normal) {
    for (const double side : {step_aside, -step_aside}) {
      // Walk away from the border, so that the point still serves when it is rounded or drawn.
      for (double step = side; shared(point + normal * step); step *= 4) {
        found = point + normal * (step == side ? side : step / 4);
      }
      if (found) return true;
    }
    return false;
  };
  if (!any_probe(first, second, probe)) any_probe(second, first, probe);
  return found;
}

}  // namespace hitgrid::detail

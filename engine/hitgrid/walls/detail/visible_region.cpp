#include <algorithm>
#include <hitgrid/geometry/detail/edge.hpp>
#include <hitgrid/walls/detail/visible_region.hpp>

// The view is worked out a quarter at a time, as a camera with a field of 90 degrees would see it. A point
// (ahead, aside) has the screen position t = aside / ahead, from -1 to 1. Along a straight edge 1 / ahead is
// linear in t, so what is visible is the upper envelope of line segments, which divide and conquer finds in
// about n log n, whether or not they cross.
namespace hitgrid::detail {
namespace {

// From `begin` to `end`, the nearest edge has 1 / ahead = base + slope * t.
struct ViewSpan {
  double begin;
  double end;
  double base;
  double slope;

  double nearness(double t) const { return base + slope * t; }
};

// In order, without a gap, from -1 to 1.
using Envelope = std::vector<ViewSpan>;

void append(Envelope& envelope, const ViewSpan& span, double begin, double end) {
  if (begin >= end) return;
  if (!envelope.empty() && envelope.back().base == span.base && envelope.back().slope == span.slope) {
    envelope.back().end = end;
  } else {
    envelope.push_back({begin, end, span.base, span.slope});
  }
}

Envelope nearer_of(const Envelope& first, const Envelope& second) {
  Envelope merged;
  double begin = -1;
  for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();) {
    const double end = std::min(a->end, b->end);
    const double lead_at_begin = a->nearness(begin) - b->nearness(begin);
    const double lead_at_end = a->nearness(end) - b->nearness(end);
    if (lead_at_begin * lead_at_end < 0) {
      const double swap =
          std::clamp(begin + (end - begin) * lead_at_begin / (lead_at_begin - lead_at_end), begin, end);
      append(merged, lead_at_begin > 0 ? *a : *b, begin, swap);
      append(merged, lead_at_begin > 0 ? *b : *a, swap, end);
    } else {
      append(merged, lead_at_begin + lead_at_end >= 0 ? *a : *b, begin, end);
    }
    begin = end;
    if (a->end == end) ++a;
    if (b->end == end) ++b;
  }
  return merged;
}

Envelope envelope_of(std::span<const ViewSpan> spans, const ViewSpan& horizon) {
  if (spans.size() > 1) {
    const std::size_t half = spans.size() / 2;
    return nearer_of(envelope_of(spans.first(half), horizon), envelope_of(spans.subspan(half), horizon));
  }
  if (spans.empty()) return {horizon};
  Envelope alone;
  append(alone, horizon, -1, spans[0].begin);
  append(alone, spans[0], spans[0].begin, spans[0].end);
  append(alone, horizon, spans[0].end, 1);
  return nearer_of(alone, {horizon});
}

// The edge is given as (ahead, aside), and does not pass through the eye.
std::optional<ViewSpan> project(Edge edge) {
  if (cross(edge.from, edge.to) < 0) std::swap(edge.from, edge.to);
  const Vec2 run = edge.to - edge.from;
  const double moment = cross(edge.from, run);
  if (moment <= 1e-3 * tolerance * length(run)) return std::nullopt;  // Seen end on.
  // The direction (1, t) lies left of `from` and right of `to`, each of which bounds t on one side.
  ViewSpan span{-1, 1, run.y / moment, -run.x / moment};
  for (const Vec2 bound : {edge.from, edge.to * -1}) {
    if (bound.x > 0) span.begin = std::max(span.begin, bound.y / bound.x);
    if (bound.x < 0) span.end = std::min(span.end, bound.y / bound.x);
    if (bound.x == 0 && bound.y > 0) return std::nullopt;
  }
  return span.begin < span.end ? std::optional(span) : std::nullopt;
}

}  // namespace

std::vector<Vec2> visible_region(Vec2 eye, double reach, std::span<const WallEdge> edges,
                                 const std::function<bool(Vec2)>& is_solid) {
  std::vector<Vec2> outline;
  const auto add = [&](Vec2 point) {
    if (outline.empty() || outline.back() != point) outline.push_back(point);
  };
  const bool buried = is_solid(eye);
  for (const Vec2 forward : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    const auto seen = [&](Vec2 point) {
      return Vec2{dot(forward, point - eye), cross(forward, point - eye)};
    };
    std::vector<ViewSpan> spans;
    // The directions of the edges on which the eye stands, which part solid from open.
    std::vector<double> cuts{1};
    bool on_edge = false;
    for (const WallEdge& wall : edges) {
      const Edge edge{seen(wall.from), seen(wall.to)};
      if (edge.touches({})) {
        on_edge = true;
        const Vec2 run = edge.to - edge.from;
        if (std::abs(run.y) < std::abs(run.x)) cuts.push_back(run.y / run.x);
      } else if (const std::optional<ViewSpan> span = project(edge)) {
        spans.push_back(*span);
      }
    }
    if (buried && !on_edge) return {};
    std::ranges::sort(cuts);
    for (const ViewSpan& span : envelope_of(spans, {-1, 1, 1 / reach, 0})) {
      const auto at = [&](double t) {
        return eye + (forward + left_of(forward) * t) * (1 / span.nearness(t));
      };
      for (double begin = span.begin; begin < span.end;) {
        const double end = std::min(*std::ranges::upper_bound(cuts, begin), span.end);
        const bool dark = on_edge && is_solid((eye + at((begin + end) / 2)) * 0.5);
        add(dark ? eye : at(begin));
        add(dark ? eye : at(end));
        begin = end;
      }
    }
  }
  return outline;
}

}  // namespace hitgrid::detail

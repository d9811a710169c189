#include <hitgrid/areas/detail/surface.hpp>

namespace hitgrid::detail {
namespace {

/// How many steps the exact measure may take.
std::size_t work_limit(const Outline& outline) { return 4'000'000 + 64 * outline.edge_count(); }

/// Calls `visit(edge, other)` once for each pair that may meet, other than neighbours on the ring.
/// Stops early, and returns false, once `proceed()` is false.
template <class Visit, class Proceed>
bool each_close_pair(const Outline& outline, Visit visit, Proceed proceed) {
  const std::size_t count = outline.edge_count();
  for (std::size_t index = 0; index + 2 < count; ++index) {
    const Edge edge = outline.edge(index);
    outline.edges_in(edge.bounds().grown(tolerance), [&](std::size_t other) {
      if (other > index + 1 && other - index != count - 1) visit(edge, outline.edge(other));
    });
    if (!proceed()) return false;
  }
  return true;
}

/// Most pairs fail this, which is far cheaper than their distance.
bool reaches_line_of(const Edge& edge, const Edge& other) {
  const Vec2 run = edge.to - edge.from;
  const double band = safe_distance * (std::abs(run.x) + std::abs(run.y));
  const double first = cross(run, other.from - edge.from);
  const double second = cross(run, other.to - edge.from);
  return std::min(first, second) <= band && std::max(first, second) >= -band;
}

double shoelace(const Outline& outline) {
  double twice = 0;
  for (std::size_t index = 0; index < outline.edge_count(); ++index) {
    const Edge edge = outline.edge(index);
    twice += cross(edge.from - outline.ring().front(), edge.to - edge.from);
  }
  return std::abs(twice) / 2;
}

/// Where no edge ends or crosses another between two cuts, the width halfway is the mean width.
std::optional<double> sum_slabs(const Outline& outline, std::vector<double> cuts, std::size_t work) {
  std::ranges::sort(cuts);
  std::vector<double> crossings;
  double surface = 0;
  for (std::size_t slab = 1; slab < cuts.size(); ++slab) {
    if (cuts[slab] == cuts[slab - 1]) continue;
    const double y = (cuts[slab] + cuts[slab - 1]) / 2;
    crossings.clear();
    outline.edges_in({{outline.bounds().min.x, y}, {outline.bounds().max.x, y}}, [&](std::size_t index) {
      if (outline.edge(index).straddles(y)) crossings.push_back(outline.edge(index).x_at(y));
    });
    if (crossings.size() > work) return {};
    work -= crossings.size();
    std::ranges::sort(crossings);
    for (std::size_t right = 1; right < crossings.size(); right += 2) {
      surface += (crossings[right] - crossings[right - 1]) * (cuts[slab] - cuts[slab - 1]);
    }
  }
  return surface;
}

double sampled_surface(const Outline& outline) {
  const std::size_t lines = std::max<std::size_t>(work_limit(outline) / outline.edge_count() / 4, 16);
  std::vector<double> cuts;
  for (std::size_t line = 0; line <= lines; ++line) {
    const double share = static_cast<double>(line) / static_cast<double>(lines);
    cuts.push_back(outline.bounds().min.y + outline.bounds().size().y * share);
  }
  return sum_slabs(outline, std::move(cuts), SIZE_MAX).value_or(0);
}

/// An outline that only touches itself winds once or not at all around every point, always the same way.
/// Returns a point beside it where that fails.
std::optional<Vec2> odd_winding(const Outline& outline) {
  int least = 0;
  int most = 0;
  for (std::size_t index = 0; index < outline.edge_count(); ++index) {
    const Edge edge = outline.edge(index);
    const Vec2 aside = left_of(edge.to - edge.from) * (safe_distance / distance(edge.from, edge.to));
    for (const double along : {0.013, 0.487, 0.987}) {
      for (const Vec2 probe : {edge.at(along) + aside, edge.at(along) - aside}) {
        if (outline.touches(probe)) continue;
        const int winding = outline.winding(probe);
        least = std::min(least, winding);
        most = std::max(most, winding);
        if (most - least > 1) return probe;
      }
    }
  }
  return {};
}

}  // namespace

double surface_of(const Outline& outline) {
  if (outline.curve()) return outline.curve()->surface();
  std::vector<double> cuts;
  bool simple = true;
  std::size_t work = 0;
  const auto note_contact = [&](const Edge& edge, const Edge& other) {
    ++work;
    if (!reaches_line_of(edge, other)) return;
    const auto along = edge.crossing(other);
    if (along) cuts.push_back(edge.at(*along).y);
    simple = simple && !along && !edge.end_near(other, tolerance);
  };
  const bool finished = each_close_pair(outline, note_contact, [&] { return work < work_limit(outline); });
  if (simple && finished) return shoelace(outline);
  if (!finished) return sampled_surface(outline);
  for (const Vec2 vertex : outline.ring()) cuts.push_back(vertex.y);
  const auto surface = sum_slabs(outline, std::move(cuts), work_limit(outline));
  return surface ? *surface : sampled_surface(outline);
}

bool is_empty(const Outline& outline, double surface) {
  return surface <= tolerance * length(outline.bounds().size());
}

std::optional<Vec2> self_crossing(const Outline& outline) {
  std::optional<Vec2> crossing;
  std::vector<Vec2> touches;
  const auto note_contact = [&](const Edge& edge, const Edge& other) {
    if (crossing || !reaches_line_of(edge, other)) return;
    if (const auto end = edge.end_near(other, tolerance)) {
      if (touches.size() < 4 * outline.edge_count()) touches.push_back(*end);
    } else if (const auto along = edge.crossing(other)) {
      crossing = edge.at(*along);
    }
  };
  each_close_pair(outline, note_contact, [&] { return !crossing; });
  if (crossing || touches.empty()) return crossing;
  // It may yet pass through itself at a vertex.
  const auto probe = odd_winding(outline);
  if (!probe) return {};
  return std::ranges::min(touches, {}, [&](Vec2 touch) { return distance(touch, *probe); });
}

}  // namespace hitgrid::detail

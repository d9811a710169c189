#include <array>
#include <hitgrid/areas/check.hpp>
#include <hitgrid/areas/detail/relation.hpp>
#include <hitgrid/areas/detail/row_scanner.hpp>
#include <hitgrid/areas/detail/surface.hpp>
#include <tuple>

namespace hitgrid {
namespace {

using detail::MapState;
using Findings = std::vector<AreaFinding>;

bool is_empty(const MapState& map, AreaIndex area) {
  return detail::is_empty(map.outlines[area], map.surfaces[area]);
}

/// False for areas on different floors, which may meet at one height.
bool share_height(const Area& a, const Area& b) {
  const double low = std::max(a.min_z, b.min_z);
  const double high = std::min(a.max_z, b.max_z);
  return low < high || (low == high && (a.min_z == a.max_z || b.min_z == b.max_z));
}

void check_pair(const MapState& map, AreaIndex area, AreaIndex other, Findings& findings) {
  if (!share_height(map.areas[area], map.areas[other])) return;
  if (map.areas[area].id > map.areas[other].id) std::swap(area, other);
  const detail::Outline& first = map.outlines[area];
  const detail::Outline& second = map.outlines[other];
  const bool first_holds = map.holds_whole(area, other);
  const bool second_holds = map.holds_whole(other, area);
  if (first_holds && second_holds) {
    findings.push_back({AreaProblem::duplicate, area, other, first.first_point()});
  } else if (!first_holds && !second_holds) {
    const auto spot = detail::shared_point(first, second);
    if (spot) findings.push_back({AreaProblem::overlap, area, other, *spot});
  }
}

/// Sweeps the boxes along the axis on which fewer of them lie side by side.
void check_pairs(const MapState& map, Findings& findings) {
  Vec2 extents;
  for (const detail::Outline& outline : map.outlines) extents = extents + outline.bounds().size();
  const auto axis = extents.x * map.bounds.size().y <= extents.y * map.bounds.size().x ? &Vec2::x : &Vec2::y;
  const auto start_of = [&](AreaIndex area) { return map.outlines[area].bounds().min.*axis; };
  std::vector<AreaIndex> order = map.by_id;
  std::ranges::sort(order, {}, start_of);
  for (auto area = order.begin(); area != order.end(); ++area) {
    const Box box = map.outlines[*area].bounds().grown(tolerance);
    for (auto other = area + 1; other != order.end() && start_of(*other) <= box.max.*axis; ++other) {
      if (findings.size() >= max_findings) return;
      if (box.overlaps(map.outlines[*other].bounds())) check_pair(map, *area, *other, findings);
    }
  }
}

void check_table(const AreaMap& map, CellSize cell, Findings& findings) {
  const MapState& state = MapState::of(map);
  const ScanlineTable table(map, cell);
  std::vector<bool> appears(state.areas.size());
  for (const RowBand& band : table.bands()) {
    for (const AreaRun& run : table.runs(band.first_row)) {
      if (run.area != no_area) appears[run.area] = true;
    }
  }
  for (AreaIndex area = 0; area < appears.size(); ++area) {
    if (appears[area] || is_empty(state, area)) continue;
    const bool hidden = detail::holds_a_centre(state.areas[area], cell);
    const Vec2 centre = map.bounds(area).centre();
    const detail::Outline& outline = state.outlines[area];
    findings.push_back({hidden ? AreaProblem::hidden : AreaProblem::too_small, area, no_area,
                        outline.holds(centre) ? centre : outline.first_point()});
  }
}

}  // namespace

std::string_view name_of(AreaProblem problem) {
  constexpr std::array<std::string_view, 6> names{"self-crossing", "empty",     "duplicate",
                                                  "overlap",       "too-small", "hidden"};
  return names.at(static_cast<std::size_t>(problem));
}

std::vector<AreaFinding> check_areas(const AreaMap& map, std::optional<CellSize> cell) {
  const MapState& state = MapState::of(map);
  Findings findings;
  if (cell) check_table(map, *cell, findings);
  for (AreaIndex area = 0; area < state.areas.size(); ++area) {
    const detail::Outline& outline = state.outlines[area];
    if (const auto spot = detail::self_crossing(outline)) {
      findings.push_back({AreaProblem::self_crossing, area, no_area, *spot});
    }
    if (is_empty(state, area)) findings.push_back({AreaProblem::empty, area, no_area, outline.first_point()});
  }
  check_pairs(state, findings);
  std::ranges::sort(findings, {}, [&](const AreaFinding& finding) {
    const std::uint64_t other = finding.other == no_area ? 0 : state.areas[finding.other].id;
    return std::tuple(state.areas[finding.area].id, finding.problem, other);
  });
  return findings;
}

}  // namespace hitgrid

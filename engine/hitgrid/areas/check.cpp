#include <array>
#include <hitgrid/areas/check.hpp>
#include <hitgrid/areas/detail/relation.hpp>
#include <hitgrid/areas/detail/row_scanner.hpp>
#include <hitgrid/areas/detail/surface.hpp>
#include <tuple>
#include <unordered_map>
#include <utility>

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

/// `area` has the lower id.
void check_pair(const MapState& map, AreaIndex area, AreaIndex other, Findings& findings) {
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

/// Takes a bit for each pair where they are dense.
class PairSet {
 public:
  /// False if it was there already.
  bool insert(AreaIndex first, AreaIndex second) {
    std::uint64_t& word = words_[std::uint64_t{first} << 32 | second / 64];
    const std::uint64_t bit = std::uint64_t{1} << (second % 64);
    return (std::exchange(word, word | bit) & bit) == 0;
  }

 private:
  std::unordered_map<std::uint64_t, std::uint64_t> words_;
};

/// Visits each area with those around its first point whose range of heights it leaves.
template <class Visit>
void each_pair_nested_but_for_height(const MapState& map, const Visit& visit) {
  double highest_floor = -unbounded;
  double lowest_ceiling = unbounded;
  for (const Area& area : map.areas) {
    highest_floor = std::max(highest_floor, area.min_z);
    lowest_ceiling = std::min(lowest_ceiling, area.max_z);
  }
  std::vector<detail::Rank> around;
  for (AreaIndex area = 0; area < map.areas.size(); ++area) {
    const Area& inner = map.areas[area];
    if (inner.min_z >= highest_floor && inner.max_z <= lowest_ceiling) continue;
    around.clear();
    map.index.collect(map.outlines[area].first_point(), around);
    for (const detail::Rank rank : around) {
      const Area& outer = map.areas[map.area_of(rank)];
      if ((inner.min_z < outer.min_z || inner.max_z > outer.max_z) && !visit(area, map.area_of(rank))) return;
    }
  }
}

/// An outline is one connected line. So where two do not meet, their areas are apart or one holds the other's
/// ground, and only their heights can make them overlap.
void check_pairs(const MapState& map, Findings& findings) {
  PairSet checked;
  const auto check_once = [&](AreaIndex area, AreaIndex other) {
    if (findings.size() >= max_findings) return false;
    if (map.areas[area].id > map.areas[other].id) std::swap(area, other);
    if (share_height(map.areas[area], map.areas[other]) && checked.insert(area, other))
      check_pair(map, area, other, findings);
    return true;
  };
  map.outline_tree().each_meeting_pair(check_once);
  each_pair_nested_but_for_height(map, check_once);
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

#pragma once

#include <hitgrid/areas/area_map.hpp>
#include <hitgrid/geometry/cell.hpp>
#include <optional>
#include <string_view>

namespace hitgrid {

enum class AreaProblem {
  self_crossing,  ///< The outline passes through itself.
  empty,          ///< It encloses nothing.
  duplicate,      ///< It and the other hold the same ground, at the same heights.
  overlap,        ///< They share ground and height, and neither holds the other whole.
  too_small,      ///< It holds the centre of no cell, so the scanline table lacks it.
  hidden,         ///< Other areas are innermost at every centre that it holds, so the table lacks it too.
};

/// As files write it: "self-crossing".
std::string_view name_of(AreaProblem problem);

struct AreaFinding {
  AreaProblem problem = AreaProblem::empty;
  AreaIndex area = no_area;
  AreaIndex other = no_area;  ///< For a pair, the one with the higher id.
  Vec2 spot{};                ///< Where to look.

  friend constexpr bool operator==(const AreaFinding&, const AreaFinding&) = default;
};

/// The search for pairs ends at this many findings: a few thousand copies of one area make millions of pairs.
inline constexpr std::size_t max_findings = 500'000;

/// Sorted by the area's id, the problem and the other's id. With a `cell` it builds that scanline table, and
/// so may throw as that does.
std::vector<AreaFinding> check_areas(const AreaMap& map, std::optional<CellSize> cell = {});

}  // namespace hitgrid

#pragma once

#include "analysis/areas/map_analysis.hpp"
#include "analysis/areas/occupancy.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

/// What a click on the canvas does.
enum class AreaMode { select, trace, walk, box, circle, hole };

inline bool draws_outline(AreaMode mode) { return mode != AreaMode::select && mode != AreaMode::walk; }

/// What the panels of the Areas workspace share: the selection, and the results that only they show.
class AreaPanelState {
 public:
  /// Brings the results up to date. Call it each frame while they are shown.
  void update(Ui& ui);
  void forget_selection();
  /// Lists the findings of that kind whose areas match `finding_query`.
  void list_findings(const Ui& ui, std::optional<AreaProblem> problem);

  /// `no_area` when nothing is selected.
  AreaIndex selected(const Ui& ui) const;
  void select(const Ui& ui, AreaIndex area);

  AreaMode mode = AreaMode::select;
  std::uint64_t selected_id = 0;
  std::optional<std::size_t> vertex;   ///< Of the selected area.
  std::optional<std::size_t> finding;  ///< Of those listed, the one last flown to.
  bool reveal = false;                 ///< The tree should scroll to the selection.

  AreaOccupancy occupancy;
  MapAnalysis analysis;
  std::optional<AreaProblem> listed_problem;  ///< All, if absent.
  std::string finding_query;
  std::vector<AreaFinding> listed;
};

inline const AreaSystem& area_system(const Ui& ui) { return ui.world.system<AreaSystem>(); }
inline const AreaMap& current_map(const Ui& ui) { return area_system(ui).map(); }

/// By its name, its class or its whole id.
bool area_matches(const Ui& ui, const Area& area, std::string_view query);
/// Onto a cell's corner with Shift; else onto a vertex of any area but `except`; else to a round number.
Vec2 snapped(const Ui& ui, Vec2 point, double reach, AreaIndex except);
void submit_area(Ui& ui, const char* label, const Area& area);
void fly_to_area(Ui& ui, AreaIndex area);
void use_scanline(Ui& ui, bool scanline);
/// Areas from the outermost inwards, given innermost first: "Chang'an › Palace".
std::string nesting_text(const AreaMap& map, std::span<const AreaIndex> areas);

}  // namespace hitgrid::sandbox

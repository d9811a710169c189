#pragma once

#include "analysis/areas/area_tree.hpp"
#include "panels/areas/area_panel_state.hpp"

namespace hitgrid::sandbox {

/// The left panel: the choice of map, the tools, and the searchable tree with the agents in each area.
class AreaList {
 public:
  void show(Ui& ui, AreaPanelState& state);

 private:
  void map_choice(Ui& ui, AreaPanelState& state);
  void list_rows(const Ui& ui);
  void reveal(const Ui& ui, AreaIndex area);
  void tree_row(Ui& ui, AreaPanelState& state, const TreeRow& row);

  std::shared_ptr<const IndexedMap> indexed_;
  AreaTree tree_;
  std::vector<TreeRow> rows_;
  bool rows_stale_ = true;
  std::set<std::uint64_t> folded_;
  std::string query_;
};

}  // namespace hitgrid::sandbox

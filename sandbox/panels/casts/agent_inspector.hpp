#pragma once

#include "analysis/inspect/agent_inspection.hpp"
#include "panels/workspace.hpp"

namespace hitgrid::sandbox {

void delete_selected_agent(Ui& ui);

/// Why the selected cast hits or misses the selected agent.
class AgentInspector {
 public:
  /// Works the verdicts out again if the world or the selection has changed.
  void update(const Ui& ui);
  /// `introduced` if the panel already has the agent's name, in which case it need not exist now.
  void show(Ui& ui, bool introduced);
  /// The gap, drawn to the nearest point of the shape.
  void draw(const Ui& ui, Sketch& sketch) const;
  void add_actions(Ui& ui, std::vector<Action>& actions);

 private:
  void show_verdict(const Ui& ui) const;
  void show_algorithms(const Ui& ui) const;
  void draw_meeting(const Ui& ui, Sketch& sketch) const;
  void show_place(Ui& ui) const;
  void show_properties(Ui& ui);
  void nudge(Ui& ui, Vec2 way) const;
  void zoom_to_gap(Ui& ui) const;
  bool has_gap() const { return inspection_ && inspection_->gap_line; }

  std::tuple<std::uint64_t, std::optional<std::size_t>, std::optional<Slot>> asked_;
  std::optional<AgentInspection> inspection_;
  std::size_t nudge_choice_ = 0;
};

}  // namespace hitgrid::sandbox

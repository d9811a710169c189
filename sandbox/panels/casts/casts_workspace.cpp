#include "panels/casts/casts_workspace.hpp"

#include <fmt/format.h>

#include <utility>
#include "editing/agent_edits.hpp"
#include "panels/casts/agent_inspector.hpp"
#include "panels/cost/cost_panel.hpp"
#include "panels/debug/debug_tools.hpp"
#include "panels/fight/group_tool.hpp"
#include "panels/fight/safe_layer.hpp"
#include "panels/fight/timeline_panel.hpp"
#include "panels/kit/fields.hpp"
#include "panels/log/log_panel.hpp"
#include "panels/shared/cast_inspector.hpp"
#include "panels/shared/cast_list.hpp"
#include "panels/walls/wall_editor.hpp"
#include "panels/walls/wall_inspector.hpp"

namespace hitgrid::sandbox {
namespace {

void go_to_next_disagreement(Ui& ui) {
  const std::optional<CastAndAgent> next = next_disagreement(ui.frame(), ui.cast.value_or(0), ui.agent);
  if (!next) {
    ui.notify(ui.scene().b_off ? "B is switched off." : "A and B agree on every cast in this step.");
    return;
  }
  ui.playback.playing = false;
  ui.agent = next->second;
  go_to_cast(ui, next->first);
}

void add_edit_actions(Ui& ui, std::vector<Action>& actions, bool active) {
  const bool chosen = ui.selected_cast() != nullptr;
  for (const ShapeInfo& info : shapes()) {
    actions.push_back(
        {"Edit/Add a cast", std::string(info.name), "", [&ui, kind = info.kind] { add_cast_of(ui, kind); }});
  }
  actions.push_back({"Edit", "Add an agent", "Shift+A",
                     [&ui] {
                       const Agent agent{ui.camera.rounded(ui.hovering ? ui.input.mouse : ui.camera.centre)};
                       ui.edit("Add agent",
                               [&ui, agent](Scene& scene) { ui.agent = add_agent(scene, agent); });
                     },
                     active});
  actions.push_back({"Edit", "Duplicate the cast", "Ctrl+D",
                     [&ui] {
                       if (ui.selected_cast() == nullptr) return;
                       SceneCast copy = *ui.selected_cast();
                       copy.cast.position =
                           ui.camera.rounded(copy.cast.position + Vec2{1, -1} * (pt(24) / ui.camera.zoom));
                       ui.add_cast(copy);
                     },
                     chosen && active});
  // The key acts on what the inspector shows first: the agent, if one is selected.
  const bool on_agent = ui.selected_agent() != nullptr;
  actions.push_back({"Edit", "Delete the agent", on_agent ? "Delete" : "",
                     [&ui] { delete_selected_agent(ui); },
                     on_agent && *ui.agent < ui.scene().agent_count() && active});
  actions.push_back({"Edit", "Delete the cast", on_agent ? "" : "Delete", [&ui] { delete_selected_cast(ui); },
                     chosen && active});
  actions.push_back({"Edit", "Bring back the deleted agents", "",
                     [&ui] { ui.edit("Bring back agents", [](Scene& scene) { scene.removed.clear(); }); },
                     !ui.scene().removed.empty()});
  actions.push_back({"Edit", "Cast follows the mouse", "M",
                     [&ui] {
                       if (ui.selected_cast() == nullptr) return;
                       ui.edit("Follow the mouse", [index = *ui.cast](Scene& scene) {
                         Anchor& anchor = scene.casts[index].anchor;
                         anchor = anchor == Anchor::mouse ? Anchor::ground : Anchor::mouse;
                       });
                     },
                     chosen && active, chosen && ui.selected_cast()->anchor == Anchor::mouse});
  actions.push_back({"Edit", "Deselect", "Escape", [&ui] {
                       ui.dismiss_message();
                       if (!ui.agent) ui.cast.reset();
                       ui.agent.reset();
                     }});
}

class CastsWorkspace final : public Workspace {
 public:
  const char* name() const override { return "Casts"; }

  void list(Ui& ui) override {
    if (!is_investigated(ui.scene())) {
      cast_list(ui,
                ImGui::GetContentRegionAvail().y - pt(walls_.list_points(ui) + (safe_.shown() ? 108 : 58) +
                                                      (ui.scene().has_crowd() ? 340 : 150)));
    } else if (log_.show(ui)) {
      return;
    } else {
      cast_list(ui, pt(90));
    }
    section("Fight");
    groups_.buttons();
    safe_.fields(ui);
    walls_.list(ui);
    crowd_panel(ui);
    if (ui.scene().b_off || (!ui.scene().has_crowd() && !ui.scene().is_log())) return;
    ImGui::Spacing();
    check_field("Pause if A and B differ", ui.playback.pause_on_disagreement);
  }

  void inspector(Ui& ui) override {
    if (groups_.inspector(ui) || wall_inspector(ui, walls_.tool)) return;
    const bool has_cast = ui.selected_cast() != nullptr;
    const bool has_card = is_investigated(ui.scene()) && ui.agent && *ui.agent < ui.frame().agents.size() &&
                          !ui.scene().removed.contains(*ui.agent);
    if (has_card) card_.show(ui);
    if (has_card || ui.selected_agent() != nullptr) {
      agent_.show(ui, has_card);
    } else if (has_cast) {
      cast_summary(ui);
      walls_.sight.summary(ui);
      if (ui.selected_live_cast() != nullptr) hint("Click any agent to see why it is hit or missed.");
    } else {
      section("Nothing is selected");
      hint("Click a cast to edit it, then an agent to see why it is hit or missed.");
    }
    if (has_cast) cast_properties(ui, ui.selected_agent() == nullptr);
  }

  void drawer(Ui& ui) override {
    if (!is_fight(ui.scene())) return cost_panel(ui);
    ImGui::BeginGroup();
    if (tab_button("Timeline", timeline_shown_, pt(72))) timeline_shown_ = true;
    if (tab_button("Cost", !timeline_shown_, pt(72))) timeline_shown_ = false;
    ImGui::EndGroup();
    ImGui::SameLine();
    begin_child("fight drawer");
    timeline_shown_ ? timeline_.show(ui) : cost_panel(ui);
    ImGui::EndChild();
  }

  void draw_under(Ui& ui, Sketch& sketch, bool active) override {
    walls_.draw_under(ui, sketch);
    if (active) safe_.draw(ui, sketch);
    if (active) tools_.draw_under(ui, sketch);
  }

  void draw_over(Ui& ui, Sketch& sketch, bool active) override {
    if (!active) return;
    agent_.update(ui);
    agent_.draw(ui, sketch);
    walls_.sight.draw(ui, sketch);
    walls_.tool.draw(ui, sketch);
    groups_.draw(ui, sketch);
  }

  bool pointer(Ui& ui, const Pointer& pointer) override {
    return (walls_.tool.mode == WallMode::select && groups_.pointer(ui, pointer)) ||
           walls_.tool.pointer(ui, pointer);
  }

  void update(Ui& ui, bool active) override {
    tools_.update(ui);
    log_.update(ui);
    walls_.update(ui, active);
    // The tool that was chosen last stays.
    if (std::exchange(last_group_mode_, groups_.mode) != groups_.mode &&
        groups_.mode != GroupTool::Mode::select)
      walls_.tool.mode = WallMode::select;
    if (!active || walls_.tool.mode != WallMode::select) groups_.mode = GroupTool::Mode::select;
  }

  void scene_opened(Ui& ui) override {
    walls_.scene_opened(ui);
    log_.scene_opened(ui);
    card_ = {};
    groups_ = {};
    timeline_shown_ = true;
  }

  void add_actions(Ui& ui, std::vector<Action>& actions, bool active) override {
    walls_.add_actions(ui, actions, active);  // First, so that a selected wall gets Delete and Escape.
    groups_.add_actions(actions, active);
    add_edit_actions(ui, actions, active);
    if (active) agent_.add_actions(ui, actions);
    tools_.add_actions(ui, actions);
    log_.add_actions(ui, actions, active);
    const bool off = ui.scene().b_off;
    actions.push_back(
        {"Tools/Algorithm B", "Switch B off", "0", [&ui, off] { switch_b_off(ui, !off); }, true, off});
    actions.push_back({"Tools", "Next disagreement", "N", [&ui] { go_to_next_disagreement(ui); },
                       active && !ui.scene().has_answers});
  }

  bool open_file(Ui& ui, const std::string& path) override {
    return (!io::is_recording(path) && WallEditor::open_file(ui, path, tools_.importing())) ||
           tools_.open_file(ui, path);
  }

 private:
  AgentInspector agent_;
  DebugTools tools_;
  LogPanel log_;
  AgentCard card_;
  WallEditor walls_;
  GroupTool groups_;
  GroupTool::Mode last_group_mode_ = GroupTool::Mode::select;
  SafeLayer safe_;
  TimelinePanel timeline_;
  bool timeline_shown_ = true;
};

}  // namespace

std::unique_ptr<Workspace> make_casts_workspace() { return std::make_unique<CastsWorkspace>(); }

}  // namespace hitgrid::sandbox

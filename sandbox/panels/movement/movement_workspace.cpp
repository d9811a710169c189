#include "panels/movement/movement_workspace.hpp"

#include <algorithm>
#include <utility>

#include "panels/cost/cost_panel.hpp"
#include "panels/kit/widgets.hpp"
#include "panels/movement/policy_panel.hpp"
#include "panels/movement/squad_edits.hpp"
#include "panels/movement/squad_panels.hpp"
#include "panels/movement/squad_tool.hpp"
#include "panels/movement/sync_controls.hpp"
#include "panels/movement/sync_inspector.hpp"
#include "panels/movement/sync_layer.hpp"

namespace hitgrid::sandbox {
namespace {

void draw_flag(Sketch& sketch, Vec2 foot) {
  const auto at = [&](double right, double up) {
    return foot + Vec2{sketch.span(right), sketch.span(sketch.camera().y_down ? -up : up)};
  };
  sketch.line(foot, at(0, 40), palette::canvas, 5);
  sketch.triangles(std::array{at(0, 42), at(30, 31), at(0, 20)}, palette::canvas);
  sketch.triangles(std::array{at(0, 40), at(25, 31), at(0, 22)}, palette::error);
  sketch.line(foot, at(0, 40), palette::outline, 2);
  sketch.mark(foot, Mark::disc, palette::outline, 3);
}

class MovementWorkspace final : public Workspace {
 public:
  const char* name() const override { return "Movement"; }

  void list(Ui& ui) override {
    const float width = shared_width(2);
    if (tab_button("Sync", !on_squads_, width)) on_squads_ = false;
    ImGui::SameLine();
    if (tab_button("Squads", on_squads_, width)) on_squads_ = true;
    ImGui::Separator();
    on_squads_ ? squad_list(ui, squad_) : sync_controls(ui);
  }

  void inspector(Ui& ui) override { on_squads_ ? squad_inspector(ui, squad_) : sync_inspector(ui, watch_); }

  void drawer(Ui& ui) override {
    if (on_squads_ && squad_ < live_squads(ui).size()) {
      pattern_panel(ui, squad_);
    } else if (!on_squads_ && ui.scene().movement.sync.on) {
      policies_.show(ui);
    } else {
      cost_panel(ui);
    }
  }

  std::optional<Box> selection(const Ui& ui) const override {
    if (!on_squads_ || squad_ >= live_squads(ui).size()) return std::nullopt;
    Box box;
    for (const Slot member : live_squads(ui)[squad_].squad.members)
      box.include(ui.frame().agents[member].position);
    return box;
  }

  void draw_under(Ui& ui, Sketch& sketch, bool active) override {
    if (active && shows_sync(ui)) draw_sync_under(ui, sketch, watch_);
  }

  void draw_over(Ui& ui, Sketch& sketch, bool active) override {
    const Scene& scene = ui.scene();
    if (scene.has_crowd() && scene.crowd.layout == CrowdLayout::siege)
      draw_flag(sketch, scene.crowd.bounds().centre());
    if (active || ui.workspace == "Casts") draw_mistaken_positions(ui, sketch);
    if (!active) return;
    if (on_squads_) tool_.draw(ui, sketch, squad_);
    if (shows_sync(ui)) draw_sync_over(ui, sketch, watch_);
  }

  bool pointer(Ui& ui, const Pointer& pointer) override {
    return on_squads_ && tool_.pointer(ui, pointer, squad_);
  }

  void update(Ui& ui, bool active) override {
    if (!active) return;
    squad_ = std::min(squad_, std::max<std::size_t>(live_squads(ui).size(), 1) - 1);
    const std::pair now{ui.world.revision(), shows_sync(ui) ? ui.agent : std::nullopt};
    if (std::exchange(watched_, now) != now)
      watch_.update(ui.world.system<SyncSystem>(), ui.frame(), ui.scene().movement.sync.view, now.second);
  }

  void add_actions(Ui& ui, std::vector<Action>& actions, bool active) override {
    const bool on = ui.scene().movement.sync.on;
    const auto show = [this, &ui](bool squads) {
      ui.workspace = name();
      on_squads_ = squads;
    };
    actions.push_back({"Tools/Movement", "Sync positions", "",
                       [&ui, show, on] {
                         switch_sync(ui, !on);
                         show(false);
                       },
                       true, on});
    actions.push_back(
        {"Tools/Movement", "Stall the network now", "S", [&ui] { stall_now(ui); }, on && active});
    actions.push_back({"Tools/Movement", "Add a squad", "", [this, &ui, show] {
                         add_squad(ui, squad_);
                         show(true);
                       }});
    actions.push_back({"Tools/Movement", "A member leaves the squad", "L",
                       [this, &ui] { dismiss_member(ui, squad_); },
                       active && on_squads_ && !live_squads(ui).empty()});
  }

  void scene_opened(Ui& ui) override {
    const MovementSetup& setup = ui.scene().movement;
    on_squads_ = !setup.sync.on && !setup.squads.empty();
    squad_ = ui.world.system<SquadSystem>().squad_of(ui.agent.value_or(no_slot)).value_or(0);
    tool_ = {};
    watch_ = {};
    policies_.forget();
  }

 private:
  bool shows_sync(const Ui& ui) const { return !on_squads_ && ui.scene().movement.sync.on; }

  bool on_squads_ = false;
  std::size_t squad_ = 0;  ///< The selected one, if there are any.
  SquadTool tool_;
  PolicyPanel policies_;
  ViewWatch watch_;
  std::pair<std::uint64_t, std::optional<Slot>> watched_;  ///< The world's revision, and the agent.
};

}  // namespace

std::unique_ptr<Workspace> make_movement_workspace() { return std::make_unique<MovementWorkspace>(); }

}  // namespace hitgrid::sandbox

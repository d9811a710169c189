#include "panels/areas/areas_workspace.hpp"

#include <fmt/format.h>

#include "editing/map_files.hpp"
#include "panels/areas/area_drawer.hpp"
#include "panels/areas/area_inspector.hpp"
#include "panels/areas/area_layer.hpp"
#include "panels/areas/area_list.hpp"
#include "panels/areas/area_tool.hpp"
#include "panels/areas/backdrop_panel.hpp"
#include "panels/areas/map_actions.hpp"
#include "panels/areas/scanline_layer.hpp"
#include "panels/areas/walker_panel.hpp"
#include "panels/kit/report.hpp"
#include "panels/shared/cast_handles.hpp"
#include "panels/shared/cast_list.hpp"

namespace hitgrid::sandbox {
namespace {

// In a scene of a few agents, each names its areas, the innermost first. Where the lookups differ it gives
// both answers.
void name_agents(const Ui& ui, Sketch& sketch, const ScanlineTable* table) {
  constexpr std::size_t few = 24;
  const AreaMap& map = current_map(ui);
  if (ui.frame().agents.size() > few) return;
  for (Slot slot = 0; slot < ui.frame().agents.size(); ++slot) {
    if (!ui.frame().exists(slot) || slot == area_system(ui).walker_slot()) continue;
    const Vec2 at = ui.frame().agents[slot].position;
    const auto [all, exact, tabled] = look_up(map, table, at, ui.frame().agents[slot].elevation);
    std::string words = fmt::format("{}: {}", io::to_text(ui.scene().id_of(slot)), title_of(map, exact));
    if (all.size() > 1)
      words += all.size() == 2 ? ", " + title_of(map, all[1]) : fmt::format(" and {} more", all.size() - 1);
    if (tabled != exact) words += "; scanline: " + title_of(map, tabled);
    sketch.mark(at, Mark::disc, palette::text, 3.5);
    sketch.label({at, words, tabled != exact ? palette::extra : palette::text, {0, 17}, true, true, 10});
  }
}

// With room for half a name around each.
std::vector<Box> boxes_around_casts(const Ui& ui, const Sketch& sketch) {
  constexpr std::size_t most_avoided = 16;
  const Vec2 margin = Vec2{40, 28} * sketch.span(1);
  std::vector<Box> boxes;
  for (const LiveCast& live : ui.frame().casts) {
    if (boxes.size() == most_avoided) break;
    const Box box = PlacedShape(live.cast.shape, landing_of(live.cast)).bounds();
    boxes.push_back({box.min - margin, box.max + margin});
  }
  return boxes;
}

void mark_finding(const AreaPanelState& state, Sketch& sketch) {
  if (!state.finding) return;
  const AreaFinding& finding = state.listed.at(*state.finding);
  sketch.mark(finding.spot, Mark::ring, palette::missed, 14);
  sketch.label(
      {finding.spot, std::string(name_of(finding.problem)), palette::missed, {0, 28}, false, true, 20});
}

class AreasWorkspace final : public Workspace {
 public:
  const char* name() const override { return "Areas"; }
  bool shows_casts(const Ui& /*ui*/) const override { return false; }

  void list(Ui& ui) override { list_.show(ui, state_); }
  void drawer(Ui& ui) override { drawer_.show(ui, state_); }

  void inspector(Ui& ui) override {
    const bool drawing = draws_outline(state_.mode);
    if (drawing) {
      tool_.outline_fields(ui, state_);
    } else {
      area_fields(ui, state_);
      agent_areas(ui, state_);
      walker_.fields(ui, state_);
    }
    map_fields(ui);
    backdrop_.fields(ui);
    if (!drawing && state_.selected(ui) == no_area) crowd_panel(ui);
  }

  Box extent(const Ui& ui) const override {
    if (Box drawn = ui.scene().walls.bounds(io::MapName(ui.scene().areas.current_map())); !drawn.empty()) {
      if (const Box areas = current_map(ui).bounds(); !areas.empty()) {
        for (const Vec2 corner : {areas.min, areas.max}) drawn.include(corner);
      }
      return drawn;
    }
    if (!current_map(ui).areas().empty()) return current_map(ui).bounds();
    const Backdrop* backdrop = ui.scene().areas.backdrop();
    return backdrop != nullptr ? backdrop->box : ui.world.bounds();
  }

  std::optional<Box> selection(const Ui& ui) const override {
    const AreaIndex area = state_.selected(ui);
    return area != no_area ? std::optional(current_map(ui).bounds(area)) : std::nullopt;
  }

  void draw_under(Ui& ui, Sketch& sketch, bool active) override {
    const Profiler::Zone zone(ui.profiler, "map");
    if (active) backdrop_.draw(ui, sketch);
    const std::shared_ptr<const IndexedMap>& indexed = area_system(ui).indexed();
    if (indexed->map.areas().empty()) return;
    const ScanlineTable* table = active ? table_in_use(ui) : nullptr;
    if (ui.layer("Areas", true)) {
      AreaLook look{
          .quiet = !active, .mouse = ui.input.mouse, .selected = active ? state_.selected(ui) : no_area};
      look.over_picture = !ui.scene().walls.pictures.empty();
      look.tinted = table == nullptr || !draw_table_cells(sketch, indexed->map, *table);
      if (ui.hovering)
        look.hovered = look_up(indexed->map, table, look.mouse, ui.camera.floor.elevation).by_table;
      if (look.hovered != no_area) report::fact("hovered area", title_of(indexed->map, look.hovered));
      if (!active) look.taken = boxes_around_casts(ui, sketch);
      areas_.draw_tints(sketch, indexed, std::move(look));
      // In their own workspace the lines go over the crowd, which may be dense enough to hide them.
      if (!active) areas_.draw_lines(sketch);
    }
    if (active && ui.layer("Where the lookups differ", ui.scene().areas.scanline) &&
        state_.analysis.table() != nullptr)
      differences_.draw(ui, sketch, indexed, *state_.analysis.table());
  }

  void draw_over(Ui& ui, Sketch& sketch, bool active) override {
    if (active) {
      areas_.draw_lines(sketch);
      const ScanlineTable* table = table_in_use(ui);
      if (table != nullptr && ui.hovering) draw_table_row(sketch, current_map(ui), *table, ui.input.mouse);
      name_agents(ui, sketch, table);
      mark_finding(state_, sketch);
      tool_.draw(ui, state_, sketch);
    }
    walker_.draw(ui, sketch, active);
  }

  bool pointer(Ui& ui, const Pointer& pointer) override {
    // The workspace may have become the active one since this frame's update.
    if (!updated_) refresh(ui);
    return tool_.pointer(ui, state_, pointer);
  }

  void update(Ui& ui, bool active) override {
    updated_ = false;
    if (!active) return;
    refresh(ui);
    walker_.read_keys(ui);
  }

  void add_actions(Ui& ui, std::vector<Action>& actions, bool active) override {
    add_map_actions(ui, actions);
    actions.push_back({"Scene/Maps", "Add a picture to trace over…", "", [this, &ui] { backdrop_.ask(ui); }});
    tool_.add_actions(ui, state_, actions, active);
    actions.push_back(
        {"Edit/Areas", "Remove the walker", "",
         [&ui] { ui.edit("Remove the walker", [](Scene& scene) { scene.areas.walker.reset(); }); },
         ui.scene().areas.walker.has_value()});
    const bool scanline = ui.scene().areas.scanline;
    actions.push_back({"Tools", "Look areas up by scanline", "L",
                       [&ui, scanline] { use_scanline(ui, !scanline); }, active, scanline});
    actions.push_back({"Tools", "Next finding of the area checker", "N",
                       [this, &ui] { go_to_finding(ui, state_, state_.finding ? *state_.finding + 1 : 0); },
                       active && !state_.listed.empty()});
  }

  void scene_opened(Ui& /*ui*/) override {
    state_.forget_selection();
    state_.mode = AreaMode::select;
    state_.occupancy = {};
    state_.finding_query.clear();
    tool_ = {};
    list_ = {};
  }

  bool open_file(Ui& ui, const std::string& path) override {
    if (backdrop_.open_file(ui, path)) return true;
    if (!is_map_file(path)) return false;
    open_map(ui, path);
    return true;
  }

 private:
  void refresh(Ui& ui) {
    state_.update(ui);
    updated_ = true;
  }

  const ScanlineTable* table_in_use(const Ui& ui) const {
    return ui.scene().areas.scanline ? state_.analysis.table() : nullptr;
  }

  AreaPanelState state_;
  bool updated_ = false;
  AreaList list_;
  AreaDrawer drawer_;
  AreaTool tool_;
  WalkerPanel walker_;
  BackdropPanel backdrop_;
  AreaLayer areas_;
  LookupDifferenceLayer differences_;
};

}  // namespace

std::unique_ptr<Workspace> make_areas_workspace() { return std::make_unique<AreasWorkspace>(); }

}  // namespace hitgrid::sandbox

#include "panels/walls/wall_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "editing/wall_files.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/report.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

struct WallToolEntry {
  WallMode mode;
  const char* button;
  const char* command;
  const char* key;
};

constexpr std::array wall_tools{WallToolEntry{WallMode::wall, "Wall", "Draw walls", "W"},
                                WallToolEntry{WallMode::pillar, "Pillar", "Draw pillars", "Shift+W"},
                                WallToolEntry{WallMode::door, "Door", "Draw doors", "Shift+D"},
                                WallToolEntry{WallMode::tiles, "Tiles", "Paint tiles", "T"}};

bool has_tile_lines(const WallSetup& walls) {
  return walls.has_tiles() || walls.lines_a != TileLine::exact || walls.lines_b != TileLine::exact;
}

// The usual label would leave no room for "bresenham". Returns the label to give the field.
std::string narrow_label(const char* label) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(label, palette::dim);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + pt(66));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  return fmt::format("##{}", label);
}

void tile_line_field(Ui& ui, const char* label, TileLine WallSetup::* side) {
  TileLine rule = ui.scene().walls.*side;
  if (!enum_field(narrow_label(label).c_str(), rule, {tile_line_names().begin(), tile_line_names().end()}))
    return;
  ui.document.choose_algorithms("Change the tile line",
                                [side, rule](Scene& scene) { scene.walls.*side = rule; });
  ui.stay_awake();
}

WallRequest request_for(const Ui& ui, const std::string& path) {
  WallRequest request = ui.wall_request;
  request.files = {path};
  return request;
}

void add_wall_file(Ui& ui, const std::string& path) {
  io::Notices notices;
  const WallImport read = import_walls(request_for(ui, path), ui.scene().grid.cell, ui.conventions, notices);
  ui.edit("Add walls", [added = read.walls](Scene& scene) { merge_walls(scene.walls, added); });
  notices.insert(notices.begin(), fmt::format("Added {} from {}.",
                                              counted(read.walls.records().size(), "wall"), file_name(path)));
  ui.notify(notices);
}

}  // namespace

void WallEditor::floor_fields(Ui& ui) {
  const std::string shown = floor_choice_ == FloorChoice::all ? "all"
                            : floor_choice_ == FloorChoice::of_cast
                                ? "the cast's"
                                : "at " + exact_text(*typed_floor_.elevation);
  if (begin_choice(narrow_label("Floor").c_str(), shown)) {
    if (list_row(-1, "all", floor_choice_ == FloorChoice::all)) floor_choice_ = FloorChoice::all;
    if (list_row(-2, "the cast's", floor_choice_ == FloorChoice::of_cast))
      floor_choice_ = FloorChoice::of_cast;
    for (std::size_t row = floors_.size(); row-- > 0;) {
      const std::string name = "at " + exact_text(floors_[row]);
      if (!list_row(static_cast<int>(row), name, name == shown)) continue;
      floor_choice_ = FloorChoice::typed;
      typed_floor_.elevation = floors_[row];
    }
    ImGui::EndCombo();
  } else {
    tooltip("The other floors are dimmed.");
  }
  if (floor_choice_ != FloorChoice::typed) return;
  number_field("Its z", *typed_floor_.elevation, ui.camera.fine_step());
  number_field("Give or take", typed_floor_.above, ui.camera.fine_step(), 0);
  typed_floor_.below = typed_floor_.above = std::max(typed_floor_.above, 0.0);
}

double WallEditor::list_points(const Ui& ui) const {
  return 90 + (has_tile_lines(ui.scene().walls) ? 56 : 0) + (floors_.empty() ? 0 : 28);
}

void WallEditor::list(Ui& ui) {
  section("Walls");
  const float width = shared_width(2);
  for (std::size_t place = 0; place < wall_tools.size(); ++place) {
    const WallToolEntry& entry = wall_tools[place];
    if (place % 2 == 1) ImGui::SameLine();
    const bool on = tool.mode == entry.mode;
    if (on ? tab_button(entry.button, true, width) : button(entry.button, true, width))
      tool.choose(ui, entry.mode);
    tooltip(fmt::format("{} ({})", entry.command, entry.key));
  }
  if (has_tile_lines(ui.scene().walls)) {
    tile_line_field(ui, "Line of A", &WallSetup::lines_a);
    if (!ui.scene().b_off && ui.scene().b != recorded_answers)
      tile_line_field(ui, "Line of B", &WallSetup::lines_b);
  }
  if (!floors_.empty()) floor_fields(ui);
}

void WallEditor::draw_pictures(Ui& ui, Sketch& sketch) {
  for (const MapPicture& picture : ui.scene().walls.pictures) {
    if (!io::maps_match(picture.map, shown_map(ui))) continue;
    io::Notices notices;
    // Dark enough for the marks to stand out.
    painted_.try_emplace(picture.tiles, *picture.tiles, notices).first->second.draw(sketch, 0.66);
    if (!ui.message()) ui.notify(notices);
    report::fact("map picture", picture.map.text());
  }
}

void WallEditor::draw_under(Ui& ui, Sketch& sketch) {
  const WallSetup& setup = ui.scene().walls;
  report::fact("walls", std::to_string(setup.records().size()));
  const bool pictured = !setup.pictures.empty() && ui.layer("The map's tiles", true);
  if (pictured) draw_pictures(ui, sketch);
  if (setup.records().empty() || !ui.layer("Walls", true)) return;
  const Profiler::Zone zone(ui.profiler, "walls");
  walls_.draw(sketch, ui.world.walls_now(), shown_map(ui), pictured);
}

void WallEditor::update(Ui& ui, bool active) {
  tool.update(ui);
  if (!active) tool.mode = WallMode::select;
  if (std::exchange(floors_revision_, ui.world.revision()) != ui.world.revision())
    floors_ = floors_of(ui.scene(), ui.frame());
  const LiveCast* live = active ? ui.selected_live_cast() : nullptr;
  ui.camera.floor = {};
  if (floors_.empty()) return;
  if (floor_choice_ == FloorChoice::typed) ui.camera.floor = typed_floor_;
  if (floor_choice_ == FloorChoice::of_cast && live != nullptr)
    ui.camera.floor = {live->cast.elevation, live->cast.above, live->cast.below};
  report::fact("floor", ui.camera.floor.elevation ? exact_text(*ui.camera.floor.elevation) : "all");
}

void WallEditor::add_actions(Ui& ui, std::vector<Action>& actions, bool active) {
  const char* menu = "Edit/Walls";
  for (const WallToolEntry& entry : wall_tools) {
    actions.push_back({menu, entry.command, entry.key,
                       [this, &ui, mode = entry.mode] { tool.choose(ui, mode); }, active,
                       tool.mode == entry.mode});
  }
  const io::WallRecord* record = active ? tool.selected(ui) : nullptr;
  actions.push_back({menu, "Open or close the door", "Enter", [this, &ui] { tool.toggle_door(ui); },
                     record != nullptr && record->door});
  actions.back().starts_group = true;
  actions.push_back({menu, "Delete the wall", record != nullptr ? "Delete" : "",
                     [this, &ui] { tool.delete_selected(ui); }, record != nullptr});
  const bool busy = record != nullptr || tool.mode != WallMode::select;
  actions.push_back({menu, "Stop editing walls", busy ? "Escape" : "",
                     [this, &ui] { tool.choose(ui, WallMode::select); }, busy});
  actions.push_back({menu, "Delete all walls", "",
                     [&ui] { ui.edit("Delete all walls", [](Scene& scene) { scene.walls.replace({}); }); },
                     !ui.scene().walls.records().empty()});
  actions.push_back(
      {menu, "Add walls from a file…", "", [&ui] {
         ui.ask_file({"Add walls", {}, {}, [&ui](const std::string& path) { add_wall_file(ui, path); }});
       }});
}

void WallEditor::scene_opened(Ui& ui) {
  *this = {};
  ui.camera.floor = {};
}

bool WallEditor::open_file(Ui& ui, const std::string& path, bool importing) {
  if (!is_wall_file(path, ui.conventions)) return false;
  if (importing) {
    ui.wall_request.files.push_back(path);
    return true;
  }
  // Imported agents are on the user's map, so the walls join them.
  if (!ui.scene().has_crowd() && ui.scene().walls.records().empty()) {
    add_wall_file(ui, path);
    return true;
  }
  io::Notices notices;
  Scene scene = read_wall_scene(request_for(ui, path), ui.conventions, notices);
  ui.replace_scene([&ui, scene = std::move(scene), notices] {
    ui.open(scene);
    ui.notify(notices);
  });
  return true;
}

}  // namespace hitgrid::sandbox

#include "panels/areas/map_actions.hpp"

#include "editing/area_edits.hpp"
#include "editing/map_files.hpp"
#include "editing/wall_files.hpp"
#include "panels/kit/fields.hpp"
#include "panels/kit/words.hpp"

namespace hitgrid::sandbox {
namespace {

std::string suggested_name(const Ui& ui, const char* extension) {
  return file_name(ui.scene().name) + extension;
}

void add_map(Ui& ui, const std::string& path) {
  io::Notices notices;
  ui.edit("Add a map", [&ui, added = read_map_scene(path, ui.conventions, notices,
                                                    ui.wall_request.options.layers)](Scene& scene) {
    add_maps(scene, added.areas);
    merge_walls(scene.walls, added.walls);
    if (const Box bounds = map_bounds(scene.areas); !bounds.empty()) ui.fly_to(bounds);
  });
  ui.notify(notices);
}

void ask_to_export(Ui& ui, io::AreaExport format, const char* extension) {
  ui.ask_file({"Export the areas",
               {extension},
               suggested_name(ui, extension),
               [&ui, format](const std::string& path) {
                 save_area_export(ui.scene(), format, path);
                 ui.notify("Exported " + path);
               }});
}

}  // namespace

void open_map(Ui& ui, const std::string& path) {
  io::Notices notices;
  Scene scene = read_map_scene(path, ui.conventions, notices, ui.wall_request.options.layers);
  if (const io::WallOptions& walls = ui.wall_request.options;
      (walls.tile || walls.at != Vec2{}) && !scene.walls.records().empty())
    notices.push_back(path + ": a map with its areas stays in pixels; add it as walls to scale or move it");
  // No path: Save must ask for a scene file, and never write over the map.
  ui.replace_scene([&ui, scene = std::move(scene), notices] {
    ui.open(scene);
    ui.notify(notices);
  });
}

void ask_to_save_areas(Ui& ui) {
  ui.ask_file(
      {"Save the areas as a table", {".csv"}, suggested_name(ui, ".csv"), [&ui](const std::string& path) {
         const Scene& scene = ui.scene();
         save_area_table(scene.areas, path);
         const bool only_a_map =
             ui.document.path().empty() && scene.opening.workspace == "Areas" && scene.casts.empty();
         if (only_a_map) ui.document.mark_saved("");
         ui.notify("Saved " + counted(scene.areas.list->size(), "area") + " to " + path);
       }});
}

void add_map_actions(Ui& ui, std::vector<Action>& actions) {
  const bool any = !ui.scene().areas.list->empty();
  const char* menu = "Scene/Maps";
  actions.push_back(
      {menu, "Add a map to this scene…", "",
       [&ui] { ui.ask_file({"Add a map", {}, {}, [&ui](const std::string& path) { add_map(ui, path); }}); }});
  actions.push_back({menu, "Save the areas as a table…", "", [&ui] { ask_to_save_areas(ui); }, any});
  actions.push_back({menu, "Export the areas as JSON…", "",
                     [&ui] { ask_to_export(ui, io::AreaExport::json, ".json"); }, any});
  actions.push_back(
      {menu, "Export the areas as Lua…", "", [&ui] { ask_to_export(ui, io::AreaExport::lua, ".lua"); }, any});
}

}  // namespace hitgrid::sandbox

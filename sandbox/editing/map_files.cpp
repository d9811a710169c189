#include "editing/map_files.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "editing/area_edits.hpp"
#include "editing/wall_files.hpp"
#include "io/tables/table_reader.hpp"

namespace hitgrid::sandbox {
namespace {

std::string base_name(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

std::string extension_of(const std::string& path) {
  const std::string name = base_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : name_key(name.substr(dot + 1));
}

bool has_tiled_extension(const std::string& path) {
  const std::string extension = extension_of(path);
  return extension == "tmx" || extension == "tmj" || extension == "tx" || extension == "tj" ||
         extension == "tsx" || extension == "tsj";
}

// Only the ASCII, which is enough to tell the kind of a file in any encoding. Empty if it cannot be read.
io::TextFile ascii_of(const std::string& path) {
  io::TextFile file{path};
  try {
    file.text = io::read_bytes(path);
  } catch (const InputError&) {
    return file;
  }
  std::erase_if(file.text, [](char byte) { return byte == 0 || static_cast<unsigned char>(byte) > 0x7F; });
  return file;
}

bool is_tiled_text(std::string_view text) {
  const auto has = [&](std::string_view words) { return text.find(words) != std::string_view::npos; };
  const std::string_view start = text.substr(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  if (start.starts_with('<')) return has("<map");
  return start.starts_with('{') && (has("\"layers\"") || has("\"tiledversion\"") || has("\"tilewidth\""));
}

bool is_area_table(const io::TextFile& file) {
  try {
    io::Notices ignored;
    const io::TableReader table(file, {{"area"}, {"name", "id"}}, {}, ignored);
    // A log of agents may well say which area each is in.
    return table.column("name") || !table.column("id");
  } catch (const InputError&) {
    return false;
  }
}

void write_unless_tiled(const std::string& path, const std::string& text) {
  if (has_tiled_extension(path) || is_tiled_text(ascii_of(path).text))
    io::fail({path}, "Tiled's files are never rewritten; choose another name");
  io::write_atomically(path, text);
}

io::AreaFile file_of(const AreaSetup& setup) {
  return {.areas = *setup.list,
          .hex_ids = setup.hex_ids ? *setup.hex_ids : AreaSetup::HexIds{},
          .other_columns = *setup.other_columns};
}

// Maps come in any units, so the crowd and the cells take their sizes from the map's.
void fit_to_map(Scene& scene) {
  Box ground = map_bounds(scene.areas);
  if (const Box drawn = scene.walls.bounds({}); !drawn.empty()) {
    for (const Vec2 corner : {drawn.min, drawn.max}) ground.include(corner);
  }
  if (ground.empty()) ground = {{0, 0}, {1000, 1000}};
  const double extent = std::max(ground.size().x, ground.size().y);
  scene.crowd.count = std::clamp<std::int64_t>(20 * std::ssize(*scene.areas.list), 200, 10'000);
  scene.crowd.ground = ground;
  scene.areas.walker = walker_for(ground);
  const double stroll = std::min(scene.areas.walker->speed / 4, 150.0);
  scene.crowd.speed = stroll < 1 ? stroll : std::round(stroll);
  scene.crowd.body = std::min(scene.crowd.speed / 10, 3.0);
  scene.opening.view = ground.grown(extent * 0.07);
  double& cell = scene.grid.cell.width;
  while (extent / cell > 5000) cell *= 10;
  while (extent > 0 && extent / cell < 8 && cell > 1e-3) cell /= 10;
  scene.grid.cell.height = cell;
}

}  // namespace

bool is_map_file(const std::string& path) {
  if (has_tiled_extension(path)) return true;
  const io::TextFile file = ascii_of(path);
  return is_tiled_text(file.text) || is_area_table(file);
}

Scene read_map_scene(const std::string& path, const io::Conventions& conventions, io::Notices& notices,
                     const std::vector<std::string>& wall_layers) {
  const io::TextFile text = io::read_text(path, conventions.encoding);
  io::AreaFile file = io::read_areas(text, conventions, notices, true);
  Scene scene;
  scene.name = base_name(path);
  scene.name.resize(std::min(scene.name.size(), scene.name.rfind('.')));
  if (file.areas.empty()) {
    notices.push_back(path + ": there are no areas in it; press T to trace one");
    if (file.from_tiled) scene.areas.map = scene.name;
  }
  scene.areas.list = std::make_shared<const std::vector<Area>>(std::move(file.areas));
  scene.areas.hex_ids = std::make_shared<const AreaSetup::HexIds>(std::move(file.hex_ids));
  scene.areas.other_columns = std::make_shared<const io::OtherColumns>(std::move(file.other_columns));
  scene.opening = {.workspace = "Areas", .y_down = file.from_tiled};
  if (file.from_tiled)
    scene.walls = read_tiled_walls(text, scene.wall_map({}), wall_layers, conventions, notices);
  fit_to_map(scene);
  add_cast_among_walls(scene);
  return scene;
}

void add_maps(Scene& scene, const AreaSetup& added) {
  const std::map<std::string, std::size_t> names = list_maps(added);
  io::AreaFile all = file_of(scene.areas);
  std::erase_if(all.areas, [&](const Area& area) { return names.contains(area.map); });
  const auto is_replaced = [&](const auto& entry) { return names.contains(entry.first.first); };
  std::erase_if(all.hex_ids, is_replaced);
  std::erase_if(all.other_columns.rows, is_replaced);
  all.other_columns.merge(*added.other_columns);
  all.areas.insert(all.areas.end(), added.list->begin(), added.list->end());
  if (added.hex_ids) all.hex_ids.insert(added.hex_ids->begin(), added.hex_ids->end());
  scene.areas.map = scene.areas.current_map();
  scene.areas.list = std::make_shared<const std::vector<Area>>(std::move(all.areas));
  scene.areas.hex_ids = std::make_shared<const AreaSetup::HexIds>(std::move(all.hex_ids));
  scene.areas.other_columns = std::make_shared<const io::OtherColumns>(std::move(all.other_columns));
  choose_map(scene, added.current_map());
}

void save_area_table(const AreaSetup& setup, const std::string& path) {
  write_unless_tiled(path, io::write_area_table(file_of(setup)));
}

void save_area_export(const Scene& scene, io::AreaExport format, const std::string& path) {
  const io::AreaFile file = file_of(scene.areas);
  const auto cell = scene.areas.scanline ? std::optional(scene.grid.cell) : std::nullopt;
  write_unless_tiled(path, io::export_areas(split_into_maps(file.areas), format, cell, file));
}

}  // namespace hitgrid::sandbox

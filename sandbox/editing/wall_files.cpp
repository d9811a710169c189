#include "editing/wall_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "io/tables/table_header.hpp"

namespace hitgrid::sandbox {
namespace {

// Every stencil has digits, so a grid of 0 and 1 is taken for one.
bool looks_like_tiles(std::string_view text) {
  const std::string_view head = text.substr(0, 1 << 14);
  const auto is_tile = [](char letter) {
    return std::string_view("#.@OTW ,;\t\r\n").find(letter) != std::string_view::npos;
  };
  return head.find_first_of("#@") != std::string_view::npos && std::ranges::none_of(text, is_digit) &&
         std::ranges::count_if(head, is_tile) >= std::ssize(head) * 9 / 10;
}

// The share of the ground that is open, and an open place near its middle.
std::pair<double, Vec2> sample_open_ground(const Walls& walls, const Box& ground) {
  constexpr int side = 40;  // Even, so that no sample lies on a wall through the middle.
  int open = 0;
  std::optional<Vec2> nearest;
  for (int sample = 0; sample < side * side; ++sample) {
    const int row = sample / side;
    const Vec2 point = ground.min + Vec2{ground.size().x * (sample % side + 0.5) / side,
                                         ground.size().y * (row + 0.5) / side};
    if (walls.solid_at(point) != no_wall || walls.solid_at(point, {.walking = true}) != no_wall) continue;
    ++open;
    if (!nearest || distance(point, ground.centre()) < distance(*nearest, ground.centre())) nearest = point;
  }
  return {static_cast<double>(open) / (side * side), nearest.value_or(ground.centre())};
}

const TileGrid* first_grid(const WallSetup& setup) {
  for (const io::WallRecord& record : setup.records()) {
    if (record.wall.kind == WallKind::tiles) return &record.wall.tiles;
  }
  return nullptr;
}

}  // namespace

bool is_wall_file(const std::string& path, const io::Conventions& conventions) {
  if (name_key(std::filesystem::path(path).extension().string()).ends_with("map")) return true;
  try {
    const io::TextFile file = io::read_text(path, conventions.encoding);
    const io::WallFormat format = io::wall_format_of(file, conventions);
    if (format != io::WallFormat::table) {
      return format == io::WallFormat::moving_ai
                 ? file.text.find("\nmap") != std::string::npos
                 : format == io::WallFormat::text_rows && looks_like_tiles(file.text);
    }
    io::Notices ignored;
    io::find_header(file, {{"x1"}, {}}, conventions, ignored);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void merge_walls(WallSetup& setup, const WallSetup& added) {
  std::set<io::MapName> maps;
  for (const io::WallRecord& record : added.records()) maps.insert(record.map);
  for (const MapPicture& picture : added.pictures) maps.insert(picture.map);
  maps.erase(io::MapName());
  std::vector<io::WallRecord> records;
  std::ranges::copy_if(setup.records(), std::back_inserter(records),
                       [&](const io::WallRecord& record) { return !maps.contains(record.map); });
  records.insert(records.end(), added.records().begin(), added.records().end());
  setup.replace(std::move(records));
  std::erase_if(setup.pictures, [&](const MapPicture& picture) { return maps.contains(picture.map); });
  setup.pictures.insert(setup.pictures.end(), added.pictures.begin(), added.pictures.end());
}

void add_cast_among_walls(Scene& scene) {
  const Walls* walls = scene.walls_on({});
  if (walls == nullptr) return;
  const Box ground = scene.crowd.bounds();
  const TileGrid* grid = first_grid(scene.walls);
  Vec2 place = sample_open_ground(*walls, ground).second;
  place = grid != nullptr ? grid->box_of(grid->tile_at(place)).centre()
                          : centre_of(cell_of(place, scene.grid.cell), scene.grid.cell);
  const double cell = scene.grid.cell.width;
  const double radius = cell * std::clamp(std::round(length(ground.size()) / 7 / cell), 2.0, 60.0);
  scene.opening.cast =
      scene.add_cast({.name = "Blast", .cast = {.shape = Shape::circle(radius), .position = place}});
  scene.b_off = grid == nullptr;
  if (grid == nullptr) return;
  scene.b = scene.a;
  scene.walls.lines_b = TileLine::bresenham;
}

Scene read_wall_scene(const WallRequest& request, const io::Conventions& conventions, io::Notices& notices) {
  const WallImport read = import_walls(request, {}, conventions, notices);
  Scene scene;
  scene.name = std::filesystem::path(io::split_wall_argument(request.files.front()).first).stem().string();
  merge_walls(scene.walls, read.walls);
  scene.opening.y_down = read.y_down || conventions.y_down;
  // The crowd is on one map, and meets only its walls.
  if (const std::vector<io::MapName> maps = scene.walls.set->named_maps(); !maps.empty())
    scene.areas.map = std::ranges::min(maps, {}, &io::MapName::text).text();

  Box ground = scene.walls.bounds(scene.wall_map({}));
  if (ground.empty()) ground = {{0, 0}, {1000, 1000}};
  const TileGrid* grid = first_grid(scene.walls);
  const double extent = std::max({ground.size().x, ground.size().y, 1.0});
  if (grid == nullptr && std::min(ground.size().x, ground.size().y) < extent / 4)
    ground = ground.grown(extent / 4);
  const double side = std::exp2(std::round(std::log2(extent / 40)));
  scene.grid.cell = grid != nullptr ? grid->tile() : CellSize{side, side};
  const CellSize cell = scene.grid.cell;
  const Walls* walls = scene.walls_on({});
  const double open = walls != nullptr ? sample_open_ground(*walls, ground).first : 1;
  const double cells = open * ground.size().x * ground.size().y / (cell.width * cell.height);
  scene.crowd = {.count = std::llround(std::clamp(cells / 3, 50.0, 8000.0)),
                 .speed = 1.25 * cell.width,
                 .body = std::min(cell.width, cell.height) / 5,
                 .ground = ground};
  add_cast_among_walls(scene);
  for (SceneCast& cast : scene.casts) cast.cast.sight = request.sight;
  if (request.lines != TileLine::exact) scene.walls.lines_b = request.lines;
  return scene;
}

}  // namespace hitgrid::sandbox

#include "document/wall_import.hpp"

#include <algorithm>

#include "base/platform.hpp"

namespace hitgrid::sandbox {
namespace {

void add_tile_layers(WallSetup& setup, const io::TextFile& file, io::MapName map,
                     const io::tiled::Placement& placement, std::string_view encoding, io::Notices& notices) {
  io::tiled::Picture picture = io::tiled::read_picture(file, placement, encoding, notices);
  if (picture.layers.empty()) return;
  // The scene may be saved anywhere.
  for (io::tiled::Sprite& sprite : picture.sprites) {
    if (!sprite.image.empty()) sprite.image = platform::full_path(sprite.image);
  }
  setup.pictures.push_back({map, std::make_shared<const io::tiled::Picture>(std::move(picture))});
}

}  // namespace

WallImport import_walls(const WallRequest& request, CellSize cell, const io::Conventions& conventions,
                        io::Notices& notices) {
  io::WallOptions options = request.options;
  options.cell = cell;
  for (const std::string& argument : request.files) {
    if (io::split_wall_argument(argument).first == "-")
      io::fail({"-"}, "the sandbox reads files, not standard input");
  }
  WallImport result{.walls = {.lines_a = request.lines, .lines_b = request.lines}};
  result.walls.replace(io::read_wall_files(request.files, options, conventions, notices));
  for (const std::string& argument : request.files) {
    const auto [path, map] = io::split_wall_argument(argument);
    const io::TextFile file = io::read_text(path, conventions.encoding);
    const io::WallFormat format = io::wall_format_of(file, conventions);
    result.y_down |= format != io::WallFormat::table;
    io::Notices repeated;
    if (format == io::WallFormat::tiled)
      add_tile_layers(result.walls, file, map, {options.tile, options.at}, conventions.encoding, repeated);
  }
  return result;
}

WallSetup read_tiled_walls(const io::TextFile& file, io::MapName map, const std::vector<std::string>& layers,
                           const io::Conventions& conventions, io::Notices& notices) {
  WallSetup setup;
  try {
    const io::tiled::TileMap parsed(file, {}, conventions.encoding);
    const auto holds_walls = [](const io::tiled::Layer& layer) {
      return io::is_usual_wall_layer(layer.name);
    };
    if (!layers.empty() || std::ranges::any_of(parsed.document().layers, holds_walls)) {
      io::Notices of_walls;
      std::vector<io::WallRecord> records = io::read_walls(file, {.layers = layers}, conventions, of_walls);
      for (io::WallRecord& record : records) record.map = map;
      setup.replace(std::move(records));
      // The picture does need such tilesets, and says so itself.
      std::ranges::copy_if(of_walls, std::back_inserter(notices),
                           [](const std::string& notice) { return !notice.ends_with("not needed here"); });
    }
    add_tile_layers(setup, file, map, {}, conventions.encoding, notices);
  } catch (const InputError& error) {
    if (!layers.empty()) throw;
    notices.push_back(std::string(error.what()) + (setup.records().empty()
                                                       ? ". The map opens without its tiles and walls."
                                                       : ". The map opens without its tiles."));
  }
  return setup;
}

}  // namespace hitgrid::sandbox

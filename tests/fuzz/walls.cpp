#include "io/tiled/picture.hpp"
#include "io/walls/map_walls.hpp"
#include "support/paths.hpp"
#include "targets.hpp"

namespace hitgrid::fuzz {

void walls(std::string_view bytes) {
  // The file stands among the kept cases, so that a map finds their tilesets.
  const auto in = input_of(test::source_folder() + "/tests/fuzz/cases/walls/fuzzed", bytes);
  if (!in) return;
  io::WallOptions options;
  if (in->conventions.radians) options = {.tile = CellSize{1, 3}, .at = {-0.5, -0.5}};
  io::Notices notices;
  if (io::wall_format_of(in->file, in->conventions) == io::WallFormat::tiled) {
    const auto picture =
        accepted([&] { return io::tiled::read_picture(in->file, {options.tile, options.at}, "", notices); });
    for (std::size_t layer = 0; picture && layer < picture->layers.size(); ++layer) {
      for (const io::tiled::PlacedSprite& tile : picture->layers[layer].tiles)
        require(tile.sprite < picture->sprites.size(), "each tile has a sprite");
    }
  }
  auto records = accepted([&] { return io::read_walls(in->file, options, in->conventions, notices); });
  if (!records || records->empty()) return;

  // The engine must take all that a reader accepts, so an InputError from here on is a finding too.
  const Box box = bounds_of(records->front().wall);
  const io::MapWalls all(std::move(*records));
  const Walls& indexed = *all.on({});
  require(indexed.size() == all.records().size(), "a blank map meets every wall");
  require(indexed.in_sight(box.min, box.max) == indexed.in_sight(box.max, box.min), "sight is mutual");
}

}  // namespace hitgrid::fuzz

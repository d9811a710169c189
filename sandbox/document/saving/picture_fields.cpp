#include "document/saving/wall_fields.hpp"

#include <algorithm>
#include <hitgrid/geometry/checks.hpp>

#include "document/saving/source_fields.hpp"
#include "io/toml/archive.hpp"

namespace hitgrid::sandbox {
namespace {

// A run is x, y, the step along x, and then a sprite's number for each tile.
constexpr std::size_t run_head = 3;

Vec2 anchor_in_run(const std::vector<double>& run, std::size_t tile) {
  return {run[0] + run[2] * static_cast<double>(tile), run[1]};
}

Archive::Rows runs_of_sprites(const std::vector<io::tiled::PlacedSprite>& tiles) {
  Archive::Rows runs;
  for (const io::tiled::PlacedSprite& tile : tiles) {
    const std::size_t length = runs.empty() ? 0 : runs.back().size() - run_head;
    if (length == 1 && tile.anchor.y == runs.back()[1]) runs.back()[2] = tile.anchor.x - runs.back()[0];
    if (length == 0 || anchor_in_run(runs.back(), length) != tile.anchor)
      runs.push_back({tile.anchor.x, tile.anchor.y, 0});
    runs.back().push_back(tile.sprite);
  }
  return runs;
}

void describe_picture_layer(Archive& archive, io::tiled::PictureLayer& layer, io::tiled::Picture& picture) {
  archive.field("name", layer.name);
  archive.field_unless_default("opacity", layer.opacity, 1);
  Archive::Rows runs = runs_of_sprites(layer.tiles);
  archive.field("runs", runs);
  if (!archive.reading()) return;
  for (const std::vector<double>& run : runs) {
    if (run.size() <= run_head) archive.fail("runs", "must each have x, y, a step and at least one sprite");
    for (std::size_t tile = 0; tile + run_head < run.size(); ++tile) {
      const double sprite = run[tile + run_head];
      if (!(sprite >= 0 && sprite < static_cast<double>(picture.sprites.size()) &&
            sprite == std::floor(sprite)))
        archive.fail("runs", "name a sprite that the picture lacks");
      layer.tiles.push_back({anchor_in_run(run, tile), static_cast<std::uint32_t>(sprite)});
      const io::tiled::PlacedSprite& placed = layer.tiles.back();
      check_point("a tile's position", placed.anchor);
      for (const Vec2 corner : picture.sprites[placed.sprite].corners)
        picture.bounds.include(placed.anchor + corner);
    }
  }
}

void describe_sprite(Archive& archive, io::tiled::Sprite& sprite) {
  archive.field("gid", sprite.gid);
  archive.field_unless_default("image", sprite.image);
  archive.field("source", sprite.source);
  archive.field("transparent", sprite.transparent);
  std::vector<Vec2> corners(sprite.corners.begin(), sprite.corners.end());
  archive.field("corners", corners);
  if (corners.size() != sprite.corners.size()) archive.fail("corners", "must be four points");
  for (const Vec2 corner : corners) check_point("a sprite's corner", corner);
  std::ranges::copy(corners, sprite.corners.begin());
}

}  // namespace

void describe(Archive& archive, MapPicture& picture) {
  archive.require_format(2);
  describe_map(archive, picture.map);
  io::tiled::Picture tiles = picture.tiles ? *picture.tiles : io::tiled::Picture{};
  archive.list("sprite", tiles.sprites, [&](io::tiled::Sprite& sprite) { describe_sprite(archive, sprite); });
  archive.list("layer", tiles.layers,
               [&](io::tiled::PictureLayer& layer) { describe_picture_layer(archive, layer, tiles); });
  if (archive.reading()) picture.tiles = std::make_shared<const io::tiled::Picture>(std::move(tiles));
}

}  // namespace hitgrid::sandbox

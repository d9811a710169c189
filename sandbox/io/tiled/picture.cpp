#include "io/tiled/picture.hpp"

#include <algorithm>
#include <cmath>
#include <hitgrid/geometry/checks.hpp>
#include <unordered_map>

#include "io/text/numbers.hpp"
#include "io/tiled/tile_data.hpp"

namespace hitgrid::io::tiled {
namespace {

Vec2 corner_in_sheet(const Tileset& tileset, std::uint64_t id) {
  const Vec2 step = tileset.tile_size + Vec2{tileset.spacing, tileset.spacing};
  // Files from before Tiled 0.15 do not count their columns.
  const double fitting =
      std::floor((tileset.image.size.x - tileset.margin + tileset.spacing) / std::max(step.x, 1.0));
  const double columns = std::max(tileset.columns > 0 ? static_cast<double>(tileset.columns) : fitting, 1.0);
  const auto number = static_cast<double>(id);
  return {tileset.margin + std::fmod(number, columns) * step.x,
          tileset.margin + std::floor(number / columns) * step.y};
}

Sprite sprite_of(const TileSource& source, std::uint32_t gid, const Transform& placed) {
  const Vec2 size = source.size;
  Sprite sprite{.gid = gid & tile_id_bits,
                .source = {{}, size},
                .corners = {placed({}), placed({size.x, 0}), placed(size), placed({0, size.y})}};
  if (source.tileset == nullptr) return sprite;
  const bool own_image = source.tile != nullptr && !source.tile->image.path.empty();
  const Image& image = own_image ? source.tile->image : source.tileset->image;
  if (image.path.empty()) return sprite;
  sprite.image = path_beside(source.owner, image.path);
  const Vec2 corner = own_image ? source.tile->part.min : corner_in_sheet(*source.tileset, source.id);
  sprite.source = {corner, corner + size};
  if (const auto colour =
          clean_id("0x" + image.transparent.substr(image.transparent.starts_with('#') ? 1 : 0)))
    sprite.transparent = static_cast<std::uint32_t>(colour->value & 0xFF'FFFF);
  return sprite;
}

class PictureReader {
 public:
  explicit PictureReader(TileMap& map) : map_(map) {}

  Picture read() {
    const Document& document = map_.document();
    std::size_t count = 0;  // Before any is stored, since a small compressed file can hold many.
    for (const Layer& layer : document.layers) {
      if (layer.visible)
        for_each_tile(layer,
                      [&](Cell, std::uint32_t) { check_count("the number of tiles to draw", ++count); });
    }
    auto object = document.objects.begin();
    for (std::size_t number = 0; number < document.layers.size(); ++number) {
      const Layer& layer = document.layers[number];
      PictureLayer drawn{layer.name, layer.opacity, {}};
      if (layer.visible) add_tiles(layer, drawn);
      for (; object != document.objects.end() && object->layer == number; ++object) {
        if (layer.visible && object->visible && object->gid != 0) add_object(*object, drawn);
      }
      for (const PlacedSprite& tile : drawn.tiles) {
        for (const Vec2 corner : picture_.sprites[tile.sprite].corners)
          picture_.bounds.include(tile.anchor + corner);
      }
      if (!drawn.tiles.empty()) picture_.layers.push_back(std::move(drawn));
    }
    return std::move(picture_);
  }

 private:
  std::uint32_t next_sprite() const { return static_cast<std::uint32_t>(picture_.sprites.size()); }

  void add_tiles(const Layer& layer, PictureLayer& drawn) {
    for_each_tile(layer, [&](Cell cell, std::uint32_t gid) {
      const auto [entry, is_new] = sprite_numbers_.try_emplace(gid, next_sprite());
      if (is_new) {
        const TileSource source = map_.source_of(gid);
        picture_.sprites.push_back(sprite_of(source, gid, map_.of_tile(source, gid)));
      }
      drawn.tiles.push_back({map_.anchor_of(layer, cell), entry->second});
      check_point("a tile's position", drawn.tiles.back().anchor);
    });
    // Chunks come in any order, and a tall tile must cover the row behind it.
    const auto reading_order = [](const PlacedSprite& tile) {
      return std::pair(tile.anchor.y, tile.anchor.x);
    };
    if (!std::ranges::is_sorted(drawn.tiles, {}, reading_order))
      std::ranges::sort(drawn.tiles, {}, reading_order);
  }

  void add_object(const Object& object, PictureLayer& drawn) {
    const TileSource source = map_.source_of(object.gid, object.tileset_path);
    drawn.tiles.push_back({{}, next_sprite()});
    picture_.sprites.push_back(sprite_of(source, object.gid, map_.of_tile(source, object)));
  }

  TileMap& map_;
  Picture picture_;
  std::unordered_map<std::uint32_t, std::uint32_t> sprite_numbers_;
};

}  // namespace

Picture read_picture(const TextFile& file, const Placement& placement, std::string_view encoding,
                     Notices& notices) {
  TileMap map(file, placement, encoding);
  Picture picture = PictureReader(map).read();
  for (const Sprite& sprite : picture.sprites) {
    for (const Vec2 corner : sprite.corners)
      at_place({file.path}, [&] { check_point("a tile's corner", corner); });
  }
  map.note_missing_tilesets("so those tiles have no image", notices);
  return picture;
}

}  // namespace hitgrid::io::tiled

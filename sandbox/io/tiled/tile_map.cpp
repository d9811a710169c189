#include "io/tiled/tile_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace hitgrid::io::tiled {
namespace {

constexpr std::uint32_t flipped_x = 0x8000'0000;
constexpr std::uint32_t flipped_y = 0x4000'0000;
constexpr std::uint32_t transposed = 0x2000'0000;  ///< On a hexagonal map, turned by 60 degrees instead.
constexpr std::uint32_t turned_120 = 0x1000'0000;

bool has_size(Vec2 size) { return size.x > 0 && size.y > 0; }

bool is_missing(const std::string& path) {
  std::error_code ignored;
  return !std::filesystem::exists(path, ignored);
}

/// From the tile's pixels to a box of `size` around the origin, flipped.
Transform centred(const TileSource& source, Vec2 size, std::uint32_t gid, bool transposes) {
  Transform placed = Transform::scale({size.x / source.size.x, size.y / source.size.y});
  placed.origin = size * -0.5;
  if (transposes) placed = Transform{{}, {0, 1}, {1, 0}} * placed;
  return Transform::scale({(gid & flipped_x) != 0 ? -1.0 : 1.0, (gid & flipped_y) != 0 ? -1.0 : 1.0}) *
         placed;
}

/// The tileset's own offset, which grows with the tile.
Vec2 offset_of(const TileSource& source, Vec2 size) {
  const Vec2 offset = source.tileset != nullptr ? source.tileset->offset : Vec2{};
  return {offset.x * size.x / source.size.x, offset.y * size.y / source.size.y};
}

}  // namespace

TileMap::TileMap(const TextFile& file, const Placement& placement, std::string_view encoding)
    : path_(file.path),
      encoding_(encoding),
      document_(read_map(file, Parts::all, encoding)),
      projection_(document_) {
  const bool has_tiles =
      std::ranges::any_of(document_.layers, [](const Layer& layer) { return !layer.chunks.empty(); });
  const Vec2 cell = projection_.cell_size();
  if ((has_tiles || placement.tile) && !has_size(cell))
    fail({path_}, "the map needs a tilewidth and a tileheight above 0");
  if (placement.tile)
    to_world_ = Transform::scale({placement.tile->width / cell.x, placement.tile->height / cell.y});
  to_world_.origin = placement.at;
  std::ranges::sort(document_.tilesets, {}, &Tileset::first_gid);
}

Transform TileMap::screen_to_world() const {
  return Transform{{}, to_world_.x, to_world_.y} * projection_.from_screen();
}

Vec2 TileMap::anchor_of(const Layer& layer, Cell cell) const {
  return to_world_(projection_.from_screen()(layer.offset + projection_.anchor_of(cell)));
}

const Tileset* TileMap::tileset_at(const std::string& path) {
  auto found = loaded_.find(path);
  if (found == loaded_.end())
    found =
        loaded_.emplace(path, is_missing(path) ? std::nullopt : std::optional(read_tileset(path, encoding_)))
            .first;
  return found->second ? &*found->second : nullptr;
}

TileSource TileMap::source_of(std::uint32_t gid, const std::string& tileset_path) {
  TileSource source{.owner = path_, .id = gid & tile_id_bits};
  const auto after = std::ranges::upper_bound(document_.tilesets, source.id, {}, &Tileset::first_gid);
  if (!tileset_path.empty()) {
    source.id -= 1;
    source.tileset = tileset_at(source.owner = tileset_path);
  } else if (after != document_.tilesets.begin()) {
    const Tileset& listed = after[-1];
    source.id -= listed.first_gid;
    source.tileset =
        listed.source.empty() ? &listed : tileset_at(source.owner = path_beside(path_, listed.source));
  }
  std::vector<Vec2> sizes{{1, 1}, document_.tile_size};  // The last that is given counts.
  if (source.tileset != nullptr) {
    sizes.push_back(source.tileset->tile_size);
    if (const auto found = source.tileset->tiles.find(source.id); found != source.tileset->tiles.end()) {
      source.tile = &found->second;
      sizes.insert(sizes.end(), {source.tile->image.size, source.tile->part.size()});
    }
  }
  source.size = *std::find_if(sizes.rbegin(), sizes.rend(), has_size);
  return source;
}

Transform TileMap::of_tile(const TileSource& source, std::uint32_t gid) const {
  const Vec2 size =
      source.tileset != nullptr && source.tileset->drawn_at_grid_size ? document_.tile_size : source.size;
  const bool hexagonal = document_.orientation == "hexagonal";
  const bool transposes = !hexagonal && (gid & transposed) != 0;
  Transform placed = centred(source, size, gid, transposes);
  if (hexagonal)
    placed =
        Transform::turn(((gid & transposed) != 0 ? 60 : 0) + ((gid & turned_120) != 0 ? 120 : 0)) * placed;
  const Vec2 centre = transposes ? Vec2{size.y / 2, -size.x / 2} : Vec2{size.x / 2, -size.y / 2};
  return screen_to_world() * Transform::shift(centre + offset_of(source, size)) * placed;
}

Transform TileMap::of_tile(const TileSource& source, const Object& object) const {
  const Vec2 size = has_size(object.size) ? object.size : source.size;
  std::string alignment = source.tileset != nullptr ? source.tileset->object_alignment : "";
  if (alignment.empty() || alignment == "unspecified")
    alignment = document_.orientation == "isometric" ? "bottom" : "bottomleft";
  const Vec2 centre{alignment.ends_with("left")    ? size.x / 2
                    : alignment.ends_with("right") ? -size.x / 2
                                                   : 0,
                    alignment.starts_with("top")      ? size.y / 2
                    : alignment.starts_with("bottom") ? -size.y / 2
                                                      : 0};
  return Transform::shift(to_world_(projection_.of(object).origin)) * screen_to_world() *
         Transform::turn(object.rotation.value_or(0)) * Transform::shift(centre + offset_of(source, size)) *
         centred(source, size, object.gid, false);
}

void TileMap::note_missing_tilesets(std::string_view consequence, Notices& notices) const {
  std::vector<std::string_view> used;
  for (const auto& [path, tileset] : loaded_) {
    if (!tileset) used.push_back(std::string_view(path).substr(path.find_last_of("/\\") + 1));
  }
  std::vector<std::string_view> unused;
  for (const Tileset& tileset : document_.tilesets) {
    const std::string path = path_beside(path_, tileset.source);
    if (!tileset.source.empty() && !loaded_.contains(path) && is_missing(path))
      unused.emplace_back(tileset.source);
  }
  const auto note = [&](const std::vector<std::string_view>& names, std::string_view remark) {
    if (names.empty()) return;
    notices.push_back(fmt::format("{}: the tileset{} {} {} missing, {}", to_text(Place{path_}),
                                  names.size() == 1 ? "" : "s", listed(names),
                                  names.size() == 1 ? "is" : "are", remark));
  };
  note(used, consequence);
  note(unused, "but not needed here");
}

}  // namespace hitgrid::io::tiled

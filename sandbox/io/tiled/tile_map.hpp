#pragma once

#include "io/tiled/projection.hpp"

namespace hitgrid::io::tiled {

/// Where a map goes in the world.
struct Placement {
  std::optional<CellSize>
      tile{};  ///< Scales the map so that a tile has this size. Otherwise a unit is a pixel.
  Vec2 at{};   ///< Then moves it.

  friend bool operator==(const Placement&, const Placement&) = default;
};

/// One tile of a tileset.
struct TileSource {
  const Tileset* tileset = nullptr;  ///< Null if its file is missing.
  const Tile* tile = nullptr;        ///< Null if the tileset says nothing about it.
  std::string owner;                 ///< The file that paths of images are relative to.
  std::uint64_t id = 0;
  Vec2 size;  ///< In pixels.
};

/// A map with its tilesets, each of which is read when a tile first needs it.
class TileMap {
 public:
  TileMap(const TextFile& file, const Placement& placement, std::string_view encoding);
  TileMap(const TileMap&) = delete;
  TileMap& operator=(const TileMap&) = delete;

  const Document& document() const { return document_; }
  const Projection& projection() const { return projection_; }
  /// From the map's own coordinates.
  const Transform& to_world() const { return to_world_; }
  /// The same for a distance on the screen.
  Transform screen_to_world() const;
  /// In the world.
  Vec2 anchor_of(const Layer& layer, Cell cell) const;

  /// `tileset_path` is an object's.
  TileSource source_of(std::uint32_t gid, const std::string& tileset_path = {});
  /// From the pixels of a layer's tile, with its flips, to the world as seen from its cell's anchor.
  Transform of_tile(const TileSource& source, std::uint32_t gid) const;
  /// From the pixels of a tile object to the world.
  Transform of_tile(const TileSource& source, const Object& object) const;

  /// One notice for the missing tilesets whose tiles were asked for, with the `consequence`; one for the
  /// rest.
  void note_missing_tilesets(std::string_view consequence, Notices& notices) const;

 private:
  const Tileset* tileset_at(const std::string& path);

  std::string path_;
  std::string encoding_;
  Document document_;
  Projection projection_;
  Transform to_world_;
  std::map<std::string, std::optional<Tileset>> loaded_;
};

}  // namespace hitgrid::io::tiled

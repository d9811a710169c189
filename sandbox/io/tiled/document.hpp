#pragma once

#include <functional>
#include <hitgrid/geometry/cell.hpp>
#include <map>
#include <memory>
#include <optional>

#include "io/text/text_file.hpp"

/// Tiled's maps, tilesets and templates. Both syntaxes are read into one form, which is given its meaning
/// once.
namespace hitgrid::io::tiled {

/// Groups may nest to the limit, and the map, a layer, an object and its parts lie around and within them.
inline constexpr std::size_t max_syntax_depth = max_nesting + 8;
inline constexpr std::size_t no_layer = SIZE_MAX;

/// The top four bits of a global tile id are its flips.
inline constexpr std::uint32_t tile_id_bits = 0x0FFF'FFFF;

/// Custom properties, by `name_key`.
using Properties = std::map<std::string, std::string, std::less<>>;

enum class Shape { rectangle, ellipse, capsule, polygon, point, polyline, text, tile };

/// An object as its file gives it. What is empty here may come from its template.
struct Object {
  std::string place;  ///< "town.tmx, line 5"
  std::uint64_t id = 0;
  std::string name;
  std::string category;
  std::string template_path;
  Vec2 position;
  Vec2 size;
  std::optional<double> rotation;
  std::optional<Shape> outline;
  std::uint32_t gid = 0;
  /// Set if the tile is a template's: the file of its tileset, whose first tile is then gid 1.
  std::string tileset_path;
  std::shared_ptr<const std::vector<Vec2>> points;  ///< Shared by all instances of a template.
  Properties properties;
  std::size_t layer = no_layer;
  bool visible = true;

  Shape shape() const { return gid != 0 ? Shape::tile : outline.value_or(Shape::rectangle); }
};

/// A rectangle of a layer's tiles, still encoded in `text` unless the file lists them as `gids`.
struct Chunk {
  std::string place;
  Cell origin;
  Cell size;
  std::string text;
  std::vector<std::uint32_t> gids;
};

/// A layer of any kind, or a group. Its offset, visibility and opacity include those of its groups.
struct Layer {
  std::string place;
  std::string name;
  std::size_t group = no_layer;
  Vec2 offset;  ///< On the screen.
  bool visible = true;
  double opacity = 1;
  Properties properties;
  std::string encoding;
  std::string compression;
  std::vector<Chunk> chunks;
};

struct Image {
  std::string path;  ///< As the file gives it; empty if there is none.
  Vec2 size;
  std::string transparent;  ///< A colour in hex.
};

struct Tile {
  Image image;  ///< In a collection of images.
  Box part;     ///< Of that image; all of it if this has no size.
  std::vector<Object> collision;
};

struct Tileset {
  std::uint64_t first_gid = 1;
  std::string source;  ///< The file that holds all the rest, unless this is empty.
  Vec2 tile_size;
  double spacing = 0;
  double margin = 0;
  std::uint64_t columns = 0;
  Vec2 offset;
  std::string object_alignment;
  bool drawn_at_grid_size = false;
  Image image;
  std::map<std::uint64_t, Tile> tiles;
};

struct Document {
  enum class Kind { map, object_template, tileset };

  Kind kind = Kind::map;
  std::string orientation;
  Vec2 tile_size;
  double hex_side = 0;
  bool stagger_x = false;
  bool stagger_even = false;
  std::uint64_t next_id = 0;
  std::vector<Layer> layers;  ///< From the bottom up, each group before its members.
  std::vector<Object> objects;
  std::vector<Tileset> tilesets;
};

enum class Syntax { neither, xml, json };

/// By the file's first character, or failing that its extension.
Syntax syntax_of(const TextFile& file);

/// Areas need only `objects`, so that nothing about tiles can refuse their map.
enum class Parts { objects, all };

/// A map whose objects have all that their templates give, and an id.
Document read_map(const TextFile& file, Parts parts, std::string_view encoding);
/// The tileset in that file.
Tileset read_tileset(const std::string& path, std::string_view encoding);
/// The path of a file that `owner` names.
std::string path_beside(const std::string& owner, std::string name);

}  // namespace hitgrid::io::tiled

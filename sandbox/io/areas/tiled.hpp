#pragma once

#include <hitgrid/areas/area.hpp>
#include <memory>
#include <optional>

#include "io/text/text_file.hpp"

/// Tiled's maps and templates. Both syntaxes are read into one form, which is then given its meaning once.
namespace hitgrid::io::tiled {

/// Groups may nest to the limit, and the map, a layer, an object and its parts lie around and within them.
inline constexpr std::size_t max_syntax_depth = max_nesting + 8;

enum class Shape { rectangle, ellipse, capsule, polygon, point, polyline, text, tile };

/// An object as its file gives it. What is empty here may come from its template.
struct Object {
  std::string place;  ///< "town.tmx, line 5"
  std::uint64_t id = 0;
  std::string name;
  std::string category;
  std::string template_path;
  Vec2 position;
  Vec2 offset;  ///< Of its layer and groups, on the screen.
  Vec2 size;
  std::optional<double> rotation;
  std::optional<Shape> shape;
  bool is_tile = false;
  std::shared_ptr<const std::vector<Vec2>> points;  ///< Shared by all instances of a template.
  std::optional<std::string> priority;
};

/// A map, or a template with its one object.
struct Document {
  bool is_template = false;
  std::string orientation;
  Vec2 tile_size;
  std::uint64_t next_id = 0;
  std::vector<Object> objects;
};

enum class Syntax { neither, xml, json };

/// By the file's first character, or failing that its extension.
Syntax syntax_of(const TextFile& file);

Document parse_xml(const TextFile& file);
Document parse_json(const TextFile& file);

/// Strictly, as Tiled reads them. Each throws an InputError that names `what`.
double number_of(std::string_view what, std::string_view text);
std::uint64_t whole_of(std::string_view what, std::string_view text);

std::vector<Area> read_map(const TextFile& file, std::string_view encoding, Notices& notices);

}  // namespace hitgrid::io::tiled

#pragma once

#include "io/tiled/document.hpp"

/// What the readers of the two syntaxes share.
namespace hitgrid::io::tiled {

Document parse_xml(const TextFile& file, Parts parts);
Document parse_json(const TextFile& file, Parts parts);

/// Strictly, as Tiled reads it. Throws an InputError that names `what`.
double number_of(std::string_view what, std::string_view text);

/// An element's attributes, or a JSON object's members, which have the same names. A bad one throws
/// InputError.
class Fields {
 public:
  /// `lookup` gives an empty text for a field that is absent.
  explicit Fields(std::function<std::string(const char* name)> lookup) : text(std::move(lookup)) {}

  std::optional<double> number(const char* name) const;
  Vec2 pair(const char* first, const char* second) const;
  std::uint64_t whole(const char* name) const;

  /// All but the outline, points and properties.
  Object object(std::string place, std::size_t layer) const;
  /// Adds it, without its properties and chunks, and returns its position.
  std::size_t add_layer(Document& map, std::string place, std::size_t group, Parts parts) const;
  /// Without its tiles.
  Chunk chunk(std::string place) const;
  /// Without its offset, image and tiles.
  Tileset tileset() const;
  Box image_part() const;
  void read_map_fields(Document& map, Parts parts) const;

  std::function<std::string(const char* name)> text;
};

/// A global tile id with its flips. Throws InputError.
std::uint32_t gid_of(std::string_view text);

}  // namespace hitgrid::io::tiled

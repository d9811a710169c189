#include "io/tiled/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text/numbers.hpp"

namespace hitgrid::io::tiled {
namespace {

std::uint64_t whole_of(std::string_view what, std::string_view text) {
  text = trimmed(text);
  if (const auto id = clean_id(text.substr(0, text.size() - (text.ends_with(".0") ? 2 : 0))))
    return id->value;
  throw InputError(fmt::format("{} is {}, but must be a whole number from 0", what, in_quotes(text)));
}

bool is_shown(const Fields& fields) {
  return fields.text("visible") != "0" && fields.text("visible") != "false";
}

std::int64_t tile_count(const Fields& fields, const char* name) {
  const double value = fields.number(name).value_or(0);
  if (std::abs(value) > 1e9 || value != std::floor(value))
    throw InputError(fmt::format("{} is {}, but must be a whole number of tiles", name, value));
  return static_cast<std::int64_t>(value);
}

}  // namespace

double number_of(std::string_view what, std::string_view text) {
  if (const auto value = clean_number(trimmed(text))) return *value;
  throw InputError(fmt::format("{} is {}, but must be a finite number", what, in_quotes(text)));
}

std::uint32_t gid_of(std::string_view text) {
  const std::uint64_t gid = whole_of("a tile", text);
  if (gid > UINT32_MAX) throw InputError(fmt::format("the tile {} is past the limit of 32 bits", gid));
  return static_cast<std::uint32_t>(gid);
}

std::optional<double> Fields::number(const char* name) const {
  const std::string value = text(name);
  return value.empty() ? std::nullopt : std::optional(number_of(name, value));
}

Vec2 Fields::pair(const char* first, const char* second) const {
  return {number(first).value_or(0), number(second).value_or(0)};
}

std::uint64_t Fields::whole(const char* name) const {
  const std::string value = text(name);
  return value.empty() ? 0 : whole_of(name, value);
}

Object Fields::object(std::string place, std::size_t layer) const {
  return {.place = std::move(place),
          .id = whole("id"),
          .name = text("name"),
          .category = text(text("class").empty() ? "type" : "class"),
          .template_path = text("template"),
          .position = pair("x", "y"),
          .size = pair("width", "height"),
          .rotation = number("rotation"),
          .gid = static_cast<std::uint32_t>(std::min<std::uint64_t>(whole("gid"), UINT32_MAX)),
          .layer = layer,
          .visible = is_shown(*this)};
}

std::size_t Fields::add_layer(Document& map, std::string place, std::size_t group, Parts parts) const {
  Layer layer{.place = std::move(place), .group = group, .offset = pair("offsetx", "offsety")};
  if (parts == Parts::all) {
    layer.name = text("name");
    layer.visible = is_shown(*this);
    layer.opacity = std::clamp(number("opacity").value_or(1), 0.0, 1.0);
  }
  if (group != no_layer) {
    layer.offset = map.layers[group].offset + layer.offset;
    layer.visible = layer.visible && map.layers[group].visible;
    layer.opacity *= map.layers[group].opacity;
  }
  map.layers.push_back(std::move(layer));
  return map.layers.size() - 1;
}

Chunk Fields::chunk(std::string place) const {
  return {.place = std::move(place),
          .origin = {tile_count(*this, "x"), tile_count(*this, "y")},
          .size = {tile_count(*this, "width"), tile_count(*this, "height")}};
}

Tileset Fields::tileset() const {
  return {.first_gid = std::max<std::uint64_t>(whole("firstgid"), 1),
          .source = text("source"),
          .tile_size = pair("tilewidth", "tileheight"),
          .spacing = number("spacing").value_or(0),
          .margin = number("margin").value_or(0),
          .columns = whole("columns"),
          .object_alignment = text("objectalignment"),
          .drawn_at_grid_size = text("tilerendersize") == "grid"};
}

Box Fields::image_part() const { return {pair("x", "y"), pair("x", "y") + pair("width", "height")}; }

void Fields::read_map_fields(Document& map, Parts parts) const {
  map.orientation = text("orientation");
  map.next_id = whole("nextobjectid");
  if (parts == Parts::objects) {
    map.tile_size = {clean_number(text("tilewidth")).value_or(0),
                     clean_number(text("tileheight")).value_or(0)};
    return;
  }
  map.tile_size = pair("tilewidth", "tileheight");
  map.hex_side = map.orientation == "hexagonal" ? number("hexsidelength").value_or(0) : 0;
  map.stagger_x = text("staggeraxis") == "x";
  map.stagger_even = text("staggerindex") == "even";
}

}  // namespace hitgrid::io::tiled

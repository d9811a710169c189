#include <algorithm>
#include <array>
#include <hitgrid/geometry/checks.hpp>
#include <pugixml.hpp>

#include "io/tiled/syntax.hpp"

namespace hitgrid::io::tiled {
namespace {

bool is(const pugi::xml_node& node, std::string_view name) { return node.name() == name; }

Fields fields_of(const pugi::xml_node& node) {
  return Fields([node](const char* name) { return node.attribute(name).value(); });
}

/// "0,0 10,0 10,10"
std::vector<Vec2> points_of(std::string_view text) {
  const auto commas = static_cast<std::size_t>(std::ranges::count(text, ','));
  check_count("the number of area vertices", commas);
  std::vector<Vec2> points;
  points.reserve(commas);
  for (std::size_t start = text.find_first_not_of(' '); start != std::string_view::npos;) {
    const std::size_t end = text.find(' ', start);
    const std::string_view pair = text.substr(start, end - start);
    const std::size_t comma = pair.find(',');
    if (comma == std::string_view::npos) throw InputError("the point " + in_quotes(pair) + " is not X,Y");
    points.push_back(
        {number_of("a point's x", pair.substr(0, comma)), number_of("a point's y", pair.substr(comma + 1))});
    start = text.find_first_not_of(' ', end);
  }
  return points;
}

Properties properties_of(const pugi::xml_node& node) {
  Properties properties;
  for (const pugi::xml_node property : node.child("properties").children("property")) {
    properties[name_key(property.attribute("name").value())] =
        property.attribute("value").as_string(property.child_value());
  }
  return properties;
}

Image image_of(const pugi::xml_node& parent) {
  const Fields image = fields_of(parent.child("image"));
  return {image.text("source"), image.pair("width", "height"), image.text("trans")};
}

void read_outline(const pugi::xml_node& node, Parts parts, Object& object) {
  constexpr std::array<std::pair<const char*, Shape>, 6> shapes{{{"ellipse", Shape::ellipse},
                                                                 {"capsule", Shape::capsule},
                                                                 {"polygon", Shape::polygon},
                                                                 {"point", Shape::point},
                                                                 {"polyline", Shape::polyline},
                                                                 {"text", Shape::text}}};
  for (const auto& [name, shape] : shapes) {
    if (node.child(name)) object.outline = shape;
  }
  if (object.outline == Shape::polygon || (object.outline == Shape::polyline && parts == Parts::all)) {
    const pugi::xml_node outline = node.child(object.outline == Shape::polygon ? "polygon" : "polyline");
    object.points = std::make_shared<std::vector<Vec2>>(points_of(outline.attribute("points").value()));
  }
}

class XmlReader : pugi::xml_tree_walker {
 public:
  XmlReader(const TextFile& file, Parts parts) : file_(file), parts_(parts) {}

  Document read() {
    pugi::xml_document xml;
    const auto result =
        xml.load_buffer(file_.text.data(), file_.text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) fail(place_at(result.offset), std::string("the XML is broken: ") + result.description());
    xml.traverse(*this);

    const pugi::xml_node root = xml.document_element();
    if (is(root, "template")) {
      document_.kind = Document::Kind::object_template;
      read_children(root, no_layer, 0);
      read_objects(root, no_layer, document_.objects);
    } else if (is(root, "tileset")) {
      document_.kind = Document::Kind::tileset;
      read_tileset(root);
    } else if (is(root, "map")) {
      at_place(place_of(root), [&] { fields_of(root).read_map_fields(document_, parts_); });
      read_children(root, no_layer, 0);
    } else {
      fail(place_of(root), "this is not a Tiled map: its root is " + in_quotes(root.name()) + ", not 'map'");
    }
    return std::move(document_);
  }

 private:
  bool for_each(pugi::xml_node& node) override {
    if (static_cast<std::size_t>(depth()) >= max_syntax_depth) refuse_nesting(place_of(node));
    return true;
  }

  /// Offsets come in rising order, so each byte is counted once.
  Place place_at(std::ptrdiff_t offset) {
    const std::string& text = file_.text;
    for (; counted_ < std::min(offset, std::ssize(text)); ++counted_) {
      if (text[counted_] == '\n' || (text[counted_] == '\r' && text[counted_ + 1] != '\n')) ++line_;
    }
    return {file_.path, line_};
  }
  Place place_of(const pugi::xml_node& node) { return place_at(node.offset_debug()); }

  void read_children(const pugi::xml_node& parent, std::size_t group, std::size_t depth) {
    const bool all = parts_ == Parts::all;
    for (const pugi::xml_node node : parent.children()) {
      if (all && is(node, "tileset")) read_tileset(node);
      if (!is(node, "group") && !is(node, "objectgroup") && !(all && is(node, "layer"))) continue;
      const Place place = place_of(node);
      const std::size_t layer = at_place(
          place, [&] { return fields_of(node).add_layer(document_, to_text(place), group, parts_); });
      document_.layers[layer].properties = properties_of(node);
      if (is(node, "layer")) read_tiles(node, document_.layers[layer]);
      if (is(node, "objectgroup")) read_objects(node, layer, document_.objects);
      if (!is(node, "group")) continue;
      if (depth == max_nesting) refuse_nesting(place);
      read_children(node, layer, depth + 1);
    }
  }

  void read_tiles(const pugi::xml_node& node, Layer& layer) {
    const pugi::xml_node data = node.child("data");
    layer.encoding = data.attribute("encoding").value();
    layer.compression = data.attribute("compression").value();
    const auto add_chunk = [&](const pugi::xml_node& sized, const pugi::xml_node& tiles) {
      const Place place = place_of(tiles);
      at_place(place, [&] {
        Chunk& chunk = layer.chunks.emplace_back(fields_of(sized).chunk(to_text(place)));
        chunk.text = tiles.child_value();
        for (const pugi::xml_node tile : tiles.children("tile"))
          chunk.gids.push_back(gid_of(tile.attribute("gid").as_string("0")));
      });
    };
    for (const pugi::xml_node chunk : data.children("chunk")) add_chunk(chunk, chunk);
    // An empty layer of an infinite map has a size, but neither chunks nor tiles.
    if (layer.chunks.empty() && data.first_child()) add_chunk(node, data);
  }

  void read_tileset(const pugi::xml_node& node) {
    Tileset& tileset = document_.tilesets.emplace_back();
    at_place(place_of(node), [&] {
      tileset = fields_of(node).tileset();
      tileset.offset = fields_of(node.child("tileoffset")).pair("x", "y");
      tileset.image = image_of(node);
    });
    for (const pugi::xml_node entry : node.children("tile")) {
      Tile& tile = at_place(place_of(entry), [&]() -> Tile& {
        return tileset.tiles[fields_of(entry).whole("id")] = {image_of(entry), fields_of(entry).image_part()};
      });
      read_objects(entry.child("objectgroup"), no_layer, tile.collision);
    }
  }

  void read_objects(const pugi::xml_node& parent, std::size_t layer, std::vector<Object>& objects) {
    for (const pugi::xml_node node : parent.children("object")) {
      const Place place = place_of(node);
      at_place(place, [&] {
        read_outline(node, parts_, objects.emplace_back(fields_of(node).object(to_text(place), layer)));
      });
      objects.back().properties = properties_of(node);
    }
  }

  const TextFile& file_;
  Parts parts_;
  Document document_;
  std::ptrdiff_t counted_ = 0;
  std::size_t line_ = 1;
};

}  // namespace

Document parse_xml(const TextFile& file, Parts parts) { return XmlReader(file, parts).read(); }

}  // namespace hitgrid::io::tiled

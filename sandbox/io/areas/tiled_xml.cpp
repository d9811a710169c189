#include <algorithm>
#include <array>
#include <hitgrid/geometry/checks.hpp>
#include <pugixml.hpp>

#include "base/words.hpp"
#include "io/areas/tiled.hpp"

namespace hitgrid::io::tiled {
namespace {

bool is(const pugi::xml_node& node, std::string_view name) { return node.name() == name; }

std::optional<double> number_in(const pugi::xml_node& node, const char* name) {
  const std::string_view text = node.attribute(name).value();
  return text.empty() ? std::nullopt : std::optional(number_of(name, text));
}

Vec2 pair_in(const pugi::xml_node& node, const char* first, const char* second) {
  return {number_in(node, first).value_or(0), number_in(node, second).value_or(0)};
}

std::uint64_t whole_in(const pugi::xml_node& node, const char* name) {
  const std::string_view text = node.attribute(name).value();
  return text.empty() ? 0 : whole_of(name, text);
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

void read_parts(const pugi::xml_node& node, Object& object) {
  constexpr std::array<std::pair<const char*, Shape>, 6> shapes{{{"ellipse", Shape::ellipse},
                                                                 {"capsule", Shape::capsule},
                                                                 {"polygon", Shape::polygon},
                                                                 {"point", Shape::point},
                                                                 {"polyline", Shape::polyline},
                                                                 {"text", Shape::text}}};
  for (const auto& [name, shape] : shapes) {
    if (node.child(name)) object.shape = shape;
  }
  if (object.shape == Shape::polygon) {
    const char* points = node.child("polygon").attribute("points").value();
    object.points = std::make_shared<std::vector<Vec2>>(points_of(points));
  }
  for (const pugi::xml_node property : node.child("properties").children("property")) {
    if (name_key(property.attribute("name").value()) != "priority") continue;
    object.priority = property.attribute("value").as_string(property.child_value());
  }
}

class XmlReader : pugi::xml_tree_walker {
 public:
  explicit XmlReader(const TextFile& file) : file_(file) {}

  Document read() {
    pugi::xml_document xml;
    const auto result =
        xml.load_buffer(file_.text.data(), file_.text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) fail(place_at(result.offset), std::string("the XML is broken: ") + result.description());
    xml.traverse(*this);

    const pugi::xml_node root = xml.document_element();
    document_.is_template = is(root, "template");
    if (document_.is_template) {
      read_objects(root, {});
    } else if (is(root, "map")) {
      document_.orientation = root.attribute("orientation").value();
      document_.tile_size = {root.attribute("tilewidth").as_double(),
                             root.attribute("tileheight").as_double()};
      document_.next_id = at_place(place_of(root), [&] { return whole_in(root, "nextobjectid"); });
      read_layers(root, {}, 0);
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

  void read_layers(const pugi::xml_node& parent, Vec2 offset, std::size_t groups) {
    for (const pugi::xml_node layer : parent.children()) {
      if (!is(layer, "group") && !is(layer, "objectgroup")) continue;
      const Vec2 total =
          offset + at_place(place_of(layer), [&] { return pair_in(layer, "offsetx", "offsety"); });
      if (is(layer, "objectgroup")) {
        read_objects(layer, total);
        continue;
      }
      if (groups == max_nesting) refuse_nesting(place_of(layer));
      read_layers(layer, total, groups + 1);
    }
  }

  void read_objects(const pugi::xml_node& layer, Vec2 offset) {
    for (const pugi::xml_node node : layer.children("object")) {
      const Place place = place_of(node);
      Object& object = document_.objects.emplace_back();
      object.place = to_text(place);
      object.name = node.attribute("name").value();
      object.category = node.attribute("class").value();
      if (object.category.empty()) object.category = node.attribute("type").value();
      object.template_path = node.attribute("template").value();
      at_place(place, [&] {
        object.id = whole_in(node, "id");
        object.position = pair_in(node, "x", "y");
        object.offset = offset;
        object.size = pair_in(node, "width", "height");
        object.rotation = number_in(node, "rotation");
        object.is_tile = whole_in(node, "gid") != 0;
        read_parts(node, object);
      });
    }
  }

  const TextFile& file_;
  Document document_;
  std::ptrdiff_t counted_ = 0;
  std::size_t line_ = 1;
};

}  // namespace

Document parse_xml(const TextFile& file) { return XmlReader(file).read(); }

}  // namespace hitgrid::io::tiled

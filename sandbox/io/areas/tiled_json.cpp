#include <fmt/format.h>

#include "base/words.hpp"
#include "io/areas/tiled.hpp"
#include "io/text/json_file.hpp"

namespace hitgrid::io::tiled {
namespace {

/// Null where it is absent.
const Json& member(const Json& object, const char* key) {
  static const Json absent;
  const auto found = object.find(key);
  return found != object.end() ? *found : absent;
}

[[noreturn]] void refuse(const char* key, const Json& value, std::string_view kind) {
  throw InputError(fmt::format("{} is {}, but must be {}", key, in_quotes(value.dump()), kind));
}

std::string as_text(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

std::string text_in(const Json& object, const char* key) {
  const Json& value = member(object, key);
  if (value.is_structured()) refuse(key, value, "text");
  return value.is_null() ? "" : as_text(value);
}

std::optional<double> number_in(const Json& object, const char* key) {
  const Json& value = member(object, key);
  if (value.is_null()) return {};
  return value.is_number() ? value.get<double>() : number_of(key, as_text(value));
}

Vec2 pair_in(const Json& object, const char* first, const char* second) {
  return {number_in(object, first).value_or(0), number_in(object, second).value_or(0)};
}

std::uint64_t whole_in(const Json& object, const char* key) {
  std::string text = text_in(object, key);
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text.empty() ? 0 : whole_of(key, text);
}

/// Null has no elements, so an absent list is an empty one.
const Json& list_in(const Json& object, const char* key) {
  const Json& value = member(object, key);
  if (!value.is_null() && !value.is_array()) refuse(key, value, "a list");
  for (const Json& element : value) {
    if (!element.is_object()) refuse(key, value, "a list of objects");
  }
  return value;
}

std::optional<Shape> shape_in(const Json& node) {
  if (!member(node, "text").is_null()) return Shape::text;
  if (member(node, "point") == true) return Shape::point;
  if (member(node, "capsule") == true) return Shape::capsule;
  if (member(node, "ellipse") == true) return Shape::ellipse;
  if (!member(node, "polyline").is_null()) return Shape::polyline;
  if (!member(node, "polygon").is_null()) return Shape::polygon;
  return {};
}

/// Before Tiled 1.2, properties were an object and not a list.
std::optional<std::string> priority_in(const Json& node) {
  const Json& properties = member(node, "properties");
  for (auto property = properties.begin(); property != properties.end(); ++property) {
    const bool listed = !properties.is_object();
    if (name_key(listed ? text_in(*property, "name") : property.key()) != "priority") continue;
    return as_text(listed ? member(*property, "value") : *property);
  }
  return {};
}

std::vector<Vec2> points_in(const Json& node) {
  std::vector<Vec2> points;
  for (const Json& point : list_in(node, "polygon")) {
    if (member(point, "x").is_null() || member(point, "y").is_null())
      refuse("a point", point, "an x and a y");
    points.push_back(pair_in(point, "x", "y"));
  }
  return points;
}

Object object_of(const Json& node, const std::string& place, Vec2 offset) {
  return at_place({place}, [&] {
    Object object{.place = place,
                  .id = whole_in(node, "id"),
                  .name = text_in(node, "name"),
                  .category = text_in(node, text_in(node, "class").empty() ? "type" : "class"),
                  .template_path = text_in(node, "template"),
                  .position = pair_in(node, "x", "y"),
                  .offset = offset,
                  .size = pair_in(node, "width", "height"),
                  .rotation = number_in(node, "rotation"),
                  .shape = shape_in(node),
                  .is_tile = whole_in(node, "gid") != 0,
                  .priority = priority_in(node)};
    if (object.shape == Shape::polygon) object.points = std::make_shared<std::vector<Vec2>>(points_in(node));
    return object;
  });
}

/// JSON keeps no lines, so a place is the way to it: "town.tmj, layers[0].objects[3]".
void read_layers(const Json& layers, const std::string& prefix, Vec2 offset, std::size_t groups,
                 Document& document) {
  for (std::size_t number = 0; number < layers.size(); ++number) {
    const Json& layer = layers[number];
    const std::string place = fmt::format("{}layers[{}]", prefix, number);
    const Json* objects = nullptr;
    const Json* children = nullptr;
    const Vec2 total = at_place({place}, [&] {
      objects = &list_in(layer, "objects");
      children = &list_in(layer, "layers");
      return offset + pair_in(layer, "offsetx", "offsety");
    });
    for (std::size_t index = 0; index < objects->size(); ++index) {
      document.objects.push_back(
          object_of((*objects)[index], fmt::format("{}.objects[{}]", place, index), total));
    }
    if (children->is_null()) continue;
    if (groups == max_nesting) refuse_nesting({place.substr(0, place.rfind(", "))});
    read_layers(*children, place + ".", total, groups + 1, document);
  }
}

}  // namespace

Document parse_json(const TextFile& file) {
  const Json root = parse_json_file(file, max_syntax_depth);
  const std::string name = to_text(Place{file.path});
  Document document{.is_template = member(root, "object").is_object()};
  if (document.is_template) {
    document.objects.push_back(object_of(member(root, "object"), name, {}));
    return document;
  }
  const Json* layers = at_place({file.path}, [&] {
    if (member(root, "layers").is_null()) throw InputError("this is not a Tiled map: it has no \"layers\"");
    document.orientation = text_in(root, "orientation");
    if (member(root, "tilewidth").is_number() && member(root, "tileheight").is_number())
      document.tile_size = pair_in(root, "tilewidth", "tileheight");
    document.next_id = whole_in(root, "nextobjectid");
    return &list_in(root, "layers");
  });
  read_layers(*layers, name + ", ", {}, 0, document);
  return document;
}

}  // namespace hitgrid::io::tiled

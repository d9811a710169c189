#include <fmt/format.h>

#include "io/text/json_file.hpp"
#include "io/tiled/syntax.hpp"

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

Fields members_of(const Json& object) {
  return Fields([&object](const char* key) {
    const Json& value = member(object, key);
    if (value.is_structured()) refuse(key, value, "text or a number");
    return value.is_null() ? "" : as_text(value);
  });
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
Properties properties_in(const Json& node) {
  Properties properties;
  const Json& all = member(node, "properties");
  for (auto property = all.begin(); property != all.end(); ++property) {
    const bool listed = !all.is_object();
    properties.emplace(name_key(listed ? as_text(member(*property, "name")) : property.key()),
                       as_text(listed ? member(*property, "value") : *property));
  }
  return properties;
}

std::vector<Vec2> points_in(const Json& node, const char* key) {
  std::vector<Vec2> points;
  for (const Json& point : list_in(node, key)) {
    const Json& x = member(point, "x");
    const Json& y = member(point, "y");
    if (x.is_null() || y.is_null()) refuse("a point", point, "an x and a y");
    points.push_back(x.is_number() && y.is_number() ? Vec2{x.get<double>(), y.get<double>()}
                                                    : members_of(point).pair("x", "y"));
  }
  return points;
}

Image image_in(const Json& node) {
  const Fields fields = members_of(node);
  return {fields.text("image"), fields.pair("imagewidth", "imageheight"), fields.text("transparentcolor")};
}

/// JSON keeps no lines, so a place is the way to it: "town.tmj, layers[0].objects[3]".
class JsonReader {
 public:
  explicit JsonReader(Parts parts) : parts_(parts) {}

  Document read(const Json& root, const std::string& name) {
    if (member(root, "object").is_object()) {
      document_.kind = Document::Kind::object_template;
      document_.objects.push_back(object_of(member(root, "object"), name, no_layer));
      if (parts_ == Parts::all && root.contains("tileset")) read_tileset(member(root, "tileset"), name);
    } else if (member(root, "layers").is_null()) {
      if (member(root, "tilewidth").is_null()) fail({name}, "this is not a Tiled map: it has no \"layers\"");
      document_.kind = Document::Kind::tileset;
      read_tileset(root, name);
    } else {
      at_place({name}, [&] { members_of(root).read_map_fields(document_, parts_); });
      read_layers(list_at(name, root, "layers"), name + ", ", no_layer, 0);
      if (parts_ == Parts::objects) return std::move(document_);
      for (const Json& tileset : list_at(name, root, "tilesets"))
        read_tileset(tileset, fmt::format("{}, tilesets[{}]", name, document_.tilesets.size()));
    }
    return std::move(document_);
  }

 private:
  static const Json& list_at(const std::string& place, const Json& node, const char* key) {
    return *at_place({place}, [&] { return &list_in(node, key); });
  }

  Object object_of(const Json& node, const std::string& place, std::size_t layer) const {
    return at_place({place}, [&] {
      Object object = members_of(node).object(place, layer);
      object.outline = shape_in(node);
      object.properties = properties_in(node);
      if (object.outline == Shape::polygon || (object.outline == Shape::polyline && parts_ == Parts::all)) {
        object.points = std::make_shared<std::vector<Vec2>>(
            points_in(node, object.outline == Shape::polygon ? "polygon" : "polyline"));
      }
      return object;
    });
  }

  void read_objects(const Json& parent, const std::string& place, std::size_t layer,
                    std::vector<Object>& objects) const {
    std::size_t index = 0;
    for (const Json& node : list_at(place, parent, "objects"))
      objects.push_back(object_of(node, fmt::format("{}.objects[{}]", place, index++), layer));
  }

  void read_layers(const Json& layers, const std::string& prefix, std::size_t group, std::size_t depth) {
    for (std::size_t number = 0; number < layers.size(); ++number) {
      const Json& node = layers[number];
      const std::string place = fmt::format("{}layers[{}]", prefix, number);
      const std::size_t layer =
          at_place({place}, [&] { return members_of(node).add_layer(document_, place, group, parts_); });
      document_.layers[layer].properties = properties_in(node);
      if (parts_ == Parts::all) at_place({place}, [&] { read_tiles(node, document_.layers[layer]); });
      read_objects(node, place, layer, document_.objects);
      const Json& children = list_at(place, node, "layers");
      if (children.is_null()) continue;
      if (depth == max_nesting) refuse_nesting({place.substr(0, place.rfind(", "))});
      read_layers(children, place + ".", layer, depth + 1);
    }
  }

  static void read_tiles(const Json& node, Layer& layer) {
    layer.compression = members_of(node).text("compression");
    const auto add_chunk = [&](const Json& source, const std::string& place) {
      Chunk& chunk = layer.chunks.emplace_back(members_of(source).chunk(place));
      const Json& data = member(source, "data");
      if (data.is_string()) {
        layer.encoding = "base64";
        chunk.text = data.get<std::string>();
        return;
      }
      chunk.gids.reserve(data.size());
      for (const Json& gid : data)
        chunk.gids.push_back(gid.is_number_unsigned() && gid.get<std::uint64_t>() <= UINT32_MAX
                                 ? gid.get<std::uint32_t>()
                                 : gid_of(gid.dump()));
    };
    for (const Json& chunk : list_in(node, "chunks"))
      add_chunk(chunk, fmt::format("{}.chunks[{}]", layer.place, layer.chunks.size()));
    if (node.contains("data")) add_chunk(node, layer.place);
  }

  /// Before Tiled 1.2, the tiles were an object with their ids as its keys.
  void read_tileset(const Json& node, const std::string& place) {
    Tileset& tileset = document_.tilesets.emplace_back();
    at_place({place}, [&] {
      tileset = members_of(node).tileset();
      tileset.offset = members_of(member(node, "tileoffset")).pair("x", "y");
      tileset.image = image_in(node);
    });
    const Json& tiles = member(node, "tiles");
    for (auto entry = tiles.begin(); entry != tiles.end(); ++entry) {
      const std::string key = tiles.is_object() ? entry.key() : as_text(member(*entry, "id"));
      const std::string own = fmt::format("{}, tile {}", place, key);
      Tile& tile = at_place({own}, [&]() -> Tile& {
        return tileset.tiles[gid_of(key)] = {image_in(*entry), members_of(*entry).image_part()};
      });
      read_objects(member(*entry, "objectgroup"), own, no_layer, tile.collision);
    }
  }

  Parts parts_;
  Document document_;
};

}  // namespace

Document parse_json(const TextFile& file, Parts parts) {
  return JsonReader(parts).read(parse_json_file(file, max_syntax_depth), to_text(Place{file.path}));
}

}  // namespace hitgrid::io::tiled

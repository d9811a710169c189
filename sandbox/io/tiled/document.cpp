#include "io/tiled/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/platform.hpp"
#include "io/tables/json_table.hpp"
#include "io/tiled/syntax.hpp"

namespace hitgrid::io::tiled {
namespace {

namespace fs = std::filesystem;

Document parse(const TextFile& file, Parts parts) {
  return syntax_of(file) == Syntax::json ? parse_json(file, parts) : parse_xml(file, parts);
}

/// As Tiled does it: an empty name overrides nothing, and a size counts only with both sides above 0.
/// The position is always the instance's own.
void inherit(Object& object, const Object& base) {
  if (object.name.empty()) object.name = base.name;
  if (object.category.empty()) object.category = base.category;
  if (!(object.size.x > 0 && object.size.y > 0)) object.size = base.size;
  if (!object.rotation) object.rotation = base.rotation;
  object.properties.insert(base.properties.begin(), base.properties.end());
  if (object.gid == 0) {
    object.gid = base.gid;
    object.tileset_path = base.tileset_path;
  }
  if (!object.outline) {
    object.outline = base.outline;
    object.points = base.points;
  }
}

/// Throws unless it is a regular file, since a pipe or a device could be read for ever.
fs::path real_file(const std::string& path, std::string_view what) {
  std::error_code error;
  fs::path real = platform::real_path(path, error);
  if (error) throw InputError(fmt::format("cannot find the {} {}: {}", what, path, error.message()));
  if (!fs::is_regular_file(real, error)) throw InputError(fmt::format("the {} {} is not a file", what, path));
  return real;
}

/// Reads each template once, however many objects use it.
class Templates {
 public:
  Templates(Parts parts, std::string_view encoding) : parts_(parts), encoding_(encoding) {}

  /// `owner` is the file in which the object stands.
  void apply(Object& object, const std::string& owner) {
    if (object.template_path.empty()) return;
    const std::string path = path_beside(owner, object.template_path);
    auto found = loaded_.find(path);
    if (found == loaded_.end()) {
      // Only the map's own object adds its place: a long chain would repeat itself 200 times.
      Object base = open_.empty() ? at_place({object.place}, [&] { return load(path); }) : load(path);
      found = loaded_.emplace(path, std::move(base)).first;
    }
    inherit(object, found->second);
  }

  void apply(Tileset& tileset, const std::string& owner) {
    for (auto& [id, tile] : tileset.tiles) {
      for (Object& object : tile.collision) apply(object, owner);
    }
  }

 private:
  Object load(const std::string& path) {
    const fs::path real = real_file(path, "template");
    if (std::ranges::find(open_, real) != open_.end()) {
      throw InputError("the template " + path + " includes itself");
    }
    if (open_.size() == max_nesting) refuse_nesting({path});
    Document document = parse(decode_text(path, read_bytes(real.string()), encoding_), parts_);
    if (document.kind != Document::Kind::object_template || document.objects.empty())
      fail({path}, "this is not a template of an object");
    Object& object = document.objects.front();
    if (!document.tilesets.empty() && (object.gid & tile_id_bits) >= document.tilesets[0].first_gid) {
      object.gid -= static_cast<std::uint32_t>(document.tilesets[0].first_gid - 1);
      object.tileset_path = path_beside(path, document.tilesets[0].source);
    }
    open_.push_back(real);
    apply(object, path);
    open_.pop_back();
    return std::move(object);
  }

  Parts parts_;
  std::string_view encoding_;
  std::map<std::string, Object> loaded_;
  std::vector<fs::path> open_;
};

}  // namespace

Syntax syntax_of(const TextFile& file) {
  if (is_surely_json_table(file)) return Syntax::neither;
  const std::size_t first = file.text.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && file.text[first] == '<') return Syntax::xml;
  if (first != std::string::npos && file.text[first] == '{') return Syntax::json;
  const std::string extension = name_key(fs::path(unpacked_name(file.path)).extension().string());
  if (extension.ends_with("tmx")) return Syntax::xml;
  return extension.ends_with("tmj") || extension.ends_with("json") ? Syntax::json : Syntax::neither;
}

std::string path_beside(const std::string& owner, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return (fs::path(owner).parent_path() / name).string();
}

Document read_map(const TextFile& file, Parts parts, std::string_view encoding) {
  Document map = parse(file, parts);
  if (map.kind == Document::Kind::object_template)
    fail({file.path}, "this is a template; open a map that uses it");
  if (map.kind == Document::Kind::tileset) fail({file.path}, "this is not a Tiled map but a tileset");
  Templates templates(parts, encoding);
  for (Tileset& tileset : map.tilesets) templates.apply(tileset, file.path);
  map.next_id = std::max<std::uint64_t>(map.next_id, 1);
  for (const Object& object : map.objects) map.next_id = std::max(map.next_id, object.id + 1);
  for (Object& object : map.objects) {
    templates.apply(object, file.path);
    // Maps from before Tiled 0.11 have no ids, and Tiled numbers them in order as it loads them.
    if (object.id == 0) object.id = map.next_id++;
  }
  return map;
}

Tileset read_tileset(const std::string& path, std::string_view encoding) {
  Document document =
      parse(decode_text(path, read_bytes(real_file(path, "tileset").string()), encoding), Parts::all);
  if (document.kind != Document::Kind::tileset) fail({path}, "this is not a tileset");
  Templates(Parts::all, encoding).apply(document.tilesets.front(), path);
  return std::move(document.tilesets.front());
}

}  // namespace hitgrid::io::tiled

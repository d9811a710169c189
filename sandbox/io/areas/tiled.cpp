#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <map>
#include <set>
#include <utility>

#include "base/words.hpp"
#include "io/areas/tiled.hpp"
#include "io/text/numbers.hpp"

namespace hitgrid::io::tiled {
namespace {

namespace fs = std::filesystem;

Document parse(const TextFile& file) {
  return syntax_of(file) == Syntax::json ? parse_json(file) : parse_xml(file);
}

/// As Tiled does it: an empty name overrides nothing, and a size counts only with both sides above 0.
/// The position is always the instance's own.
void inherit(Object& object, const Object& base) {
  if (object.name.empty()) object.name = base.name;
  if (object.category.empty()) object.category = base.category;
  if (!(object.size.x > 0 && object.size.y > 0)) object.size = base.size;
  if (!object.rotation) object.rotation = base.rotation;
  if (!object.priority) object.priority = base.priority;
  object.is_tile = object.is_tile || base.is_tile;
  if (!object.shape) {
    object.shape = base.shape;
    object.points = base.points;
  }
}

/// Reads each template once, however many objects use it.
class Templates {
 public:
  explicit Templates(std::string_view encoding) : encoding_(encoding) {}

  /// `owner` is the file in which the object stands.
  void apply(Object& object, const std::string& owner) {
    if (object.template_path.empty()) return;
    std::ranges::replace(object.template_path, '\\', '/');
    const std::string path = (fs::path(owner).parent_path() / object.template_path).string();
    auto found = loaded_.find(path);
    if (found == loaded_.end()) {
      // Only the map's own object adds its place: a long chain would repeat itself 200 times.
      Object base = open_.empty() ? at_place({object.place}, [&] { return load(path); }) : load(path);
      found = loaded_.emplace(path, std::move(base)).first;
    }
    inherit(object, found->second);
  }

 private:
  Object load(const std::string& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error) throw InputError(fmt::format("cannot find the template {}: {}", path, error.message()));
    if (!fs::is_regular_file(real, error)) throw InputError("the template " + path + " is not a file");
    if (std::ranges::find(open_, real) != open_.end()) {
      throw InputError("the template " + path + " includes itself");
    }
    if (open_.size() == max_nesting) refuse_nesting({path});
    Document document = parse(decode_text(path, read_bytes(real.string()), encoding_));
    if (!document.is_template || document.objects.empty())
      fail({path}, "this is not a template of an object");
    open_.push_back(real);
    apply(document.objects.front(), path);
    open_.pop_back();
    return std::move(document.objects.front());
  }

  std::string_view encoding_;
  std::map<std::string, Object> loaded_;
  std::vector<fs::path> open_;
};

Shape shape_of(const Object& object) {
  return object.is_tile ? Shape::tile : object.shape.value_or(Shape::rectangle);
}

bool is_area(const Object& object) { return shape_of(object) <= Shape::polygon; }

/// Maps from before Tiled 0.11 have no ids, and Tiled numbers them in order as it loads them. Merged or
/// generated maps repeat ids, which Tiled lets pass.
void number_objects(Document& map, Notices& notices) {
  std::uint64_t next = std::max<std::uint64_t>(map.next_id, 1);
  for (const Object& object : map.objects) next = std::max(next, object.id + 1);
  for (Object& object : map.objects) {
    if (object.id == 0) object.id = next++;
  }
  std::set<std::uint64_t> seen;
  std::size_t repeats = 0;
  for (Object& object : map.objects) {
    if (!is_area(object) || seen.insert(object.id).second) continue;
    while (next == 0 || !seen.insert(next).second) ++next;
    if (repeats++ == 0)
      notices.push_back(fmt::format("{}: the id {} was used before, so this object gets the id {}",
                                    object.place, object.id, next));
    object.id = next++;
  }
  if (repeats > 1) notices.back() += fmt::format("; {} more repeated ids follow it", repeats - 1);
}

/// From the file's coordinates to Tiled's screen and back, apart from a shift. Only an isometric map has two:
/// there both axes count `tile_size.y` to a tile, and run down to the right and to the left.
class Projection {
 public:
  explicit Projection(const Document& map) {
    if (map.orientation == "isometric" && map.tile_size.x > 0 && map.tile_size.y > 0)
      stretch_ = map.tile_size.x / map.tile_size.y;
  }

  Vec2 from_screen(Vec2 v) const {
    return stretch_ == 0 ? v : Vec2{v.y + v.x / stretch_, v.y - v.x / stretch_};
  }
  /// Whether that rotation on the screen is more than a rotation in the file.
  bool shears(double rotation) const {
    return stretch_ != 0 && stretch_ != 1 && std::fmod(rotation, 180.0) != 0;
  }
  Vec2 turned(Vec2 v, double rotation) const {
    const Vec2 forward = direction_of(rotation);
    const auto turn = [&](Vec2 local) { return forward * local.x + left_of(forward) * local.y; };
    return shears(rotation) ? from_screen(turn({(v.x - v.y) * stretch_ / 2, (v.x + v.y) / 2})) : turn(v);
  }

 private:
  double stretch_ = 0;
};

/// The ellipse of the points centre + u cos t + v sin t. Its squared radius is
/// const + (u.u - v.v) / 2 cos 2t + u.v sin 2t, so the long axis is at tan 2t = 2 u.v / (u.u - v.v).
OutlineFrame ellipse_through(Vec2 centre, Vec2 u, Vec2 v) {
  const double t = std::atan2(2 * dot(u, v), dot(u, u) - dot(v, v)) / 2;
  const Vec2 long_axis = u * std::cos(t) + v * std::sin(t);
  return {centre, {length(long_axis), length(v * std::cos(t) - u * std::sin(t))}, facing_of(long_axis)};
}

/// Everything turns about the object's position, from +x towards +y: clockwise on Tiled's screen.
Area area_of(const Object& object, const std::string& map, const Projection& projection) {
  constexpr int points_of_sheared_capsule = 256;
  Area area{.id = object.id, .name = object.name, .map = map, .category = object.category};
  const double rotation = object.rotation.value_or(0);
  const Vec2 origin = projection.from_screen(object.offset) + object.position;
  const Shape shape = shape_of(object);
  const Vec2 half = object.size * 0.5;
  if (shape == Shape::rectangle) {
    area.vertices = {{}, {object.size.x, 0}, object.size, {0, object.size.y}};
  } else if (shape == Shape::polygon) {
    area.vertices = object.points->empty() ? std::vector<Vec2>(1) : *object.points;
  } else {
    area.kind = shape == Shape::ellipse ? OutlineKind::ellipse : OutlineKind::capsule;
    area.frame = {origin + projection.turned(half, rotation), {std::abs(half.x), std::abs(half.y)}, rotation};
  }
  if (shape == Shape::ellipse && projection.shears(rotation)) {
    area.frame = ellipse_through(area.frame.centre, projection.turned({half.x, 0}, rotation),
                                 projection.turned({0, half.y}, rotation));
  } else if (shape == Shape::capsule && projection.shears(rotation)) {
    area.frame = {half, area.frame.half_size, 0};
    area.vertices = outline_points(area, points_of_sheared_capsule);
    area.kind = OutlineKind::polygon;
    area.frame = {};
  }
  for (Vec2& vertex : area.vertices) vertex = origin + projection.turned(vertex, rotation);
  at_place({object.place}, [&] { validate(area); });
  return area;
}

void note_skipped(const Document& map, const std::string& path, Notices& notices) {
  constexpr std::array<std::pair<Shape, std::string_view>, 4> kinds{{{Shape::point, "point"},
                                                                     {Shape::polyline, "polyline"},
                                                                     {Shape::text, "text"},
                                                                     {Shape::tile, "tile object"}}};
  std::vector<std::string> parts;
  std::ptrdiff_t total = 0;
  for (const auto& [shape, name] : kinds) {
    const auto count = std::ranges::count(map.objects, shape, shape_of);
    if (count > 0) parts.push_back(fmt::format("{} {}{}", count, name, count == 1 ? "" : "s"));
    total += count;
  }
  if (total == 0) return;
  const std::vector<std::string_view> views(parts.begin(), parts.end());
  notices.push_back(fmt::format("{}: {} {}: {}", to_text(Place{path}), total,
                                total == 1 ? "object is not an area" : "objects are not areas",
                                listed(views)));
}

}  // namespace

Syntax syntax_of(const TextFile& file) {
  const std::size_t first = file.text.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && file.text[first] == '<') return Syntax::xml;
  if (first != std::string::npos && file.text[first] == '{') return Syntax::json;
  const std::string extension = name_key(fs::path(file.path).extension().string());
  if (extension.ends_with("tmx")) return Syntax::xml;
  return extension.ends_with("tmj") || extension.ends_with("json") ? Syntax::json : Syntax::neither;
}

double number_of(std::string_view what, std::string_view text) {
  if (const auto value = clean_number(trimmed(text))) return *value;
  throw InputError(fmt::format("{} is {}, but must be a finite number", what, in_quotes(text)));
}

std::uint64_t whole_of(std::string_view what, std::string_view text) {
  if (const auto id = clean_id(trimmed(text))) return id->value;
  throw InputError(fmt::format("{} is {}, but must be a whole number from 0", what, in_quotes(text)));
}

std::vector<Area> read_map(const TextFile& file, std::string_view encoding, Notices& notices) {
  Document map = parse(file);
  if (map.is_template) fail({file.path}, "this is a template; open a map that uses it");
  Templates templates(encoding);
  std::size_t vertices = 0;
  for (Object& object : map.objects) {
    templates.apply(object, file.path);
    if (is_area(object)) vertices += shape_of(object) == Shape::polygon ? object.points->size() : 4;
  }
  at_place({file.path}, [&] { check_count("the number of area vertices", vertices); });
  number_objects(map, notices);

  const std::string name = file.path == "-" ? "" : fs::path(file.path).stem().string();
  std::vector<Area> areas;
  bool warned = false;
  for (const Object& object : map.objects) {
    if (!is_area(object)) continue;
    areas.push_back(area_of(object, name, Projection(map)));
    if (!object.priority) continue;
    const auto priority = clean_number(trimmed(*object.priority));
    areas.back().priority = priority.value_or(0);
    if (!priority && !std::exchange(warned, true)) {
      notices.push_back(fmt::format("{}: the priority {} is not a number; all such count as 0", object.place,
                                    in_quotes(*object.priority)));
    }
  }
  note_skipped(map, file.path, notices);
  if (areas.empty()) {
    notices.push_back(
        to_text(Place{file.path}) +
        ": the map yields no areas; they are its rectangle, ellipse, capsule and polygon objects");
  }
  if (!map.orientation.empty() && map.orientation != "orthogonal") {
    notices.push_back(fmt::format("{}: the orientation is {}; areas keep the file's unprojected coordinates",
                                  to_text(Place{file.path}), in_quotes(map.orientation)));
  }
  return areas;
}

}  // namespace hitgrid::io::tiled

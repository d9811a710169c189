#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/geometry/checks.hpp>
#include <set>
#include <utility>

#include "base/words.hpp"
#include "io/areas/tiled.hpp"
#include "io/tables/heights.hpp"
#include "io/text/numbers.hpp"
#include "io/tiled/projection.hpp"

namespace hitgrid::io::tiled {
namespace {

bool is_area(const Object& object) { return object.shape() <= Shape::polygon; }

/// Merged or generated maps repeat ids, which Tiled lets pass.
void renumber_repeats(Document& map, Notices& notices) {
  std::uint64_t next = map.next_id;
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

/// The ellipse of the points centre + u cos t + v sin t. Its squared radius is
/// const + (u.u - v.v) / 2 cos 2t + u.v sin 2t, so the long axis is at tan 2t = 2 u.v / (u.u - v.v).
OutlineFrame ellipse_through(Vec2 centre, Vec2 u, Vec2 v) {
  const double t = std::atan2(2 * dot(u, v), dot(u, u) - dot(v, v)) / 2;
  const Vec2 long_axis = u * std::cos(t) + v * std::sin(t);
  return {centre, {length(long_axis), length(v * std::cos(t) - u * std::sin(t))}, facing_of(long_axis)};
}

Area area_of(const Object& object, const std::string& map, const Projection& projection) {
  constexpr int points_of_sheared_capsule = 256;
  Area area{.id = object.id, .name = object.name, .map = map, .category = object.category};
  const double rotation = object.rotation.value_or(0);
  const Transform placed = projection.of(object);
  const Shape shape = object.shape();
  const Vec2 half = object.size * 0.5;
  if (shape == Shape::rectangle) {
    area.vertices = {{}, {object.size.x, 0}, object.size, {0, object.size.y}};
  } else if (shape == Shape::polygon) {
    area.vertices = object.points->empty() ? std::vector<Vec2>(1) : *object.points;
  } else {
    area.kind = shape == Shape::ellipse ? OutlineKind::ellipse : OutlineKind::capsule;
    area.frame = {placed(half), {std::abs(half.x), std::abs(half.y)}, rotation};
  }
  if (shape == Shape::ellipse && projection.shears(rotation)) {
    area.frame = ellipse_through(area.frame.centre, placed.x * half.x, placed.y * half.y);
  } else if (shape == Shape::capsule && projection.shears(rotation)) {
    area.frame = {half, area.frame.half_size, 0};
    area.vertices = outline_points(area, points_of_sheared_capsule);
    area.kind = OutlineKind::polygon;
    area.frame = {};
  }
  for (Vec2& vertex : area.vertices) vertex = placed(vertex);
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
    const auto count = std::ranges::count(map.objects, shape, &Object::shape);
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

AreaFile read_areas(const TextFile& file, std::string_view encoding, Notices& notices) {
  Document map = read_map(file, Parts::objects, encoding);
  std::size_t vertices = 0;
  for (const Object& object : map.objects) {
    if (is_area(object)) vertices += object.shape() == Shape::polygon ? object.points->size() : 4;
  }
  at_place({file.path}, [&] { check_count("the number of area vertices", vertices); });
  renumber_repeats(map, notices);

  const std::string name = file.path == "-" ? "" : std::filesystem::path(file.path).stem().string();
  const Projection projection(map);
  AreaFile result{.from_tiled = true};
  std::vector<Area>& areas = result.areas;
  bool warned = false;
  for (const Object& object : map.objects) {
    if (!is_area(object)) continue;
    areas.push_back(area_of(object, name, projection));
    result.read_heights(areas.back(), notices, [&] {
      return at_place({object.place}, [&] { return z_range_of(object.properties); });
    });
    const auto stated = object.properties.find("priority");
    if (stated == object.properties.end()) continue;
    const auto priority = clean_number(trimmed(stated->second));
    areas.back().priority = priority.value_or(0);
    if (!priority && !std::exchange(warned, true)) {
      notices.push_back(fmt::format("{}: the priority {} is not a number; all such count as 0", object.place,
                                    in_quotes(stated->second)));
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
  return result;
}

}  // namespace hitgrid::io::tiled

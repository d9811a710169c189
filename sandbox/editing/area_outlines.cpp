#include "editing/area_outlines.hpp"

#include <algorithm>
#include <hitgrid/geometry/limits.hpp>
#include <span>
#include <tuple>

namespace hitgrid::sandbox {
namespace {

// Twice the area, and positive when the outline runs anticlockwise.
double signed_area(std::span<const Vec2> loop) {
  double sum = 0;
  for (std::size_t end = 2; end < loop.size(); ++end)
    sum += cross(loop[end - 1] - loop[0], loop[end] - loop[0]);
  return sum;
}

// Touching is not crossing.
bool crosses_outline(Vec2 from, Vec2 to, std::span<const Vec2> loop) {
  const auto parted_by = [](Vec2 a, Vec2 b, Vec2 p, Vec2 q) {
    return cross(b - a, p - a) * cross(b - a, q - a) < 0;
  };
  for (std::size_t index = 0; index < loop.size(); ++index) {
    const Vec2 start = loop[index];
    const Vec2 end = loop[(index + 1) % loop.size()];
    if (parted_by(from, to, start, end) && parted_by(start, end, from, to)) return true;
  }
  return false;
}

void check_hole(const Area& area, const Area& hole) {
  const std::vector<Vec2>& corners = hole.vertices;
  if (corners.size() < 3 || surface_of(hole) == 0) throw InputError("a hole must enclose some ground");
  bool inside = std::ranges::none_of(area.vertices, [&](Vec2 vertex) { return holds(hole, vertex); });
  for (std::size_t index = 0; inside && index < corners.size(); ++index) {
    inside = holds(area, corners[index]) &&
             !crosses_outline(corners[index], corners[(index + 1) % corners.size()], area.vertices);
  }
  if (!inside) throw InputError("a hole must lie inside its area, clear of other holes and their cuts");
}

// The shortest that crosses nothing, as a vertex of each. The end of an older cut comes last, because the
// outline passes it twice, and joining the wrong pass would make it cross itself.
std::pair<std::size_t, std::size_t> find_cut(const std::vector<Vec2>& outline,
                                             const std::vector<Vec2>& hole) {
  std::vector<std::pair<double, double>> places;
  places.reserve(outline.size());
  for (const Vec2 vertex : outline) places.emplace_back(vertex.x, vertex.y);
  std::ranges::sort(places);
  std::vector<std::tuple<bool, double, std::size_t, std::size_t>> cuts;
  for (std::size_t outer = 0; outer < outline.size(); ++outer) {
    const bool repeated =
        std::ranges::equal_range(places, std::pair(outline[outer].x, outline[outer].y)).size() > 1;
    for (std::size_t inner = 0; inner < hole.size(); ++inner)
      cuts.emplace_back(repeated, distance(outline[outer], hole[inner]), outer, inner);
  }
  std::ranges::sort(cuts);
  for (const auto& [repeated, size, outer, inner] : cuts) {
    if (!crosses_outline(outline[outer], hole[inner], outline) &&
        !crosses_outline(outline[outer], hole[inner], hole))
      return {outer, inner};
  }
  throw InputError("the hole cannot be joined to the outline");
}

}  // namespace

Area box_area(Vec2 corner, Vec2 opposite) {
  Box box{corner, corner};
  box.include(opposite);
  return {.vertices = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

Area circle_area(Vec2 centre, double radius) {
  return {.kind = OutlineKind::ellipse, .frame = {centre, {radius, radius}}};
}

void cut_hole(Area& area, std::vector<Vec2> corners) {
  Area cut = area;
  cut.vertices = outline_points(area);
  cut.kind = OutlineKind::polygon;
  cut.frame = {};
  check_hole(cut, {.vertices = corners});
  if ((signed_area(corners) > 0) == (signed_area(cut.vertices) > 0)) std::ranges::reverse(corners);
  const auto [outer, inner] = find_cut(cut.vertices, corners);
  std::ranges::rotate(corners, corners.begin() + static_cast<std::ptrdiff_t>(inner));
  corners.insert(corners.end(), {corners.front(), cut.vertices[outer]});
  cut.vertices.insert(cut.vertices.begin() + static_cast<std::ptrdiff_t>(outer + 1), corners.begin(),
                      corners.end());
  area = std::move(cut);
}

void move_vertex(Area& area, std::size_t index, Vec2 to) {
  if (index >= area.vertices.size()) return;
  const Vec2 from = area.vertices[index];
  std::ranges::replace(area.vertices, from, to);
}

}  // namespace hitgrid::sandbox

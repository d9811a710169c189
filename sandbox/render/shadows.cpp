#include "render/shadows.hpp"

#include <algorithm>
#include <hitgrid/hits/reason.hpp>

namespace hitgrid::sandbox {
namespace {

// Cutting outlines takes the square of their sides, so past this only the inside is drawn.
constexpr std::size_t most_outlined_sides = 1500;

using Region = std::vector<Loop>;

// Sutherland and Hodgman's clipping, by a triangle whose corners turn left.
Loop clip_to_triangle(Loop loop, const std::array<Vec2, 3>& triangle) {
  Loop kept;
  for (std::size_t side = 0; side < 3 && !loop.empty(); ++side) {
    const auto depth = [&](Vec2 point) {
      return cross(triangle[(side + 1) % 3] - triangle[side], point - triangle[side]);
    };
    kept.clear();
    Vec2 from = loop.back();
    for (const Vec2 to : loop) {
      const double before = depth(from);
      const double after = depth(to);
      if ((before >= 0) != (after >= 0)) kept.push_back(from + (to - from) * (before / (before - after)));
      if (after >= 0) kept.push_back(to);
      from = to;
    }
    loop.swap(kept);
  }
  return loop;
}

std::vector<Region> cut_by_sight(const std::vector<Region>& pieces, Vec2 eye, const Loop& visible) {
  std::vector<Region> cut;
  for (std::size_t side = 0; side < visible.size(); ++side) {
    const std::array triangle{eye, visible[side], visible[(side + 1) % visible.size()]};
    if (cross(triangle[1] - eye, triangle[2] - eye) <= 0) continue;
    for (const Region& piece : pieces) {
      Region part;
      for (const Loop& loop : piece) {
        if (Loop clipped = clip_to_triangle(loop, triangle); clipped.size() > 2)
          part.push_back(std::move(clipped));
      }
      if (!part.empty()) cut.push_back(std::move(part));
    }
  }
  return cut;
}

// Keeps of each segment the parts inside the region. Along the segment's whole line, every other gap between
// crossings is inside.
void keep_inside(std::vector<Vec2>& segments, const Region& region) {
  std::vector<Vec2> kept;
  std::vector<double> shares;
  for (std::size_t first = 0; first + 1 < segments.size(); first += 2) {
    const Vec2 start = segments[first];
    const Vec2 along = segments[first + 1] - start;
    shares.clear();
    for (const Loop& loop : region) {
      for (std::size_t corner = 0; corner < loop.size(); ++corner) {
        const Vec2 from = loop[corner] - start;
        const Vec2 to = loop[corner + 1 < loop.size() ? corner + 1 : 0] - start;
        const double before = cross(along, from);
        const double after = cross(along, to);
        if ((before > 0) == (after > 0)) continue;
        shares.push_back(dot(from + (to - from) * (before / (before - after)), along) / dot(along, along));
      }
    }
    std::ranges::sort(shares);
    for (std::size_t enter = 0; enter + 1 < shares.size(); enter += 2) {
      const double low = std::max(shares[enter], 0.0);
      const double high = std::min(shares[enter + 1], 1.0);
      if (low < high) kept.insert(kept.end(), {start + along * low, start + along * high});
    }
  }
  segments.swap(kept);
}

std::vector<Vec2> common_outline(const std::vector<Region>& regions) {
  std::vector<Vec2> outline;
  for (const Region& region : regions) {
    std::vector<Vec2> sides;
    for (const Loop& loop : region) {
      for (std::size_t corner = 0; corner < loop.size(); ++corner)
        sides.insert(sides.end(), {loop[corner], loop[(corner + 1) % loop.size()]});
    }
    if (sides.size() > 2 * most_outlined_sides) return {};
    for (const Region& other : regions) {
      if (&other != &region) keep_inside(sides, other);
    }
    outline.insert(outline.end(), sides.begin(), sides.end());
  }
  return outline;
}

}  // namespace

std::optional<LitGround> lit_ground(const Cast& cast, std::span<const Loop> ground, const Walls& walls) {
  const LineOptions line{.elevation = cast.elevation};
  if (cast.sight == Sight::path && !walls.in_sight(cast.position, landing_point(cast), line))
    return LitGround{};
  std::vector<Region> regions{{ground.begin(), ground.end()}};
  std::vector<Region> pieces = regions;
  for (const Vec2 eye : Eyes(cast)) {
    Box around{eye, eye};
    for (const Loop& loop : ground) {
      for (const Vec2 corner : loop) around.include(corner);
    }
    if (walls.edges_in(around, line).empty() && walls.solid_at(eye, line) == no_wall) continue;
    const double reach =
        std::max({eye.x - around.min.x, eye.y - around.min.y, around.max.x - eye.x, around.max.y - eye.y});
    // A little further than the ground, so that the two outlines never coincide.
    regions.push_back({walls.visible_region(eye, 1.01 * reach + tolerance, line)});
    pieces = cut_by_sight(pieces, eye, regions.back().front());
  }
  if (regions.size() == 1) return std::nullopt;
  LitGround lit{.triangles = {}, .outline = common_outline(regions)};
  for (const Region& piece : pieces) {
    const std::vector<Vec2> corners = triangulate(piece);
    lit.triangles.insert(lit.triangles.end(), corners.begin(), corners.end());
  }
  return lit;
}

}  // namespace hitgrid::sandbox

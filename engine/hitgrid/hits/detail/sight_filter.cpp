#include <hitgrid/hits/detail/shadow_kernels.hpp>
#include <hitgrid/hits/detail/sight_filter.hpp>
#include <hitgrid/hits/detail/tasks.hpp>
#include <hitgrid/walls/detail/sight.hpp>

namespace hitgrid::detail {
namespace {

double taxicab_length(Vec2 vector) { return std::abs(vector.x) + std::abs(vector.y); }

// The edge is given from the eye. Fails if the eye stands on it, or if there are too many.
//
// A line from the eye that passes within 1e-6 of the corner A has |cross(A, offset)| <= 1e-6 * reach. A hit
// within 1e-6 of the edge has |cross(B - A, offset - A)| <= 1e-6 * |B - A|. Each function is divided by twice
// that, plus its rounding, so that both cases fall between -1 and 1.
bool add_shadow(Edge edge, const HitExtent& extent, Shadows& shadows) {
  if (shadows.count == Shadows::most) return false;
  double moment = cross(edge.from, edge.to - edge.from);
  if (moment < 0) {
    std::swap(edge.from, edge.to);
    moment = -moment;
  }
  const Vec2 run = edge.to - edge.from;
  // An edge that points at the eye has no behind, and leaves all hits on its line unsure. A line that touches
  // its nearer corner may pass the farther one by as many times more as that is farther.
  const bool end_on = moment <= safe_distance * taxicab_length(run);
  if (end_on && edge.squared_distance({}) <= 4 * safe_distance * safe_distance) return false;
  const auto ray = [&](Vec2 corner, Vec2 other) {
    const double spread = end_on ? std::max(2 * taxicab_length(corner) / taxicab_length(other), 1.0) : 1;
    return left_of(corner) *
           (1 / (extent.error * taxicab_length(corner) + safe_distance * spread * extent.reach));
  };
  const Vec2 right = ray(edge.from, edge.to);
  const Vec2 left = ray(edge.to, edge.from) * -1;
  const double scale = end_on ? 0 : 1 / (taxicab_length(run) * (extent.error + safe_distance));
  const std::size_t place = shadows.count++;
  shadows.right_x[place] = static_cast<float>(right.x);
  shadows.right_y[place] = static_cast<float>(right.y);
  shadows.left_x[place] = static_cast<float>(left.x);
  shadows.left_y[place] = static_cast<float>(left.y);
  shadows.behind_x[place] = static_cast<float>(run.y * scale);
  shadows.behind_y[place] = static_cast<float>(-run.x * scale);
  shadows.behind[place] = static_cast<float>(-moment * scale);
  return true;
}

// False if shadows cannot answer: there are too many, or the eye stands on an edge or in a solid tile.
bool find_shadows(const Viewpoint& view, const HitExtent& extent, Shadows& shadows) {
  const WallSet& walls = WallSet::of(view.walls);
  const Box box{view.eye + extent.box.min, view.eye + extent.box.max};
  const auto add_edge = [&](const Edge& edge) {
    return add_shadow({edge.from - view.eye, edge.to - view.eye}, extent, shadows);
  };
  const auto add_grid = [&](WallId /*wall*/, const TileGrid& grid) {
    return add_face_shadows(grid, view.eye, extent, shadows) ||
           (!grid.solid(grid.tile_at(view.eye)) && for_each_face(grid, box, view.eye, add_edge));
  };
  return walls.for_each_segment([&](const Box& bounds) { return bounds.overlaps(box); }, view.options,
                                [&](WallId /*wall*/, const Edge& edge) { return add_edge(edge); }) &&
         walls.for_each_grid(box, view.options, add_grid);
}

// Writes those in sight to `seen`, which may be where `slots` starts or before, and returns their end.
Slot* copy_in_sight(const Viewpoint& view, const AgentStore& agents, std::span<const Slot> slots,
                    const EyeOffsets& offsets, Slot* seen) {
  const WallSet& walls = WallSet::of(view.walls);
  const bool has_shadows = (view.options.lines == TileLine::exact || !walls.has_grids()) &&
                           (!walls.has_polygons() || walls.polygon_at(view.eye, view.options) == no_wall);
  Shadows shadows;
  std::array<Slot, EyeOffsets::most + max_lanes> unsure;
  if (has_shadows && find_shadows(view, HitExtent(offsets), shadows)) {
    if (shadows.count == 0 && seen == slots.data()) return seen + slots.size();
    const SortedBySight sorted = sort_by_sight(slots, offsets, shadows, {seen, unsure.data()});
    seen = sorted.seen;
    slots = {unsure.data(), sorted.unsure};
  }
  for (const Slot slot : slots) {
    if (!is_blocked(walls, {view.eye, agents.position(slot)}, view.options)) *seen++ = slot;
  }
  return seen;
}

}  // namespace

void keep_in_sight(const Viewpoint& view, const AgentStore& agents, HitBuffer& hits, std::size_t first) {
  hits.room(max_lanes);
  const std::span<Slot> all = hits.from(first);
  Slot* seen = all.data();
  EyeOffsets offsets;
  for_each_block({0, all.size()}, EyeOffsets::most, [&](Range block) {
    const std::span<const Slot> some = all.subspan(block.begin, block.size());
    find_eye_offsets(agents, some, view.eye, offsets);
    seen = copy_in_sight(view, agents, some, offsets, seen);
  });
  hits.keep_until(seen);
}

void keep_in_sight(const Viewpoint& view, const AgentStore& agents, const EyeOffsets& offsets,
                   HitBuffer& hits, std::size_t first) {
  if (hits.size() == first) return;
  hits.room(max_lanes);
  hits.keep_until(copy_in_sight(view, agents, hits.from(first), offsets, hits.from(first).data()));
}

}  // namespace hitgrid::detail

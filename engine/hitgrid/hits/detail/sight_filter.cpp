#include <hitgrid/hits/detail/shadow_kernels.hpp>
#include <hitgrid/hits/detail/sight_filter.hpp>
#include <hitgrid/hits/detail/tasks.hpp>
#include <hitgrid/walls/detail/sight.hpp>

namespace hitgrid::detail {
namespace {

// Four times what floats can lose of a linear function a x + b y + c, as a share of (|a| + |b|) times the
// reach: one rounding each for the offset, the coefficient, the product and the sum is 4 * 2^-24.
constexpr double float_error = 0x1p-20;

double taxicab_length(Vec2 vector) { return std::abs(vector.x) + std::abs(vector.y); }

// The edge is given from the eye, and no hit is farther away than `reach`.
//
// A line from the eye that passes within 1e-6 of the corner A has |cross(A, offset)| <= 1e-6 * reach. A hit
// within 1e-6 of the edge has |cross(B - A, offset - A)| <= 1e-6 * |B - A|. Each function is divided by twice
// that, plus its rounding, so that both cases fall between -1 and 1.
Shadow shadow_of(Edge edge, double reach) {
  double moment = cross(edge.from, edge.to - edge.from);
  if (moment < 0) {
    std::swap(edge.from, edge.to);
    moment = -moment;
  }
  const Vec2 run = edge.to - edge.from;
  const auto ray = [&](Vec2 corner) {
    return left_of(corner) * (1 / (reach * (float_error * taxicab_length(corner) + safe_distance)));
  };
  const Vec2 right = ray(edge.from);
  const Vec2 left = ray(edge.to) * -1;
  // An edge that points at the eye has no behind, and leaves all hits on its line unsure.
  const bool end_on = moment <= safe_distance * taxicab_length(run);
  const double scale = end_on ? 0 : 1 / (taxicab_length(run) * (float_error * reach + safe_distance));
  const auto narrow = [](double value) { return static_cast<float>(value); };
  return {narrow(right.x),       narrow(right.y),        narrow(left.x),         narrow(left.y),
          narrow(run.y * scale), narrow(-run.x * scale), narrow(-moment * scale)};
}

// Past this many edges, walking each line is faster.
struct Shadows {
  std::array<Shadow, 256> list;
  std::size_t count = 0;
};

// False if shadows cannot answer: there are too many, or the eye stands on an edge.
bool find_shadows(const WallSet& walls, Vec2 eye, const LineOptions& options, const Box& offsets,
                  Shadows& shadows) {
  const double reach =
      std::max(-offsets.min.x, offsets.max.x) + std::max(-offsets.min.y, offsets.max.y) + tolerance;
  const Box box = Box{eye + offsets.min, eye + offsets.max}.grown(float_error * reach + safe_distance);
  shadows.count = 0;
  return walls.for_each_edge(box, eye, options, [&](WallId /*wall*/, const Edge& wall_edge) {
    const Edge edge{wall_edge.from - eye, wall_edge.to - eye};
    const Shadow shadow = shadow_of(edge, reach);
    if (shadows.count == shadows.list.size()) return false;
    if (shadow.behind == 0 && edge.squared_distance({}) <= 4 * safe_distance * safe_distance) return false;
    shadows.list[shadows.count++] = shadow;
    return true;
  });
}

}  // namespace

void keep_in_sight(const Walls& walls, Vec2 eye, const LineOptions& options, const AgentStore& agents,
                   HitBuffer& hits, std::size_t first) {
  if (hits.size() == first) return;
  const WallSet& set = WallSet::of(walls);
  const auto in_sight = [&](Slot slot) { return !is_blocked(set, {eye, agents.position(slot)}, options); };
  if ((options.lines != TileLine::exact && set.has_grids()) || set.solid_at(eye, options) != no_wall) {
    return hits.keep_if(first, in_sight);
  }

  hits.room(max_lanes);
  const std::span<Slot> all = hits.from(first);
  Slot* seen = all.data();
  EyeOffsets offsets;
  Shadows shadows;
  std::array<Slot, EyeOffsets::most + max_lanes> unsure;
  for_each_block({0, all.size()}, EyeOffsets::most, [&](Range block) {
    std::span<const Slot> undecided = all.subspan(block.begin, block.size());
    find_eye_offsets(agents, undecided, eye, offsets);
    if (find_shadows(set, eye, options, offsets.bounds, shadows)) {
      if (shadows.count == 0 && seen == undecided.data()) {
        seen += undecided.size();
        return;
      }
      const SortedBySight sorted =
          sort_by_sight(undecided, offsets, {shadows.list.data(), shadows.count}, {seen, unsure.data()});
      seen = sorted.seen;
      undecided = {unsure.data(), sorted.unsure};
    }
    for (const Slot slot : undecided) {
      if (in_sight(slot)) *seen++ = slot;
    }
  });
  hits.keep_until(seen);
}

}  // namespace hitgrid::detail

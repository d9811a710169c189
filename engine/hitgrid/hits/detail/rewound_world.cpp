#include <hitgrid/hits/detail/distance_order.hpp>
#include <hitgrid/hits/detail/rewound_world.hpp>
#include <hitgrid/hits/detail/sequences.hpp>

namespace hitgrid::detail {
namespace {

[[gnu::always_inline]] inline void prefetch_each(const Column& column, std::size_t width,
                                                 std::span<const Slot> slots) {
  const Numbers values = column.numbers();
  const std::size_t size = column.size();
  for (const Slot slot : slots) {
    if (slot * width < size)
      prefetch(static_cast<const char*>(values.first()) + slot * width * values.stride());
  }
}

}  // namespace

void RewoundWorld::answer(const CastQuery& query) const {
  const std::size_t first = query.hits.size();
  if (query.cast.shape.kind == ShapeKind::shot) {
    answer_shot(*this, query);
  } else if (query.cast.shape.kind == ShapeKind::chain) {
    answer_chain(*this, query);
  } else {
    answer_shape(query);
  }
  const std::span<Slot> hits = query.hits.from(first);
  if (query.options.sorted) sort_slots(hits);
  if (query.options.nearest_first) order_hits_by_distance(*this, query.cast, hits, query.options.tie_keys);
  query.work.hits += hits.size();
}

void RewoundWorld::keep_existing(HitBuffer& hits, std::size_t first) const {
  for (const Slot slot : moment_.before->unbounded_sweeps) hits.add(slot);
  // The slots are scattered, and waiting for each in turn would be most of the work.
  prefetch_each(moment_.before->agents.positions(), 2, hits.from(first));
  if (moment_.after != nullptr) prefetch_each(moment_.after->agents.positions(), 2, hits.from(first));
  prefetch_each(moment_.before->agents.bodies(), 1, hits.from(first));
  hits.keep_if(first, [&](Slot slot) { return moment_.has(slot); });
}

void RewoundWorld::collect_near_line(Vec2 from, Vec2 to, double reach, HitBuffer& hits, Work& work) const {
  if (moment_.before == nullptr) return;
  const std::size_t first = hits.size();
  moment_.before->swept.collect_near_line(from, to, reach, hits, work);
  keep_existing(hits, first);
}

void RewoundWorld::collect(const Cast& cover, const CastQuery& query) const {
  const std::size_t first = query.hits.size();
  const std::uint64_t hits_so_far = query.work.hits;
  moment_.before->swept.answer({cover, 0, {}, query.hits, query.work});
  query.work.hits = hits_so_far;
  keep_existing(query.hits, first);
}

// A cast without filters that hits, by the hit rule, all whom this one can hit.
Cast RewoundWorld::cover_of(const ResolvedCast& resolved, bool snaps) const {
  if (resolved.uses_cells()) {
    const Box box = resolved.stencil.bounds();
    return {Shape::circle(length(box.size()) / 2), box.centre()};
  }
  if (!snaps) return {resolved.shape, resolved.pose.origin, resolved.pose.facing};
  const CellSize cell = present_.method().grid.cell;
  return {Shape::circle(reach_bound(resolved.shape) + length({cell.width, cell.height})),
          resolved.pose.origin};
}

void RewoundWorld::answer_shape(const CastQuery& query) const {
  const Cast& cast = query.cast;
  const std::optional<Pose> pose = pose_of(cast);
  if (!pose || moment_.before == nullptr) return;
  std::unique_ptr<BakedFacing> overflow;
  const Shape shape = shape_sought(cast);
  const ResolvedCast resolved = present_.resolve(cast, shape, *pose, overflow);
  const Vec2 origin = resolved.pose.origin;
  const bool snaps = present_.snaps(cast, resolved);
  const PlacedCast placed(cast, resolved.pose);
  const RuleOptions rules{present_.method().grid.cell, query.options.walls, query.options.lines};
  const auto counted_at = [&](Vec2 point) { return snaps ? snapped(point, rules.cell) : point; };
  const auto covers = [&](const Agent& then) {
    if (resolved.uses_cells()) return resolved.stencil.hits(then.position);
    if (!snaps) return placed.hits(then);
    return placed.hits({counted_at(then.position), then.body});
  };
  const auto is_hit = [&](Slot slot) {
    const Agent then = agent(slot);
    return covers(then) && filter_ruling(cast, slot, then, rules).hit() &&
           (!query.options.accept || query.options.accept(query.number, slot));
  };

  HitBuffer& hits = query.hits;
  const std::size_t first = hits.size();
  if (cast.shape.kind == ShapeKind::target) {
    if (moment_.has(cast.target) && is_hit(cast.target)) hits.add(cast.target);
    return;
  }
  // As in the present, a cast with a limit looks in ever wider rings until it has enough.
  const bool by_rings = cast.limit != 0 && !resolved.uses_cells() && !snaps;
  const double whole = by_rings ? reach_bound(shape) : 0;
  double reach =
      by_rings ? moment_.before->swept.spacing_at(origin) * std::sqrt(0.7 * (cast.limit + 2.0)) : 0;
  for (double done = -1;;) {
    const bool last = !(2 * reach < whole);
    const double until = last ? unlimited : reach * reach;
    const std::size_t ring = hits.size();
    collect(last ? cover_of(resolved, snaps) : Cast{Shape::circle(reach), origin}, query);
    if (!last || done >= 0) {
      hits.keep_if(ring, [&](Slot slot) {
        const Vec2 offset = position(slot) - origin;
        return dot(offset, offset) > done && dot(offset, offset) <= until;
      });
    }
    hits.keep_if(ring, is_hit);
    if (last || hits.size() - first >= cast.limit) break;
    done = until;
    reach = std::max(reach, tolerance) * (hits.size() == first ? 4 : 2);
  }
  if (cast.limit == 0 || hits.size() - first <= cast.limit) return;
  put_nearest_first(hits.from(first), cast.limit, origin, query.options.tie_keys,
                    [&](Slot slot) { return counted_at(position(slot)); });
  hits.set_size(first + cast.limit);
}

}  // namespace hitgrid::detail

#include <hitgrid/geometry/checks.hpp>
#include <hitgrid/hits/detail/distance_order.hpp>
#include <hitgrid/hits/detail/nearest_search.hpp>
#include <hitgrid/hits/detail/rewound_world.hpp>

namespace hitgrid::detail {
namespace {

double farthest_in(const Box& box, Vec2 from) {
  if (box.empty()) return 0;
  return length(
      {std::max(from.x - box.min.x, box.max.x - from.x), std::max(from.y - box.min.y, box.max.y - from.y)});
}

template <class World>
void find_nearest_in(const World& world, double farthest, const CastQuery& query) {
  Cast cast = query.cast;
  cast.shape.radius = std::min(cast.shape.radius, farthest + 1);
  const std::size_t first = query.hits.size();
  world.answer_shape({cast, query.number, query.options, query.hits, query.work});
  const std::span<Slot> found = query.hits.from(first);
  query.work.hits += found.size();
  if (query.options.sorted) return sort_slots(found);
  put_nearest_first(found, found.size(), cast.position, query.options.tie_keys,
                    [&](Slot slot) { return world.position(slot); });
}

}  // namespace

Cast cast_for(const Nearest& search) {
  if (search.within != unbounded) check_size("within", search.within);
  Cast cast{.position = search.position,
            .caster = search.except,
            .mask = search.mask,
            .limit = search.count,
            .elevation = search.elevation,
            .above = search.above,
            .below = search.below,
            .bodies = Bodies::none,
            .require_mask = search.require_mask,
            .exclude_mask = search.exclude_mask};
  validate(cast);
  cast.shape = Shape::chain(search.within);
  return cast;
}

void find_nearest(const Resolver& present, const std::optional<Moment>& past, const CastQuery& query) {
  const Vec2 from = query.cast.position;
  if (!past) return find_nearest_in(present, farthest_in(present.agents().bounds(), from), query);
  double farthest = 0;
  for (const Snapshot* snapshot : {past->before, past->after}) {
    if (snapshot != nullptr) farthest = std::max(farthest, farthest_in(snapshot->agents.bounds(), from));
  }
  find_nearest_in(RewoundWorld(present, *past), farthest, query);
}

}  // namespace hitgrid::detail

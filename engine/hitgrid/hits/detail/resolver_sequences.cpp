#include <hitgrid/geometry/angle.hpp>
#include <hitgrid/hits/detail/resolver.hpp>
#include <hitgrid/hits/shot.hpp>

// The casts whose hits come one after another: shots and chains.
namespace hitgrid::detail {

void Resolver::collect_near_line(Vec2 from, Vec2 to, double reach, HitBuffer& hits, Work& work) const {
  const double side = reach + tolerance;
  const Shape bar = Shape::rect(distance(from, to) + side, 2 * side, side);
  collect_by_rule({bar, {from, facing_of(to - from)}}, hits, work);
}

void Resolver::answer_shot(const CastQuery& query) const {
  const Cast& cast = query.cast;
  const Flight flight(cast, query.options.walls);
  if (!flight.starts()) return;
  HitBuffer& hits = query.hits;
  const std::size_t first = hits.size();
  collect_near_line(flight.centre_at(0), flight.centre_at(flight.length()), cast.shape.radius, hits,
                    query.work);
  std::vector<Touch> touches;
  for (const Slot slot : hits.from(first)) {
    if (const std::optional<Touch> touch = flight.touch(slot, agents_.agent(slot))) touches.push_back(*touch);
  }
  sort_touches(touches, query.options.tie_keys);

  hits.set_size(first);
  const auto& accept = query.options.accept;
  for (const Touch& touch : touches) {
    if (!flight.ruling(touch).hit() || (accept && !accept(query.number, touch.slot))) continue;
    hits.add(touch.slot);
    if (hits.size() - first == cast.limit) return;
  }
}

void Resolver::answer_chain(const CastQuery& query) const {
  const std::size_t first = query.hits.size();
  std::size_t links = 0;
  const auto is_new = [&](std::size_t number, Slot slot) {
    const std::span<const Slot> earlier = query.hits.from(first).first(links);
    return std::ranges::find(earlier, slot) == earlier.end() &&
           (!query.options.accept || query.options.accept(number, slot));
  };
  QueryOptions options = query.options;
  options.accept = std::cref(is_new);
  Cast link = query.cast;
  link.limit = 1;
  for (; links < query.cast.limit; ++links) {
    answer_shape({link, query.number, options, query.hits, query.work});
    if (query.hits.size() == first + links) return;
    link = next_link(link, agents_.agent(query.hits.from(first).back()));
  }
}

}  // namespace hitgrid::detail

#pragma once

#include <algorithm>
#include <functional>
#include <hitgrid/hits/detail/resolver.hpp>
#include <hitgrid/hits/shot.hpp>

/// The casts whose hits come one after another. The world is a `Resolver` or a `RewoundWorld`.
namespace hitgrid::detail {

template <class World>
void answer_shot(const World& world, const CastQuery& query) {
  const Cast& cast = query.cast;
  const Flight flight(cast, query.options.walls);
  if (!flight.starts()) return;
  HitBuffer& hits = query.hits;
  const std::size_t first = hits.size();
  world.collect_near_line(flight.centre_at(0), flight.centre_at(flight.length()), cast.shape.radius, hits,
                          query.work);
  std::vector<Touch> touches;
  for (const Slot slot : hits.from(first)) {
    if (const std::optional<Touch> touch = flight.touch(slot, world.agent(slot))) touches.push_back(*touch);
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

template <class World>
void answer_chain(const World& world, const CastQuery& query) {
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
    world.answer_shape({link, query.number, options, query.hits, query.work, query.keyed_piles});
    if (query.hits.size() == first + links) return;
    link = next_link(link, world.agent(query.hits.from(first).back()));
  }
}

}  // namespace hitgrid::detail
